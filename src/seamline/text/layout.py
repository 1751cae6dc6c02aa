"""Telling one sentence a line from running text, and reading past the way it was typed."""

import re
import unicodedata
from itertools import pairwise

from seamline.runtime.choices import Layout
from seamline.text.limits import check_length
from seamline.text.lists import item_starts
from seamline.text.splitting import Span, mended, sentence_spans, unwrapped
from seamline.text.stops import dangles

LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
UNFINISHED = re.compile(r"(?:[,;]|\w-|\b(?:an?|the|and|or|but|of|with|from|by|at|his|their|my))$")
_ENDED = re.compile(r"""[.!?…\u3002\uff01\uff0e\uff1f]["'”’)\]]*$""")
_NOTE_MARKS = re.compile(r"(?:\s?\[[\w ,–-]{1,20}\]|[*†‡¹²³⁰⁴-⁹]|(?<=[a-z][.!?])\d{1,3}){1,9}$")
_PLAIN = str.maketrans("“”„‘’\u3002\u3001", '"""\'\'.,', "\u200b\ufeff\xad\u2060") | {
    code: unicodedata.normalize("NFKC", chr(code))
    for code in (ord("…"), *range(0xFB00, 0xFB07), *range(0xFF01, 0xFF5F))  # ligatures; full widths
}
# Full-width punctuation holds its own space.
_UNSPACED = re.compile(
    r"(?<=[\u3001\u3002\uff01\uff0c\uff1a\uff1b\uff1f])(?=[^\W\d])|(?<=\w)(?=\uff08)|(?<=\uff09)(?=\w)"
)


def sentences_of(text: str, layout: Layout = "auto") -> list[str]:
    """Return the text's sentences, each on one line."""
    return [unwrapped(text[start:end]) for start, end in spans_of(text, layout)]


def spans_of(text: str, layout: Layout = "auto") -> list[Span]:
    """Return the span of each sentence. `auto` tells lists, lines and running text apart."""
    check_length(len(text))
    line_spans = [line.span() for line in LINE.finditer(text)]
    if layout == "lines":
        return line_spans
    lines = [text[start:end] for start, end in line_spans]
    starts = item_starts(lines) if layout == "auto" else []
    if starts:
        return [(line_spans[first][0], line_spans[end - 1][1]) for first, end in pairwise(starts)]
    if layout == "running" or _are_wrapped(lines):
        return list(sentence_spans(text))
    if any(len(sentence_spans(line)) > 1 for line in lines):
        return list(sentence_spans(text))
    return line_spans


def _are_wrapped(lines: list[str]) -> bool:
    """Say whether any sentence goes on from one line to the next."""
    is_prose = bool(lines) and has_stop(lines[-1]) and not lines[0][0].islower()
    for line, next_line in pairwise(lines):
        if has_stop(line):
            if dangles(line):  # as "Dr." does
                return True
        elif is_prose and (next_line[0].islower() or UNFINISHED.search(line[-9:])):
            return True
    return False


def has_stop(text: str) -> bool:
    """Say whether the text ends in a stop, perhaps inside closing quotes or brackets."""
    return bool(_ENDED.search(text.rstrip()[-12:]))


def has_stop_or_note(text: str) -> bool:
    """Return whether it ends in a stop, or in footnote marks or citations after one."""
    return has_stop(_NOTE_MARKS.sub("", text.rstrip()[-80:]))


def plain_text(text: str) -> str:
    """Return the text with straight quotes, ordinary spaces and widths, and whole words."""
    plain = unicodedata.normalize("NFC", _UNSPACED.sub(" ", mended(text)).translate(_PLAIN))
    return " ".join(plain.split() or text.split())
