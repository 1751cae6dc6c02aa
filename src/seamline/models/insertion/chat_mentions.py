"""Finding where a chat model's reply names a slot: by letter, by number or by quoting it.

Each mention is rewritten as a tag such as <2>, which holds the slot counted from 0.
"""

import re

from seamline.models.insertion.chat_prompts import COMPARES_PARAGRAPHS
from seamline.text.question import Question, shared_start, slot_label

NEARBY = 200  # characters on either side of a mention that may bear on it
TAG = r"<\d+>"
SLOT_NOUN = r"(?:option|choice|position|place|point|location|slot|letter|gap|spot|marker|square)s?"

_TELLING = 12  # characters past the inserted sentence, which show where a quotation has it
_LABELS = {slot_label(slot): slot for slot in range(26 * 27)}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_ORDINAL = rf"(?:{'|'.join(_ORDINALS)}|last|\d{{1,3}}(?:st|nd|rd|th))"
_PARAGRAPH_NOUN = r"(?:one|paragraph|option|version|choice|passage)s?"
_COUNTED = re.compile(
    rf"\b(?P<ordinal>{_ORDINAL})(?:\W+{_PARAGRAPH_NOUN}\b|(?= (?:or|and) (?:the )?{_ORDINAL}\b))"
    rf"|(?:^|(?<=\bthe ))(?P<bare>{_ORDINAL})(?=\s*(?:[.,:;!]|$)| (?:is|reads|flows|because)\b)"
    r"|\b(?:paragraph|option|version|choice|passage|number)s?[ #:(\[]+(?P<number>\d{1,3})\b[)\]]?"
    r"|(?:(?<=\d or )|(?<=\d and )|(?<=answer: )|(?<=answer is ))(?P<further>\d{1,3})\b"
    r"|^[ (\[]*(?P<alone>\d{1,3})[ .)\]]*\Z",
    re.IGNORECASE | re.MULTILINE,
)
_LETTERED = re.compile(
    r"[\[(] ?(?P<marked>[A-Z]{1,2}|[a-z]) ?[\])]"
    r"|(?<![\w'’-])(?<!\w\.)(?P<bare>[A-Z]{1,2}|[a-z])(?![\w-]|['’]\w|\.\w)"
)
_CUE = re.compile(rf"\b(?:{SLOT_NOUN}|answer|is|be|at|in|before|after)[\s:\"'“]*$", re.IGNORECASE)
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n\"“-])\s*$")
# After "A", any other word shows that it is the article.
_WORD_AFTER_ARTICLE = re.compile(
    r" (?!(?:is|was|as|because|since|and|or|but|would|could|might|should|can|cannot|does|has|fits"
    r"|works|seems|looks|fails|makes|breaks)(?:n['’]t)?\b)[\"“]?[a-z]"
)


def with_tags(prompt_number: int, question: Question, reply: str) -> str:
    """Return the reply with a tag for each mention, and without the sentences that it copies.

    `prompt_number` says which of the paper's prompts was asked, and is 0 for any other.
    """
    text = _tag_quotations(question, reply)
    if prompt_number == COMPARES_PARAGRAPHS:
        text = _without_copied_sentences(question, text)
        return _COUNTED.sub(lambda match: _counted_tag(match, question), text)
    text = _LETTERED.sub(lambda match: _lettered_tag(match, question), text)
    return _without_copied_sentences(question, text)


def _tag_quotations(question: Question, reply: str) -> str:
    """Tag each filled paragraph that the reply repeats far enough to show its slot."""
    fillings = question.fillings()
    for slot, filling in enumerate(fillings):
        others = fillings[:slot] + fillings[slot + 1 :]
        shared = max(shared_start(filling, other) for other in others)
        insertion_end = filling.find(question.missing) + len(question.missing)
        opening = filling[: max(shared, insertion_end) + _TELLING]
        start = reply.find(opening)
        if start >= 0:
            end = start + shared_start(reply[start:], filling)
            reply = f"{reply[:start]}<{slot}>.{reply[end:]}"
    return reply


def _without_copied_sentences(question: Question, text: str) -> str:
    """Blank the question's own sentences, so that a "not" in one rejects no slot."""
    sentences, _ = question.units()
    for sentence in sorted(sentences, key=len, reverse=True):
        words = sentence.rstrip(".!?")
        if " " in words:
            text = re.sub(rf"{re.escape(words)}(?:[.!?](?=[\"”]))?", "…", text)
    return text


def _counted_tag(match: re.Match[str], question: Question) -> str:
    """Return the tag for a mention such as "the second" or "option 2". A 0 stays as it is."""
    word = match[str(match.lastgroup)].lower()
    if word == "last":
        return f"<{question.slots - 1}>"
    if word in _ORDINALS:
        return f"<{_ORDINALS.index(word)}>"
    count = int(word.rstrip("stndrh"))
    return f"<{count - 1}>" if count else match[0]


def _lettered_tag(match: re.Match[str], question: Question) -> str:
    """Return what replaces a letter in the reply, which is its slot's tag if it names one.

    A mark that was copied from the prompt is deleted, and an ordinary word stays.
    """
    before = match.string[max(0, match.start() - NEARBY) : match.start()]
    after = match.string[match.end() : match.end() + NEARBY]
    if match["marked"]:
        if _is_copied(match[0], before, after, question):
            return ""
    elif not _is_a_label(match["bare"], before, after, question):
        return match[0]
    letter = match["marked"] or match["bare"]
    return f"<{_LABELS[letter.upper()]}>"


def _is_copied(mark: str, before: str, after: str, question: Question) -> bool:
    """Say whether the words on either side of a mark are those that it has in the prompt."""
    words_before = before.split()[-2:]
    words_after = after.split()[:2]
    if words_before and " ".join([*words_before, mark]) in question.marked:
        return True
    if not words_after or _CUE.search(before):
        return False
    return " ".join([mark, *words_after]) in question.marked


def _is_a_label(letter: str, before: str, after: str, question: Question) -> bool:
    """Say whether a letter without brackets names a slot, and is no word such as "A" or "I"."""
    has_cue = bool(_CUE.search(before))
    ends_clause = not re.match(r" *\w", after)
    if letter.islower():
        return ends_clause and (has_cue or not before.strip())
    if _LABELS[letter] >= question.slots or letter == "I":
        return has_cue and ends_clause
    if letter == "A" and _SENTENCE_START.search(before) and _WORD_AFTER_ARTICLE.match(after):
        return False
    previous_word = re.search(r"\w+ $", before)
    if previous_word and not has_cue:  # as in "vitamin C"
        phrase = rf"\b{previous_word[0]}{letter}\b"
        return not re.search(phrase, f"{question.paragraph} {question.missing}", re.IGNORECASE)
    return True
