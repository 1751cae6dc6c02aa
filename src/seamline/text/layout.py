"""Telling one sentence a line from running text, and reading past the way it was typed."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from seamline.config.choices import Layout
from seamline.text.limits import check_length
from seamline.text.splitting import mask, split_sentences

_ITEM = re.compile(
    r"\s*(?:[-*+–—]\s+|[•◦▪‣·●①-⑳]\s*|[(\[]?(?:\d{1,3}|[A-Za-z])[.):\]]\s+|\d{1,3}(?:\t|[.)](?=[A-Z])))(?=\S)"
)
_ENDED = re.compile(r"""[.!?…\u3002\uff01\uff0e\uff1f]["'”’)\]]*$""")
_PLAIN = str.maketrans("“”„‘’\u3002\u3001", '"""\'\'.,', "\u200b\ufeff\xad\u2060") | {
    code: unicodedata.normalize("NFKC", chr(code))
    for code in (ord("…"), *range(0xFB00, 0xFB07), *range(0xFF01, 0xFF5F))  # ligatures; full widths
}
# Full-width punctuation holds its own space.
_UNSPACED = re.compile(
    r"(?<=[\u3001\u3002\uff01\uff0c\uff1a\uff1b\uff1f])(?=[^\W\d])|(?<=\w)(?=\uff08)|(?<=\uff09)(?=\w)"
)


def sentences_of(text: str, layout: Layout = "auto") -> list[str]:
    check_length(len(text))
    lines = [line.strip() for line in re.split(r"[\r\n]", text) if line.strip()]
    if layout == "lines":
        return lines
    if layout == "running":
        return split_sentences(text)
    if items := _items(lines):
        return items
    is_prose = bool(lines and _ENDED.search(lines[-1]) and not lines[0][0].islower())
    is_wrapped = any(
        not _ENDED.search(mask(line)) if _ENDED.search(line) else is_prose and after[0].islower()
        for line, after in pairwise(lines)  # a line ends in "Dr.", or the next one goes on with it
    )
    if is_wrapped or any(len(split_sentences(line)) > 1 for line in lines):
        return split_sentences(text)
    return lines


def without_list_marks(sentences: Sequence[str]) -> list[str]:
    """If all have a bullet or a number, which would tell a model their order."""
    marks = [_ITEM.match(sentence) for sentence in sentences]
    if len(marks) < 2 or not all(marks):
        return list(sentences)
    return [mark.string[mark.end() :] for mark in marks if mark]


def plain_text(text: str) -> str:
    """Straight quotes, ordinary spaces and ordinary widths."""
    plain = unicodedata.normalize("NFC", _UNSPACED.sub(" ", text).translate(_PLAIN))
    return " ".join(plain.split() or text.split())


def _items(lines: list[str]) -> list[str]:
    """The items of a list, whose own lines may be wrapped. None, if this is no list."""
    starts = [index for index, line in enumerate(lines) if _ITEM.match(line)]
    if len(starts) < 2 or starts[0]:
        return []
    return [" ".join(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]
