"""Finding the paragraphs and headings of plain text, however it was laid out."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

from seamline.documents.blocks import Block, Kind, Piece
from seamline.documents.plain_headings import heading_flags
from seamline.documents.plain_lines import (
    LONGEST_WRAPPED,
    Line,
    is_double_spaced,
    lines_of,
    sentence_count,
    single_spaced,
)
from seamline.runtime.choices import Layout
from seamline.text.lists import item_starts

Tag = TypeVar("Tag")

_FENCE = re.compile(r"(?:```|~~~)\w*")
_ITEM = re.compile(r"(?:[-*+•◦▪‣·●]|\d{1,2}(?:\.\d{1,2})*[.)])\s")  # a bullet, "2." or "2.1)"


class _Part(NamedTuple):
    """The lines that make one block."""

    kind: Kind
    lines: list[Line]


def plain_blocks(source: str, layout: Layout) -> list[Block]:
    """Return the paragraphs, headings and fenced code of a plain text."""
    lines = list(lines_of(source))
    if layout != "lines" and is_double_spaced(lines):
        lines = single_spaced(lines)
    parts = []
    for kind, run in _runs(lines, _kinds_by_fences(lines)):
        if kind is not Kind.PROSE:
            parts.append(_Part(kind, run))
            continue
        follows_a_blank = [line.blanks_before > 0 for line in run]
        for group in _cut_before(run, follows_a_blank):
            if layout == "lines":
                parts.append(_Part(Kind.PROSE, group))
            else:
                parts += _parts(group)
    return [_block(part.kind, part.lines) for part in parts]


def _block(kind: Kind, lines: list[Line]) -> Block:
    """Return a block in which one line break stands between two lines, whatever lay there."""
    pieces = [Piece.text(lines[0].start, lines[0].text)]
    for before, line in pairwise(lines):
        pieces.append(Piece.character(before.end, line.start, "\n"))
        pieces.append(Piece.text(line.start, line.text))
    return Block(kind, (lines[0].start, lines[-1].end), pieces)


def _kinds_by_fences(lines: list[Line]) -> list[Kind]:
    """Return each line's kind, which is code from one fence to the next.

    A fence on the first line only wraps what was pasted from Markdown, and so opens no code.
    """
    fences = [index for index, line in enumerate(lines) if _FENCE.fullmatch(line.text)]
    kinds = [Kind.PROSE] * len(lines)
    if 0 in fences:
        for index in fences:
            kinds[index] = Kind.MARKUP
        return kinds
    for opening, closing in zip(fences[::2], fences[1::2], strict=False):
        for index in range(opening, closing + 1):
            kinds[index] = Kind.CODE
    return kinds


def _parts(group: list[Line]) -> list[_Part]:
    """Return the paragraphs and headings of lines that no blank line separates."""
    if len(group) == 1:
        return [_Part(Kind.PROSE, group)]
    if parts := _parts_around_lists(group):
        return parts
    if item_starts([line.text for line in group]):
        return [_Part(Kind.PROSE, group)]
    return _headings_and_paragraphs(group)


def _headings_and_paragraphs(group: list[Line]) -> list[_Part]:
    """Return the parts of lines that hold no list. A new line or an indent opens a paragraph."""
    flags = heading_flags(group)
    body = [line for line, is_a_heading in zip(group, flags, strict=True) if not is_a_heading]
    has_a_paragraph_a_line = _has_a_paragraph_a_line(body, has_headings=any(flags))
    parts = []
    for are_headings, run in _runs(group, flags):
        if are_headings:
            parts += [_Part(Kind.HEADING, [line]) for line in run]
            continue
        openings = _line_openings(run) if has_a_paragraph_a_line else _indented_openings(run)
        parts += [_Part(Kind.PROSE, lines) for lines in _cut_before(run, openings)]
    return parts


def _parts_around_lists(group: list[Line]) -> list[_Part]:
    """Return the parts if whole paragraphs stand beside a list or numbered headings; else none."""
    flags = _item_flags(group)
    if not any(flags):
        return []
    runs = list(_runs(group, flags))
    other_texts = [" ".join(line.text for line in run) for are_items, run in runs if not are_items]
    if not any(sentence_count(text) > 2 for text in other_texts):
        return []
    parts = []
    for are_items, run in runs:
        if not are_items:
            parts += _parts(run)
            continue
        is_a_heading = len(run) == 1 and run[0].text[0].isdigit() and not run[0].is_ended
        parts.append(_Part(Kind.HEADING if is_a_heading else Kind.PROSE, run))
    return parts


def _item_flags(group: list[Line]) -> list[bool]:
    """Return for each line whether it opens or continues an item of a list."""
    is_in_a_list = bool(_ITEM.match(group[0].text))
    flags = [is_in_a_list]
    for before, line in pairwise(group):
        if _ITEM.match(line.text):
            is_in_a_list = is_in_a_list or before.is_complete
        elif _leaves_the_list(before, line):
            is_in_a_list = False
        flags.append(is_in_a_list)
    return flags


def _leaves_the_list(before: Line, line: Line) -> bool:
    """Return whether a line without a bullet starts anew, and is not the rest of an item."""
    has_ended = before.is_ended or len(before.text) < 0.7 * len(line.text)
    return has_ended and line.opens_a_sentence and line.indent <= before.indent


def _has_a_paragraph_a_line(body: list[Line], has_headings: bool) -> bool:
    """Return whether the lines are paragraphs, as a word processor or a web page gives them.

    A few short lines with two sentences each are more likely one loosely typed paragraph.
    """
    long_lines = [line for line in body if len(line.text) > LONGEST_WRAPPED]
    if long_lines:
        complete_share = sum(line.is_complete for line in long_lines) / len(long_lines)
        paragraph_share = sum(line.holds_several_sentences for line in long_lines) / len(long_lines)
        if complete_share >= 2 / 3 and paragraph_share >= 1 / 4:
            return True
    for line, following in pairwise(body):
        if not _is_a_clean_break(line, following):
            return False
    paragraph_count = sum(line.holds_several_sentences for line in body)
    return paragraph_count >= (2 if has_headings else 3)


def _is_a_clean_break(line: Line, following: Line) -> bool:
    return line.is_complete and following.opens_a_sentence


def _line_openings(run: list[Line]) -> list[bool]:
    """Return for each line whether it opens a paragraph, as it does unless it is mid-sentence."""
    return [True, *(before.is_ended or line.opens_a_sentence for before, line in pairwise(run))]


def _indented_openings(run: list[Line]) -> list[bool]:
    """Return for each line whether its indent opens a paragraph."""
    margin = min(line.indent for line in run)
    returns_to_the_margin = any(
        before.indent > margin and line.indent == margin for before, line in pairwise(run)
    )
    openings = [False]
    for before, line in pairwise(run):
        is_indented = line.indent > margin
        openings.append(returns_to_the_margin and is_indented and _is_a_clean_break(before, line))
    return openings


def _runs(lines: list[Line], tags: Sequence[Tag]) -> Iterator[tuple[Tag, list[Line]]]:
    """Yield each run of neighbouring lines that have the same tag, with that tag."""
    for tag, pairs in groupby(zip(tags, lines, strict=True), key=lambda pair: pair[0]):
        yield tag, [line for _, line in pairs]


def _cut_before(lines: list[Line], openings: list[bool]) -> list[list[Line]]:
    """Return the lines in groups, with a new group at each line that is an opening."""
    groups: list[list[Line]] = []
    for line, is_an_opening in zip(lines, openings, strict=True):
        if is_an_opening or not groups:
            groups.append([])
        groups[-1].append(line)
    return groups
