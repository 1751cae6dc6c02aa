"""What the splitter learnt about English words. scripts/learn_splitter.py writes the file."""

import json
import re
from dataclasses import dataclass
from functools import cache

from seamline.runtime.paths import resource

FEWEST_WORDS = 6  # in a text whose language is judged
LEAST_KNOWN = 0.4  # share of an English text's words


@dataclass(frozen=True)
class Lexicon:
    common: frozenset[str]  # written in lower case, as a rule
    classes: dict[str, str]  # a frequent word is a class of its own; others may be verbs or names
    weights: dict[str, float]  # of the features in boundaries.py


@cache
def lexicon() -> Lexicon:
    learnt = json.loads(resource("text/splitter.json").read_text(encoding="utf-8"))
    return lexicon_of(learnt)


def lexicon_of(learnt: dict[str, dict[str, str]]) -> Lexicon:
    words = {name: own.split() for name, own in learnt["words"].items()}
    classes = {word: name for name in ("verb", "Verb", "Name") for word in words[name]}
    classes |= {word: word for word in words["frequent"]}
    weights = {
        key: float(value) for value, keys in learnt["weights"].items() for key in keys.split()
    }
    return Lexicon(frozenset(words["common"]), classes, weights)


def seems_english(text: str) -> bool:
    """Names count for nothing. A script without spaces counts by the letter."""
    words = re.findall(r"[^\W\d_\u0e00-\ud7ff]+|[\u0e00-\u0eff\u3040-\ud7a3]", text[:3000])
    common = lexicon().common
    known = [
        w.lower() in common for w in words if not (w.isascii() and (len(w) < 3 or w.istitle()))
    ]
    return len(known) < FEWEST_WORDS or sum(known) >= LEAST_KNOWN * len(known)
