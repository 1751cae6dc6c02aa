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
    """Return the log-odds that a sentence ends between two texts.

    `before` is the sentence so far, without its last word.
    """
    learnt = lexicon()
    return sum(learnt.weights.get(feature, 0) for feature in features(before, after, learnt))


def features(before: str, after: str, known: Lexicon) -> Iterator[str]:
    """Yield the names of the model's features that hold at the stop between two texts.

    Their prefixes are keys of the learnt weights: `l1` is the first word class to the left, `r0`
    the first to the right, `b` the verb behind and `a` the verb ahead. Joined prefixes are pairs.
    """
    words_before = _TOKEN.findall(before[-REACH:])
    up_to_next_stop = _NEXT_STOP.split(after[:REACH])[0]
    words_after = _TOKEN.findall(up_to_next_stop)[:14] or ["."]
    left = ["^", "^"] + [_word_class(word, known) for word in words_before]
    right = [_word_class(word, known) for word in words_after] + [".", ".", "."]

    next_word = words_after[0]
    opening = right[0]
    if next_word.lower() in known.common:
        opening = _word_class(next_word.lower(), known)

    # A sentence ends where a whole clause lies behind, and another lies ahead.
    has_verb_behind = not _VERBS.isdisjoint(left)
    behind = f"{_nearest_verb(left[::-1])[0]}{int(has_verb_behind)}"
    ahead = _nearest_verb(right[1:])
    yield from ("bias", f"b:{behind}", f"a:{ahead}", f"ba:{behind}:{ahead}")
    yield from (f"l1:{left[-1]}", f"l2:{left[-2]}", f"n:{min(len(left), 9)}")
    yield from (f"r0:{opening}", f"r1:{right[1]}", f"r2:{right[2]}", f"r3:{right[3]}")
    yield from (f"r01:{opening}:{right[1]}", f"r12:{right[1]}:{right[2]}", f"ra:{opening}:{ahead}")
    yield from (f"w:{next_word.lower()}", f"s:{opening}:{next_word[-1]}", f"lb:{left[-1]}:{behind}")


def _nearest_verb(classes: list[str]) -> str:
    """Return a code for the first verb among these word classes.

    It is `V` and the distance for a sure verb, `v` and the distance for a possible one, `O` if a
    word that opens another clause comes first, and `-` if there is none of these.
    """
    possible_verb = ""
    for distance, name in enumerate(classes):
        if name in _VERBS:
            return f"V{min(distance, 5)}"
        if possible_verb:
            continue
        if name in _OPENERS:
            has_later_verb = not _VERBS.isdisjoint(classes)
            return f"O{int(name == 'and')}{int(has_later_verb)}"
        if name == "verb":
            possible_verb = f"v{min(distance, 3)}"
    return possible_verb or "-"


def _word_class(word: str, known: Lexicon) -> str:
    """Return the word's class in the lexicon, or else one that is guessed from its spelling."""
    if word[0].isdigit():
        return "0"
    is_capitalised = word[0].isupper()
    spelling = word.lower() if is_capitalised and len(word) < 4 else word
    if spelling in known.classes:
        return known.classes[spelling]
    if is_capitalised:
        return known.classes.get(word) or known.classes.get(word.lower()) or "Word"
    if not word[0].isalpha():
        return word
    if word.endswith("ed"):
        return "Verb"
    return "-ly" if word.endswith("ly") else "word"
