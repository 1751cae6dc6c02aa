"""Whether a sentence ends at a stop that could as well lie inside one, such as that of "U.S.".

A logistic model answers. It reads the words on both sides, but not the one that bears the stop.
So it could learn from any two capitalised words in a row, with or without a sure end between them.
"""

import re
from collections.abc import Iterator

from seamline.text.lexicon import Lexicon, lexicon

_TOKEN = re.compile(r"[^\W\d_]+|\d[\d,]*\d|\d|[,;:.!?(]")
_NEXT_STOP = re.compile(r"(?<=[a-z]{3}|..\d)[.!?](?!\w)")
_VERBS = frozenset(
    """Verb is are was were has have had do does did can could will would shall should may might
    must said says got went made took came wanted decided became began found used""".split()  # noqa: SIM905
)
_OPENERS = frozenset(
    """that which who whom whose when while if because although though where whether unless
    but and after before since until as""".split()  # noqa: SIM905
)
REACH = 160  # characters on either side


def odds_of_an_end(before: str, after: str) -> float:
    """As a logit. `before` is the sentence so far, without its last word."""
    known = lexicon()
    return sum(known.weights.get(feature, 0) for feature in features(before, after, known))


def features(before: str, after: str, known: Lexicon) -> Iterator[str]:
    left = ["^", "^", *(_class(word, known) for word in _TOKEN.findall(before[-REACH:]))]
    words = _TOKEN.findall(_NEXT_STOP.split(after[:REACH])[0])[:14] or ["."]
    right = [*(_class(word, known) for word in words), ".", ".", "."]
    opening = _class(words[0].lower(), known) if words[0].lower() in known.common else right[0]
    # A sentence ends where a whole clause lies behind, and another lies ahead.
    behind = f"{_nearest_verb(left[::-1])[0]}{int(not _VERBS.isdisjoint(left))}"
    ahead = _nearest_verb(right[1:])
    yield from ("bias", f"b:{behind}", f"a:{ahead}", f"ba:{behind}:{ahead}")
    yield from (f"l1:{left[-1]}", f"l2:{left[-2]}", f"n:{min(len(left), 9)}")
    yield from (f"r0:{opening}", f"r1:{right[1]}", f"r2:{right[2]}", f"r3:{right[3]}")
    yield from (f"r01:{opening}:{right[1]}", f"r12:{right[1]}:{right[2]}", f"ra:{opening}:{ahead}")
    yield from (f"w:{words[0].lower()}", f"s:{opening}:{words[0][-1]}", f"lb:{left[-1]}:{behind}")


def _nearest_verb(classes: list[str]) -> str:
    """How far off it is, or that a word which opens another clause comes first."""
    perhaps = ""
    for distance, name in enumerate(classes):
        if name in _VERBS:
            return f"V{min(distance, 5)}"
        if name in _OPENERS and not perhaps:
            return f"O{int(name == 'and')}{int(not _VERBS.isdisjoint(classes))}"
        perhaps = perhaps or f"v{min(distance, 3)}" * (name == "verb")
    return perhaps or "-"


def _class(word: str, known: Lexicon) -> str:
    if word[0].isdigit():
        return "0"
    if found := known.classes.get(word.lower() if word[0].isupper() and len(word) < 4 else word):
        return found
    if word[0].isupper():
        return known.classes.get(word) or known.classes.get(word.lower()) or "Word"
    if not word[0].isalpha():
        return word
    return "Verb" if word.endswith("ed") else "-ly" if word.endswith("ly") else "word"
