"""Reading the slot that a chat model's reply concludes with."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from seamline.models.insertion.chat_mentions import NEARBY, SLOT_NOUN, TAG, with_tags
from seamline.text.question import Question

# A client ends a reply with this when the model was stopped, so the record shows it too.
CUT = " [cut off]"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_THOUGHT = r"(?:think|thinking|thoughts?|reasoning|reflection|analysis|scratchpad)"
_REASONING_START = _pattern(
    rf"[<\[◁]{_THOUGHT}[>\]▷]|<\|begin_of_thought\|>|<\|channel\|>analysis|```{_THOUGHT}"
)
_REASONING_END = _pattern(
    rf"[<\[◁]/{_THOUGHT}[>\]▷]|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>|assistantfinal"
    rf"|```{_THOUGHT}[^`]*```"
)
_ANSWER_MARKUP = _pattern(r"<answer>\s*|\\boxed\b")
_MARKUP = _pattern(r"</?[\w|]+>|\\(?:text\w*|math\w+|[()\[\]])|[*_`${}]")
# Replies that were stored without the mark of a cut may still show one by their last word.
_BREAKS_OFF = re.compile(
    r"(?:[,:(\[]|\b(?:the|an?|and|or|but|[Bb]ut|[Hh]owever|because|of|to|at|is|would|that))\s*$"
)
_FINISHED = re.compile(r"[.!…>][\W]{0,4}$")

_FILLER = rf"(?:[\s:=\"'“”(\[—–-]|\b(?:the|at|in|into|for|with|{SLOT_NOUN}|marked|labell?ed)\b)*"
_SURELY = r"(?:(?:\w+ly|therefore|thus|then|still|indeed|most) )*"
_IS = rf"(?:is|['’]s|(?:would|should|must|will|has to) be|seems to be|remains)\b ?{_SURELY}"
_BEST = r"(?:best|correct|right|most \w+|only \w+|ideal|better|stronge(?:r|st))"
_ALTERNATIVE = rf"[\s,.(]*(?:/|\b(?:or|and|nor)\b)(?: (?:maybe|perhaps|possibly|else))?{_FILLER}"
_MENTION = _pattern(rf"{TAG}(?:(?:, ?{TAG})*{_ALTERNATIVE}{TAG})+|{TAG}(?:, ?{TAG}){{2,}}|{TAG}")
_SENTENCE_END = _pattern(r"(?<=[.!?;])\s+(?!or\b)|(?<![:\s])[ \t]*\n\s*")
_CLAUSE_START = _pattern(
    r"(?<!anything )\b(?=(?:but|however|although|though|while|whereas|yet|because|since|so"
    rf"|which|(?<!is )where|as (?:it|the|this|that)|rather than|instead of)\b"
    rf"|not{_FILLER}{TAG})"
)

_STATED_BEFORE = _pattern(
    rf"\b(?:(?:answer|conclusion|verdict|(?:my|final) (?:choice|pick))"
    rf"(?: (?:to|for) \w+ \w+| here)? ?(?:{_IS})?"
    rf"|(?:I|we)(?:['’](?:d|ll)| would| will)? {_SURELY}"
    r"(?:choose|pick|select|go|say|settle on|(?:now )?think|recommend|conclude\b.*))"
    rf"{_FILLER}$"
)
_STATED_AFTER = _pattern(rf"^\W*{_IS}(?:the|my) (?:\w+ )?answer\b")
_PREFERRED_BEFORE = _pattern(
    rf"\b(?:(?:belongs|goes|(?:fits|works|reads|flows) {_BEST}|choose|pick|prefer|go with|leaves"
    r"|(?:insert|put|place) (?:it|the sentence)"
    rf"|(?:should|must) (?:go|come|be)(?: \w+ed| put)?|best \w+ed|it ?{_IS}) ?{_SURELY}"
    rf"|{_BEST}\b.*(?:\b{_IS}|:)(?:before|after)?(?: sentence)?){_FILLER}$"
)
_PREFERRED_AFTER = _pattern(
    rf"^\W*(?:{_IS}|(?:seems|fits|works|reads|flows|makes|gives) )(?:the )?(?:{_BEST}|where|one)\b"
    r"|^ it is\W*$"
)
_REJECTED_BEFORE = _pattern(
    r"n['’]t\b|\b(?:not|cannot|never|neither|nor|than|instead of|unlike|except|over|rul\w+ out"
    r"|eliminat\w+|exclud\w+|anything but|reject\w*|wrong|incorrect|worst|least|tempt\w+)\b"
)
_REJECTED_AFTER = _pattern(
    r"n['’]t\b|^\W*no\b|[✗❌]|\b(?:not|cannot|never|(?:has|have|makes) no|wrong\w*|incorrect"
    r"|fails?|tempting|breaks?|disrupts?|interrupts?|awkward\w*|worse|worst|less|least|too \w+"
    r"|poor\w*|bad|ruled out|unlikely|abrupt\w*|illogical|out of place|weak\w*|mistake"
    r"|distractor)\b"
)
_HEDGED = _pattern(
    r"\b(?:maybe|perhaps|might|could|may|if|unless|whether|suppos\w+|at first|initial\w*|thought"
    r"|also|(?:some|many) would|second[ -]best|next[ -]best|try|check|consider)\b"
    r"(?<!second thought)"
)
_TIED = _pattern(r"\b(?:equally|just as)\b")
_UNDECIDED = _pattern(
    r"(?:n['’]t|not|unable to|impossible to|hard to) (?:decide|determine|tell|say|choose)\b"
    r"|\bnone of\b(?! the other)"
)
_RETRACTS = _pattern(
    r"^\W*(?:(?:but|wait|actually|hmm)\W+)*(?:no[,.!]|no\W+wait|scratch that"
    r"|(?:that|this|which)(?:['’]s| is) (?:wrong|incorrect|not (?:right|correct))"
    r"|(?:that|this|which) (?:fails|(?:does|can) ?n[o'’]t (?:work|fit|be right)))"
)
_CORRECTS = _pattern(
    r"\b(?:actually|wait|on reflection|second thought|correction|reconsider\w*|I mean|sorry)\b"
)
_CONCLUDES = _pattern(
    r"\b(?:final\w*|therefore|thus|hence|so|overall|conclusion|but|however|instead|in the end)\b"
)
_LEAD_IN = _pattern(
    rf"(?:\W|\b(?:{SLOT_NOUN}|the|so|therefore|thus|hence|no|wait|actually|sorry|I mean)\b)*"
)


class _Strength(IntEnum):
    """How firmly a reply chooses a slot that it mentions."""

    REJECTED = 0  # "not B", "B is tempting"
    NAMED = 1  # "at B, the pronoun has an antecedent"
    PREFERRED = 2  # "it belongs at B", or "B" as a clause of its own
    STATED = 3  # "the answer is B"


@dataclass(frozen=True)
class _Mention:
    slots: frozenset[int]  # several, as in "B or C"
    strength: _Strength
    corrects: bool = False  # it follows words such as "on reflection"
    concludes: bool = False  # its sentence has words such as "therefore"


def read_slot(prompt_number: int, question: Question, reply: str) -> int | None:
    """Return the slot that the reply settles on, or None if it is cut or settles on no one slot.

    `prompt_number` says which of the paper's prompts was asked, and is 0 for any other.
    """
    text = without_reasoning(reply)
    if text.endswith(CUT):
        return None
    text = _MARKUP.sub("", _ANSWER_MARKUP.sub("Answer: ", text))
    text = "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
    text = with_tags(prompt_number, question, text)
    if _BREAKS_OFF.search(text):
        return None
    is_finished = bool(_FINISHED.search(text))
    needs_verdict = not is_finished or bool(_UNDECIDED.search(text))
    slots = _conclusion(list(_mentions(text)), needs_verdict)
    if len(slots) != 1:
        return None
    [slot] = slots
    return slot if slot < question.slots else None


def without_reasoning(reply: str) -> str:
    """Return what follows the model's reasoning, which is nothing if that never ends."""
    # Some chat templates open the reasoning themselves, so a reply may show only its end.
    *earlier, last = _REASONING_END.split(reply)
    if _REASONING_START.search(last):
        return ""
    if earlier and not last.strip() and _REASONING_START.search(earlier[0]):
        return _REASONING_START.split(earlier[0])[0]  # the answer came first
    return last


def _conclusion(mentions: list[_Mention], needs_verdict: bool) -> frozenset[int]:
    """Return the slots that are left standing at the end of the reply.

    Unless it `needs_verdict`, to name a slot and not to reject it is enough.
    """
    chosen: frozenset[int] = frozenset()
    strength = _Strength.NAMED
    named: frozenset[int] = frozenset()
    rejected: frozenset[int] = frozenset()
    for mention in mentions:
        if mention.strength == _Strength.REJECTED:
            rejected |= mention.slots
            if chosen and chosen <= mention.slots:
                chosen, strength = frozenset(), _Strength.NAMED
        elif mention.strength == _Strength.NAMED:
            named |= mention.slots
        elif mention.corrects or mention.strength > strength:
            chosen, strength = mention.slots, mention.strength
        elif mention.strength == strength:
            chosen = mention.slots if mention.concludes else chosen | mention.slots
    if chosen or needs_verdict:
        return chosen
    return named - rejected


def _mentions(text: str) -> Iterator[_Mention]:
    """Yield each mention in turn. Words such as "No, that fails" reject the one before them."""
    sentences = _SENTENCE_END.split(text)
    last_line = text.rpartition("\n")[2]
    previous_slots: frozenset[int] = frozenset()
    corrects = False
    for sentence in sentences:
        concludes = False
        for clause in _CLAUSE_START.split(sentence):
            if _RETRACTS.match(clause):
                yield _Mention(previous_slots, _Strength.REJECTED)
            for before, tags, after in _in_context(clause):
                concludes = concludes or bool(_CONCLUDES.search(before))
                slots = frozenset(map(int, re.findall(r"\d+", tags)))
                corrects = corrects or bool(_CORRECTS.search(before))
                strength = _strength(before, after, sentence)
                is_closing_line = sentence == last_line and sentence != text
                if _is_alone(before, after) and is_closing_line:
                    strength = _Strength.STATED
                if strength != _Strength.REJECTED and _TIED.search(before + after):
                    yield _Mention(slots | previous_slots, _Strength.STATED, corrects=True)
                else:
                    yield _Mention(slots, strength, corrects, concludes)
                previous_slots = slots
                corrects = False
            if not _MENTION.search(clause):
                concludes = concludes or bool(_CONCLUDES.search(clause))
                corrects = corrects or bool(_CORRECTS.search(clause))


def _in_context(clause: str) -> Iterator[tuple[str, str, str]]:
    """Yield each mention of a clause, between the words before it and the words after it."""
    matches = list(_MENTION.finditer(clause))
    gaps = _MENTION.split(clause)
    for index, match in enumerate(matches):
        before, after = gaps[index], gaps[index + 1]
        # The words between two mentions are divided at their last comma.
        if index > 0:
            before = before.rpartition(",")[2]
        if index < len(matches) - 1 and "," in after:
            after = after.rpartition(",")[0]
        yield before[-NEARBY:], match[0], after[:NEARBY]


def _strength(before: str, after: str, sentence: str) -> _Strength:
    """Return how firmly a mention chooses its slot, from the words before and after it."""
    if _REJECTED_BEFORE.search(before.rpartition(",")[2]):
        return _Strength.REJECTED
    is_stated = _STATED_BEFORE.search(before) or _STATED_AFTER.match(after)
    is_preferred = _PREFERRED_BEFORE.search(before) or _PREFERRED_AFTER.match(after)
    if not (is_stated or is_preferred) and _REJECTED_AFTER.search(after):
        return _Strength.REJECTED
    if _HEDGED.search(before) or sentence.endswith("?") or re.match(r"\W*(?:only )?if\b", after):
        return _Strength.NAMED
    if is_stated:
        return _Strength.STATED
    if is_preferred or _is_alone(before, after):
        return _Strength.PREFERRED
    return _Strength.NAMED


def _is_alone(before: str, after: str) -> bool:
    """Say whether a mention stands by itself, with at most a lead-in such as "so, option"."""
    return bool(_LEAD_IN.fullmatch(before)) and not re.search(r"\w", after)
