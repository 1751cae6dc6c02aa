"""A text's words, and the keys by which a paragraph is recognised."""

import re
from collections.abc import Iterator

from seamline.runtime.hashing import text_hash

OPENING_LENGTH = 80  # letters and digits

_WORD = re.compile(r"[^\W_]+")
_INVISIBLE = re.compile("[\ufeff\u2060\u200b\u200e\u200f\xad]")


def squeezed(text: str) -> str:
    """Return the text with single spaces and without invisible characters."""
    return " ".join(_INVISIBLE.sub("", text).split())


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def word_runs(text: str, length: int) -> Iterator[tuple[str, ...]]:
    """Yield every run of that many consecutive words."""
    words = words_of(text)
    return zip(*(words[start:] for start in range(length)), strict=False)


def opening_of(text: str) -> str:
    """Return the first letters and digits, which a lightly edited copy still shares."""
    return "".join(words_of(text))[:OPENING_LENGTH]


def fingerprint_of(text: str) -> str:
    """Return the hash by which the list of withheld paragraphs names one."""
    return text_hash(text)[:12]
