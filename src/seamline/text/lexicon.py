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
    """Return the shipped lexicon."""
    learnt = json.loads(resource("text/splitter.json").read_text(encoding="utf-8"))
    return lexicon_of(learnt)


def lexicon_of(learnt: dict[str, dict[str, str]]) -> Lexicon:
    """Build a lexicon from its stored form, in which each list is one string with spaces."""
    words = {name: listed.split() for name, listed in learnt["words"].items()}
    classes = {word: name for name in ("verb", "Verb", "Name") for word in words[name]}
    classes |= {word: word for word in words["frequent"]}
    weights = {}
    for weight, features in learnt["weights"].items():
        for feature in features.split():
            weights[feature] = float(weight)
    return Lexicon(frozenset(words["common"]), classes, weights)


def seems_english(text: str) -> bool:
    """Say whether enough of the text's words are common English ones, or too few to judge.

    In a script without spaces, each letter counts as a word.
    """
    words = re.findall(r"[^\W\d_\u0e00-\ud7ff]+|[\u0e00-\u0eff\u3040-\ud7a3]", text[:3000])
    words = [word for word in words if not _fits_any_language(word)]
    common = lexicon().common
    known_count = sum(word.lower() in common for word in words)
    return len(words) < FEWEST_WORDS or known_count >= LEAST_KNOWN * len(words)


def _fits_any_language(word: str) -> bool:
    """Say whether a word is too short to tell a language by, or may be a name."""
    return word.isascii() and (len(word) < 3 or word.istitle())
