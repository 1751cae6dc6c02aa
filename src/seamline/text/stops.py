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
AFTER_A_NAME, AFTER_AN_INITIAL, BEFORE_A_COMMON_WORD, BEFORE_A_NUMBER = 6.0, -0.5, 3.0, -4.0


def ends_a_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    """Of the sentence that begins at `start`."""
    before, after = (
        text[max(start, stop.start() - REACH) : stop.start()],
        text[stop.end() :][:REACH],
    )
    last, following = _LAST_WORD.search(before[-30:]), _NEXT_WORD.match(after)
    assert last
    assert following
    word, next_word = last[0], following["word"]
    before = before[: len(before) - len(word)]
    if not next_word:
        return after[:1] not in ",;:.!?)]" and bool(stop["space"])
    if stop["stop"] == "." and not stop["close"] and _LABEL.fullmatch(before + word):
        return False
    if not stop["space"]:
        return _lacks_its_space(before, word, stop, after)
    if _SOURCE.match(after) and not _NEXT_LABEL.match(after):
        return False
    is_shortened = (
        stop["stop"] == "."
        and not (stop["notes"] or before.endswith("°"))
        and _is_shortened(word, next_word)
    )
    if next_word.islower() and not _NEXT_LABEL.match(after):
        is_plain = not (stop["close"] or is_shortened) and len(stop["stop"]) == 1
        is_uncased = (before + word).islower()
        return is_plain and stop["stop"] in (".!?" if is_uncased else ".")
    if is_shortened and not stop["close"]:
        return _ends_in_an_abbreviation(before, word, after)
    if {"'", '"'} & set(stop["close"]) and (speaker := _SPEAKER.match(after)):
        return stop["stop"] == "." or speaker[1] not in _words("speech")
    trails_off = stop["stop"] in ("…", "...", ". . .")
    is_an_aside = ")" in stop["close"] and "(" in before.lstrip("( ") and stop["stop"] != "."
    if (trails_off or is_an_aside) and not _is_common(next_word):
        return odds_of_an_end(before + word, after) > 0
    is_a_name = word.istitle() and before and not (_is_common(word) or stop["close"])
    if is_a_name and next_word.istitle() and not _is_common(next_word) and len(word) < 6:
        return odds_of_an_end(before, after) + AFTER_A_NAME > 0  # or a title that we do not know
    return True


def dangles(text: str) -> bool:
    """Whether it ends in an abbreviation that must be followed by something."""
    before, word = re.split(r"([\w.]*)\.$", text[-60:])[:2] if text.endswith(".") else ("", "")
    if word.lower() in _words("titles") and word.istitle():
        # "Mill St." names a street, and "at St." is going to name a saint.
        follows_a_name = re.search(r"\s(?:[A-Z][\w']+|\d+\w\w)\s$", before)
        return not (follows_a_name and word.lower() in _words("also_final"))
    return word.lower() in _words("never_final") and word != "V"


def _is_shortened(word: str, next_word: str) -> bool:
    lowered = word.lower().rpartition("-")[2]
    if lowered in _words("also_words"):
        return next_word[0].isdigit() or (next_word.islower() and lowered != "no")
    if any(lowered in _words(name) for name in ("titles", "never_final", "abbreviations")):
        return not word.isupper() or len(word) == 1 or "." in word
    if re.fullmatch(r"(?:[a-z]{1,3}\.)*[a-z]|(?:[a-z]\.)+[a-z]{2}", lowered):
        return True
    is_unknown = lowered.isalpha() and not word.isupper() and lowered not in lexicon().common
    return is_unknown and len(lowered) < 6 and not next_word[0].isupper() and not word.istitle()


def _ends_in_an_abbreviation(before: str, word: str, after: str) -> bool:
    if dangles(f"{before}{word}."):
        return False
    if after[0].isdigit():
        counted = "Many" + after.lstrip("0123456789,")
        is_a_word = word in _words("also_words") and not re.search(r"\d\s$", before)
        return is_a_word and odds_of_an_end(before, counted) + BEFORE_A_NUMBER > 0
    if re.match(r"[A-Z]\.|[(\[]\d", after) and not _NEXT_LABEL.match(after[:6] * (len(word) > 1)):
        return False
    if len(word) == 1 and word.islower():  # a variable
        return True
    is_an_initial = re.fullmatch(r"(?:[A-Z]\.)*[A-Z]", word)
    prior = AFTER_AN_INITIAL * bool(is_an_initial)
    words = before.split()
    follows_a_name = is_an_initial and words and words[-1].istitle() and not _is_common(words[-1])
    if len(words) > 1 and not follows_a_name and (opening := re.match(r"(\w+)[^.!?]{8}", after)):
        prior += BEFORE_A_COMMON_WORD * _is_common(opening[1])
    return odds_of_an_end(before, after) + prior > 0


def _lacks_its_space(before: str, word: str, stop: re.Match[str], after: str) -> bool:
    if stop.end() > stop.end("close") and after[0].isupper():  # after a footnote mark or an emoji
        return True
    opening = _JOINED_ON.match(after)
    if not opening or len(stop["stop"]) > 2 or _is_shortened(word, after):
        return False
    least = 2.0 if word[:1].isupper() else 0  # else it is a name in code, such as torch.Tensor
    least -= BEFORE_A_COMMON_WORD * (_is_common(word) and _is_common(opening[0]))
    return stop["stop"] != "." or odds_of_an_end(before, after) > least


def _is_common(word: str) -> bool:
    return word != "I" and word.lower() in lexicon().common


@cache
def _words(name: str) -> frozenset[str]:
    lists = json.loads(resource("text/stops.json").read_text(encoding="utf-8"))
    return frozenset(lists[name].split())
