"""The lines of plain text, and undoing the blank lines of a double-spaced text."""

import re
from collections.abc import Iterator
from itertools import dropwhile, pairwise
from typing import NamedTuple

from seamline.text.layout import has_stop_or_note
from seamline.text.limits import DOCUMENT_CHARACTERS
from seamline.text.splitting import sentence_spans
from seamline.text.stops import dangles

LONGEST_WRAPPED = 130  # characters in a line that a program wrapped
SHORTEST_WRAPPED = 20
_LINE = re.compile(r"([^\r\n\u2029]*)(?:\r\n?|\n|\u2029|\Z)")


class Line(NamedTuple):
    start: int
    text: str  # without the space around it
    indent: int
    blanks_before: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_ended(self) -> bool:
        """Whether a sentence ends with it, perhaps before a footnote mark."""
        return has_stop_or_note(self.text) and not dangles(self.text)

    @property
    def is_complete(self) -> bool:
        """Whether it ends with a sentence or a colon."""
        return self.is_ended or self.text.endswith(":")

    @property
    def holds_several_sentences(self) -> bool:
        return sentence_count(self.text) > 1

    @property
    def opens_a_sentence(self) -> bool:
        return not self.text.lstrip("\"'“‘([")[:1].islower()


def sentence_count(text: str) -> int:
    return len(sentence_spans(text[:DOCUMENT_CHARACTERS]))


def lines_of(source: str) -> Iterator[Line]:
    """Yield the lines that are not blank."""
    blanks = 0
    for match in _LINE.finditer(source):
        typed = match[1].lstrip("\ufeff")  # files that were joined keep their marks
        text = typed.strip()
        if not text:
            blanks += 1
            continue
        margin = typed[: len(typed) - len(typed.lstrip())]
        start = match.end(1) - len(typed) + len(margin)
        yield Line(start, text, len(margin.expandtabs(4)), blanks)
        blanks = 1 if match[0].endswith("\u2029") else 0


def is_double_spaced(lines: list[Line]) -> bool:
    """Return whether blank lines stand between all lines, even in the middle of sentences."""
    # A name and a date above the text may be single-spaced.
    joins = list(dropwhile(lambda join: not join[1].blanks_before, pairwise(lines)))
    spaced = [(line, following) for line, following in joins if following.blanks_before]
    if len(spaced) < 0.9 * len(joins) or not any(line.is_ended for line in lines):
        return False
    broken = sum(1 for line, following in spaced if _is_wrapped_midway(line, following))
    uses_capitals = any(line.opens_a_sentence for line in lines)
    return uses_capitals and broken > 0 and broken >= len(joins) / 4


def single_spaced(lines: list[Line]) -> list[Line]:
    """Return the lines as if single-spaced. Without a wider gap, a short line ends a paragraph."""
    usual_blanks = min(line.blanks_before for line in lines[1:] if line.blanks_before)
    width = max(len(line.text) for line in lines)
    has_wider_gaps = any(
        before.is_ended and line.blanks_before > usual_blanks for before, line in pairwise(lines)
    )
    respaced = [lines[0]]
    for before, line in pairwise(lines):
        opens_a_paragraph = line.blanks_before > usual_blanks
        if not has_wider_gaps and before.is_ended and had_room(before, line, width):
            opens_a_paragraph = True
        respaced.append(line._replace(blanks_before=1 if opens_a_paragraph else 0))
    return respaced


def had_room(line: Line, following: Line, width: int) -> bool:
    """Return whether the next word would have fitted, so that no wrapping broke the line."""
    next_word = following.text.split(maxsplit=1)[0]
    return len(line.text) + 1 + len(next_word) < 0.85 * width


def _is_wrapped_midway(line: Line, following: Line) -> bool:
    """Return whether a sentence runs on from one line into the other."""
    if len(line.text) < SHORTEST_WRAPPED:
        return False
    return not line.is_complete and not following.opens_a_sentence
