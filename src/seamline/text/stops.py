"""Which stops end a sentence. The word before a stop says how doubtful it is."""

import json
import re
from functools import cache

from seamline.runtime.paths import resource
from seamline.text.boundaries import REACH, odds_of_an_end
from seamline.text.lexicon import lexicon

INVISIBLE = "\u200b-\u200f\u2060\ufeff\xad\u202a-\u202e\u2066-\u2069"
_EMOJI = "\U0001f000-\U0001faff\u2600-\u2604\u2607-\u260f\u2611-\u2775\u2b50\u2b55\ufe0f\u200d"
_NUMBERS = r"\d{1,3}(?:[,–-]\s?\d{1,3}){0,9}"
NOTE = rf"""(?: \[\^?[\w\s,–-]{{1,24}}\](?!\()(?::\s?{_NUMBERS})? | \({_NUMBERS}\)
    | [*†‡¹²³⁰⁴-⁹][,⁻–˒]? | <sup>.{{1,24}}?</sup> )"""
# With all that belongs to the sentence before it: closing marks, footnote marks and emoji.
STOP = re.compile(
    rf"""(?P<stop> \.(?:[ ]\.){{2,3}}(?!\w) | [.!?…]++ )
    (?P<close> (?: ["')\]»] | (?:[*_~]{{1,3}}|</\w+>)(?![*_~]*\w) )*+ )
    (?P<notes> {NOTE}*+ (?: (?<=[^\W\d].|["')].|.["')]) {_NUMBERS} (?=\s+\W{{0,3}}[A-Z]|\s*$) )? )
    (?: [{INVISIBLE}] | [ ]?[{_EMOJI}] | [ ][:;]-?[()DP](?!\w) )*+
    (?P<space> \s*+ )""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"(?:[^\W_]+[.'&-])*[^\W_]*$")
_NEXT_WORD = re.compile(
    rf"""(?P<open>(?:["'(\[«¿¡*_~#$£€•–—\s{INVISIBLE}-]|<\w+>){{0,8}})(?P<word>[^\W_]*)"""
)
_NAME = r"(?:\d{1,3}(?:\.\d{1,2})*|[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})"
_LABEL = re.compile(
    rf"\W*(?:(?i:sec\.|art\.|step)[ ]\d+|{_NAME}|Context|Aims?|Methods?|Results?|Conclusions?)"
)
_NEXT_LABEL = re.compile(rf"\(?{_NAME}[.)]\s+\W?[A-Z]")
_SOURCE = re.compile(r"\([^()]{1,80}(?<![.!?])\)(?:[.,;]|\s+[a-z]|\s*$)")
_SPEAKER = re.compile(
    r"(?!(?:He|She|They|We|It|The|Then)\b)(?:[A-Z][\w'-]*\.?\s){1,3}(?:\w+ly\s)?(\w+)"
)
_JOINED_ON = re.compile(r"(?:[A-Z][a-z]+|[AI](?=[ ']))(?![\w(/@]|\.[a-z])")

# Added to the model's logit. They were chosen on tests/data/splitting-everyday.jsonl.
AFTER_A_NAME = 6.0
AFTER_AN_INITIAL = -0.5
BEFORE_A_COMMON_WORD = 3.0
BEFORE_A_NUMBER = -4.0


def ends_a_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    """Say whether a match of STOP ends the sentence that begins at `start`."""
    sentence = text[max(start, stop.start() - REACH) : stop.start()]
    after = text[stop.end() : stop.end() + REACH]
    last = _LAST_WORD.search(sentence[-30:])
    following = _NEXT_WORD.match(after)
    assert last  # both patterns match the empty string too
    assert following
    word, next_word = last[0], following["word"]
    before = sentence.removesuffix(word)
    punctuation, closers = stop["stop"], stop["close"]

    if not next_word:
        return after[:1] not in ",;:.!?)]" and bool(stop["space"])
    if punctuation == "." and not closers and _LABEL.fullmatch(sentence):  # "1." or "Methods."
        return False
    if not stop["space"]:
        return _ends_without_a_space(before, word, stop, after)
    precedes_a_label = bool(_NEXT_LABEL.match(after))
    if _SOURCE.match(after) and not precedes_a_label:  # "(Smith 2020)." belongs to this sentence
        return False

    is_abbreviation = (
        punctuation == "."
        and not stop["notes"]
        and not before.endswith("°")
        and _is_abbreviation(word, next_word)
    )
    if next_word.islower() and not precedes_a_label:
        if closers or is_abbreviation:
            return False
        # Text without capitals may also begin a sentence in lower case after "!" and "?".
        return punctuation == "." or (punctuation in ("!", "?") and sentence.islower())
    if is_abbreviation and not closers:
        return _ends_in_an_abbreviation(before, word, after)

    closes_a_quotation = "'" in closers or '"' in closers
    speaker = _SPEAKER.match(after) if closes_a_quotation else None
    if speaker:  # '"Why?" Anna asked.' is one sentence
        return punctuation == "." or speaker[1] not in _word_list("speech")

    if _is_common(next_word):
        return True
    trails_off = punctuation in ("…", "...", ". . .")
    is_an_aside = ")" in closers and "(" in before.lstrip("( ") and punctuation != "."
    if trails_off or is_an_aside:
        return odds_of_an_end(sentence, after) > 0
    is_a_short_name = word.istitle() and len(word) < 6 and not _is_common(word)
    if is_a_short_name and before and not closers and next_word.istitle():
        return odds_of_an_end(before, after) + AFTER_A_NAME > 0  # or a title that we do not know
    return True


def dangles(text: str) -> bool:
    """Say whether the text ends in an abbreviation that something must follow, such as "Dr."."""
    if not text.endswith("."):
        return False
    before, word = re.split(r"([\w.]*)\.$", text[-60:])[:2]
    if word.lower() in _word_list("titles") and word.istitle():
        # "Mill St." names a street, and "at St." is going to name a saint.
        follows_a_name = re.search(r"\s(?:[A-Z][\w']+|\d+\w\w)\s$", before)
        return not (follows_a_name and word.lower() in _word_list("also_final"))
    return word.lower() in _word_list("never_final") and word != "V"


def _is_abbreviation(word: str, next_word: str) -> bool:
    """Say whether the word before a full stop is an abbreviation or an initial."""
    lowered = word.lower().rpartition("-")[2]
    if lowered in _word_list("also_words"):
        return next_word[0].isdigit() or (next_word.islower() and lowered != "no")
    if any(lowered in _word_list(name) for name in ("titles", "never_final", "abbreviations")):
        is_an_acronym = word.isupper() and len(word) > 1 and "." not in word
        return not is_an_acronym
    if re.fullmatch(r"(?:[a-z]{1,3}\.)*[a-z]|(?:[a-z]\.)+[a-z]{2}", lowered):  # "J", "U.S"
        return True
    if word.isupper() or word.istitle() or next_word[0].isupper():
        return False
    return lowered.isalpha() and len(lowered) < 6 and lowered not in lexicon().common


def _ends_in_an_abbreviation(before: str, word: str, after: str) -> bool:
    """Say whether the stop of the abbreviation `word` ends the sentence too."""
    if dangles(f"{before}{word}."):
        return False
    if after[0].isdigit():
        is_a_word = word in _word_list("also_words") and not re.search(r"\d\s$", before)
        # The model knows openings by their capitals.
        number_as_word = "Many" + after.lstrip("0123456789,")
        return is_a_word and odds_of_an_end(before, number_as_word) + BEFORE_A_NUMBER > 0
    precedes_initial_or_citation = re.match(r"[A-Z]\.|[(\[]\d", after)
    precedes_a_label = len(word) > 1 and _NEXT_LABEL.match(after[:6])
    if precedes_initial_or_citation and not precedes_a_label:
        return False
    if len(word) == 1 and word.islower():  # a variable
        return True

    is_an_initial = re.fullmatch(r"(?:[A-Z]\.)*[A-Z]", word)
    prior = AFTER_AN_INITIAL if is_an_initial else 0.0
    words = before.split()
    opening = re.match(r"(\w+)[^.!?]{8}", after)
    if len(words) > 1 and opening and _is_common(opening[1]):
        is_a_middle_initial = is_an_initial and words[-1].istitle() and not _is_common(words[-1])
        if not is_a_middle_initial:
            prior += BEFORE_A_COMMON_WORD
    return odds_of_an_end(before, after) + prior > 0


def _ends_without_a_space(before: str, word: str, stop: re.Match[str], after: str) -> bool:
    """Say whether a stop ends the sentence though no space follows, as in "It rained.We left."."""
    if stop.end() > stop.end("close") and after[0].isupper():  # after a footnote mark or an emoji
        return True
    opening = _JOINED_ON.match(after)
    if not opening or len(stop["stop"]) > 2 or _is_abbreviation(word, after):
        return False
    if stop["stop"] != ".":
        return True
    threshold = 2.0 if word[:1].isupper() else 0.0  # it may be a dotted name in code
    if _is_common(word) and _is_common(opening[0]):
        threshold -= BEFORE_A_COMMON_WORD
    return odds_of_an_end(before, after) > threshold


def _is_common(word: str) -> bool:
    """Say whether a word is usually written in lower case, and so is no name."""
    return word != "I" and word.lower() in lexicon().common


@cache
def _word_list(name: str) -> frozenset[str]:
    """Return one of the lists of words in stops.json."""
    lists = json.loads(resource("text/stops.json").read_text(encoding="utf-8"))
    return frozenset(lists[name].split())
