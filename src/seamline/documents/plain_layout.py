"""Finding the paragraphs and headings of plain text, however it was laid out."""

import re
from collections.abc import Iterator
from itertools import dropwhile, groupby, pairwise
from statistics import median
from typing import NamedTuple

from seamline.documents.blocks import Block, Kind, Piece
from seamline.runtime.choices import Layout
from seamline.text.layout import UNFINISHED, has_stop_or_note
from seamline.text.limits import DOCUMENT_CHARACTERS
from seamline.text.lists import item_starts
from seamline.text.splitting import sentence_spans
from seamline.text.stops import dangles

LONGEST_WRAPPED = 130  # characters in a line that a program wrapped
SHORTEST_WRAPPED = 20
LONGEST_HEADING = 100
_LINE = re.compile(r"([^\r\n\u2029]*)(?:\r\n?|\n|\u2029|\Z)")
_FENCE = re.compile(r"(?:```|~~~)\w*")
_MARKDOWN_HEADING = re.compile(r"#{1,6} \S")
_ITEM = re.compile(r"(?:[-*+•◦▪‣·●]|\d{1,2}(?:\.\d{1,2})*[.)])\s")
_NUMBERING = re.compile(r"(?:[A-Z][a-z]+ )?(?:[\d.]+|[IVX]+)[.:] ")
_UNDERLINE = re.compile(r"([-=*_~])\1{2,}")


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
    def holds_several_sentences(self) -> bool:
        return len(sentence_spans(self.text[:DOCUMENT_CHARACTERS])) > 1

    @property
    def opens_a_sentence(self) -> bool:
        return not self.text.lstrip("\"'“‘([")[:1].islower()


def plain_blocks(source: str, layout: Layout) -> list[Block]:
    lines = list(_lines(source))
    if layout != "lines" and _is_double_spaced(lines):
        lines = _single_spaced(lines)
    blocks = []
    for kind, run in _fenced_apart(lines):
        if kind is not Kind.PROSE:
            blocks.append(_block(kind, run))
            continue
        for group in _cut_before(run, [line.blanks_before > 0 for line in run]):
            parts = [(Kind.PROSE, group)] if layout == "lines" else _parts(group)
            blocks += [_block(kind, part) for kind, part in parts]
    return blocks


def _lines(source: str) -> Iterator[Line]:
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


def _block(kind: Kind, lines: list[Line]) -> Block:
    """Return a block in which one line break stands between two lines, whatever lay there."""
    pieces = [Piece.text(lines[0].start, lines[0].text)]
    for before, line in pairwise(lines):
        pieces.append(Piece.character(before.end, line.start, "\n"))
        pieces.append(Piece.text(line.start, line.text))
    return Block(kind, (lines[0].start, lines[-1].end), pieces)


def _fenced_apart(lines: list[Line]) -> Iterator[tuple[Kind, list[Line]]]:
    """Yield runs of lines. A fence on the first line only wraps what was pasted from Markdown."""
    is_pasted = bool(lines and _FENCE.fullmatch(lines[0].text))
    fences = [index for index, line in enumerate(lines) if _FENCE.fullmatch(line.text)]
    kinds = [Kind.PROSE] * len(lines)
    if is_pasted:
        for index in fences:
            kinds[index] = Kind.MARKUP
    else:
        for opening, closing in zip(fences[::2], fences[1::2], strict=False):
            kinds[opening : closing + 1] = [Kind.CODE] * (closing + 1 - opening)
    for kind, pairs in groupby(zip(kinds, lines, strict=True), key=lambda pair: pair[0]):
        yield kind, [line for _, line in pairs]


def _is_double_spaced(lines: list[Line]) -> bool:
    """Return whether blank lines stand between all lines, even in the middle of sentences."""
    # A name and a date above the text may be single-spaced.
    joins = list(dropwhile(lambda join: not join[1].blanks_before, pairwise(lines)))
    spaced = [(line, following) for line, following in joins if following.blanks_before]
    if len(spaced) < 0.9 * len(joins) or not any(line.is_ended for line in lines):
        return False
    broken = [
        line
        for line, following in spaced
        if len(line.text) >= SHORTEST_WRAPPED
        and not (line.is_ended or line.text.endswith(":") or following.opens_a_sentence)
    ]
    is_cased = any(line.opens_a_sentence for line in lines)
    return is_cased and bool(broken) and 4 * len(broken) >= len(joins)


def _single_spaced(lines: list[Line]) -> list[Line]:
    """Return the lines as if single-spaced. Without a wider gap, a short line ends a paragraph."""
    usual = min(line.blanks_before for line in lines[1:] if line.blanks_before)
    width = max(len(line.text) for line in lines)
    has_wider_gaps = any(
        before.is_ended and line.blanks_before > usual for before, line in pairwise(lines)
    )
    single = [lines[0]]
    for before, line in pairwise(lines):
        is_a_break = line.blanks_before > usual
        if not has_wider_gaps:
            is_a_break |= before.is_ended and _had_room(before, line, width)
        single.append(line._replace(blanks_before=int(is_a_break)))
    return single


def _had_room(line: Line, following: Line, width: int) -> bool:
    """Return whether the next word would have fitted, so that no wrapping broke the line."""
    return len(line.text) + 1 + len(following.text.split(maxsplit=1)[0]) < 0.85 * width


def _parts(group: list[Line]) -> list[tuple[Kind, list[Line]]]:
    """Return the paragraphs and headings of lines that no blank line separates."""
    if len(group) == 1:
        return [(Kind.PROSE, group)]
    if parts := _apart_from_items(group):
        return parts
    if item_starts([line.text for line in group]):
        return [(Kind.PROSE, group)]
    is_a_heading = _headings(group)
    body = [line for line, heads in zip(group, is_a_heading, strict=True) if not heads]
    has_a_paragraph_a_line = _has_a_paragraph_a_line(body, any(is_a_heading))
    for heads, pairs in groupby(zip(is_a_heading, group, strict=True), key=lambda pair: pair[0]):
        run = [line for _, line in pairs]
        if heads:
            parts += [(Kind.HEADING, [line]) for line in run]
        elif has_a_paragraph_a_line:
            opens = [True, *(a.is_ended or b.opens_a_sentence for a, b in pairwise(run))]
            parts += [(Kind.PROSE, part) for part in _cut_before(run, opens)]
        else:
            parts += [(Kind.PROSE, part) for part in _cut_before(run, _indented_openings(run))]
    return parts


def _apart_from_items(group: list[Line]) -> list[tuple[Kind, list[Line]]]:
    """Return its parts if it has whole paragraphs beside a list or numbered headings; else none."""
    is_an_item: list[bool] = []
    for before, line in zip([None, *group], group, strict=False):
        if before is None:
            is_an_item.append(bool(_ITEM.match(line.text)))
        elif _ITEM.match(line.text):
            is_an_item.append(is_an_item[-1] or before.is_ended or before.text.endswith(":"))
        else:
            has_ended = before.is_ended or len(before.text) < 0.7 * len(line.text)
            opens_anew = has_ended and line.opens_a_sentence and line.indent <= before.indent
            is_an_item.append(is_an_item[-1] and not opens_anew)
    if not any(is_an_item):
        return []
    pairs = groupby(zip(is_an_item, group, strict=True), key=lambda pair: pair[0])
    runs = [(are_items, [line for _, line in run]) for are_items, run in pairs]
    texts = (" ".join(line.text for line in run) for are_items, run in runs if not are_items)
    if not any(len(sentence_spans(text[:DOCUMENT_CHARACTERS])) > 2 for text in texts):
        return []
    parts: list[tuple[Kind, list[Line]]] = []
    for are_items, run in runs:
        is_a_heading = len(run) == 1 and run[0].text[0].isdigit() and not run[0].is_ended
        if are_items:
            parts.append((Kind.HEADING if is_a_heading else Kind.PROSE, run))
        else:
            parts += _parts(run)
    return parts


def _headings(group: list[Line]) -> list[bool]:
    """Return for each line whether it is a title, a byline or a heading.

    Such a line has no stop, follows a whole sentence, and ends well before the lines around it.
    """
    ended = [line for line in group if line.is_ended]
    if len(ended) in (0, len(group)):
        return [False] * len(group)
    width = max(len(line.text) for line in group)
    has_a_sentence_a_line = not any(
        line.holds_several_sentences or not line.opens_a_sentence for line in group
    )
    verdicts: list[bool] = []
    for index, (line, following) in enumerate(pairwise(group)):
        follows_an_end = not index or verdicts[-1] or group[index - 1].is_ended
        is_underlined = _UNDERLINE.fullmatch(line.text) or _UNDERLINE.fullmatch(following.text)
        is_apart = _had_room(line, following, width) or width > LONGEST_WRAPPED
        if has_a_sentence_a_line and width <= LONGEST_WRAPPED:
            # It could be a sentence whose stop was forgotten.
            is_apart = 2 * len(line.text) < median(len(other.text) for other in ended[:99])
        long_words = [word for word in line.text.split() if len(word) > 3]
        is_capitalised = len(long_words) > 2 and not any(word.islower() for word in long_words)
        is_apart |= is_capitalised and not following.text.isupper()
        is_a_title = _could_be_a_title(line) and following.opens_a_sentence and is_apart
        is_marked = bool(is_underlined or _MARKDOWN_HEADING.match(line.text))
        verdicts.append(follows_an_end and (is_marked or is_a_title))
    return [*verdicts, False]


def _could_be_a_title(line: Line) -> bool:
    if line.is_ended or len(line.text) > LONGEST_HEADING or line.text.endswith(":"):
        return False
    is_unfinished = bool(UNFINISHED.search(line.text[-9:])) or dangles(line.text)
    is_a_byline = line.text.startswith("by ") and line.text[3:4].isupper()
    opens_well = line.opens_a_sentence or is_a_byline
    numbering = _NUMBERING.match(line.text)
    words = line._replace(text=line.text[numbering.end() :]) if numbering else line
    return opens_well and not is_unfinished and not words.holds_several_sentences


def _has_a_paragraph_a_line(body: list[Line], has_headings: bool) -> bool:
    """Return whether the lines are paragraphs, as a word processor or a web page gives them.

    A few short lines with two sentences each are more likely one loosely typed paragraph.
    """
    long = [line for line in body if len(line.text) > LONGEST_WRAPPED]
    if long:
        ended = sum(line.is_ended or line.text.endswith(":") for line in long)
        paragraphs = sum(line.holds_several_sentences for line in long)
        if 3 * ended >= 2 * len(long) and 4 * paragraphs >= len(long):
            return True
    if not all(_is_a_clean_break(line, following) for line, following in pairwise(body)):
        return False
    paragraphs = sum(line.holds_several_sentences for line in body)
    return paragraphs >= (2 if has_headings else 3)


def _is_a_clean_break(line: Line, following: Line) -> bool:
    return (line.is_ended or line.text.endswith(":")) and following.opens_a_sentence


def _indented_openings(run: list[Line]) -> list[bool]:
    """Return for each line whether its indent opens a paragraph."""
    margin = min(line.indent for line in run)
    is_indented = [line.indent > margin for line in run]
    has_a_continuation = any(a and not b for a, b in pairwise(is_indented))
    opens = [False]
    for (before, line), indented in zip(pairwise(run), is_indented[1:], strict=True):
        follows_an_end = before.is_ended or before.text.endswith(":")
        opens.append(has_a_continuation and indented and follows_an_end and line.opens_a_sentence)
    return opens


def _cut_before(lines: list[Line], opens: list[bool]) -> list[list[Line]]:
    starts = [0, *(index for index in range(1, len(lines)) if opens[index]), len(lines)]
    return [lines[start:end] for start, end in pairwise(starts)]
