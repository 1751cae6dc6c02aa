"""The edits that reorder a paragraph's sentences or add one, with the spaces between them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from seamline.documents.blocks import Block
from seamline.documents.document import Document
from seamline.documents.labels import without_label
from seamline.text.edits import Edit
from seamline.text.splitting import Span

_WIDE_GAPS = {"\n", "\r\n", "\r", "  "}


class InnerSpaces(NamedTuple):
    """On which sides the only space beside a sentence lies inside its own markup.

    That is where a selection in Word leaves one, when a comment or a link is made of it.
    """

    leading: bool
    trailing: bool


def reordering(block: Block, units: Sequence[Span], order: Sequence[int]) -> list[Edit]:
    """Return the edits that put `units` in this order. The space between them stays in place."""
    edits = [
        Edit(units[place], units[index]) for place, index in enumerate(order) if place != index
    ]
    if edits and any(carries_a_space(block, unit) for unit in units):
        edits += _respacing(block, [units[index] for index in order], _gaps_between(units))
    return edits


def spaces_inside(block: Block, unit: Span) -> InnerSpaces:
    """Return on which sides a sentence takes the space beside it along when it moves."""
    start, end = unit
    text = block.read_with_all_spaces(unit)
    before = block.read_with_all_spaces((block.span[0], start))
    after = block.read_with_all_spaces((end, block.span[1]))
    return InnerSpaces(
        leading=text[0].isspace() and bool(before[-1:].strip()),
        trailing=text[-1].isspace() and bool(after[:1].strip()),
    )


def carries_a_space(block: Block, unit: Span) -> bool:
    """Return whether a sentence takes a space along on either side when it moves."""
    spaces = spaces_inside(block, unit)
    return spaces.leading or spaces.trailing


def _gaps_between(spans: Sequence[Span]) -> list[Span]:
    return [(end, start) for (_, end), (start, _) in pairwise(spans)]


def _respacing(block: Block, ordered: list[Span], gaps: list[Span]) -> list[Edit]:
    """Return the edits that move the gaps to the joins where neither sentence brings a space."""
    spaces = [spaces_inside(block, unit) for unit in ordered]
    lacks_a_space = [not (first.trailing or second.leading) for first, second in pairwise(spaces)]
    spare_gaps = [(start, end) for start, end in gaps if start < end]
    surplus = len(spare_gaps) - lacks_a_space.count(True)
    edits = []
    for gap, needs_a_space in zip(gaps, lacks_a_space, strict=True):
        if needs_a_space:
            edits.append(Edit(gap, spare_gaps.pop(0) if spare_gaps else " "))
        elif surplus > 0:  # no character of the source is lost
            edits.append(Edit(gap, spare_gaps.pop(0)))
            surplus -= 1
        else:
            edits.append(Edit(gap, ""))
    return edits


def addition(document: Document, offset: int, sentence: str) -> Edit:
    """Return the edit that adds `sentence` at `offset`, where another starts or ends."""
    before, after = padding(document, offset)
    return Edit((offset, offset), before + sentence + after)


def padding(document: Document, offset: int) -> tuple[str, str]:
    """Return the space that a sentence which is put at `offset` needs before it and after it."""
    block = document.prose[document.paragraph_at(offset)]
    spans = document.sentences(block)
    gap = usual_gap(document.source, spans)
    before = after = ""
    for span in without_label(block, spans):
        if span[1] == offset and not spaces_inside(block, span).trailing:
            before = gap
        if span[0] == offset and not spaces_inside(block, span).leading:
            after = gap
    return before, after


def usual_gap(source: str, sentences: Sequence[Span]) -> str:
    """Return a line break or two spaces if the writer puts that between all these; else a space."""
    gaps = {source[start:end] for start, end in _gaps_between(sentences)}
    if len(gaps) == 1 and gaps.issubset(_WIDE_GAPS):
        return gaps.pop()
    return " "
