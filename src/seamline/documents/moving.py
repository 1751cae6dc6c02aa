"""The edits that move one sentence, within its paragraph or to another."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from seamline.documents.blocks import Block
from seamline.documents.document import Document
from seamline.documents.editing import carries_a_space, padding, reordering, spaces_inside
from seamline.documents.sentences import movable_groups
from seamline.errors import SeamlineError
from seamline.text.edits import Edit
from seamline.text.splitting import Span

_ONLY_SPACE = re.compile(r"[\s>]*")  # in a Markdown note, each line starts with ">"
_TIES = "a link, a comment or other markup"


class ImmovableError(SeamlineError):
    """A sentence cannot move to where it was asked to. The message says why."""


class Move(NamedTuple):
    edits: list[Edit]
    stretches: list[Span]  # that it rewrites, one in each paragraph

    def clashes_with(self, other: "Move") -> bool:
        """Return whether the two moves rewrite stretches that overlap or touch."""
        return any(
            start <= other_end and other_start <= end
            for start, end in self.stretches
            for other_start, other_end in other.stretches
        )


def move_of(document: Document, sentence: Span, offset: int) -> Move:
    """Return the move of a whole sentence to `offset`, where another one starts or ends."""
    origin = document.prose[document.paragraph_at(sentence[0])]
    target = document.prose[document.paragraph_at(offset)]
    units = _units(document, origin)
    if sentence not in units:
        raise ImmovableError(f"{_TIES} ties it to the text around it")
    slot = _slot_at(offset, _units(document, target))
    if target is origin:
        return _move_within(origin, units, units.index(sentence), slot)
    return _move_between(document, origin, sentence, offset)


def _move_within(block: Block, units: Sequence[Span], index: int, slot: int) -> Move:
    """Return the move of the unit at `index` to a slot of its own paragraph."""
    order = [other for other in range(len(units)) if other != index]
    new_index = slot - 1 if slot > index else slot
    order.insert(new_index, index)
    edits = reordering(block, units, order)
    return Move(edits, [_stretch(edits)] if edits else [])


def _move_between(document: Document, origin: Block, sentence: Span, offset: int) -> Move:
    """Return the move of a sentence out of `origin`, to `offset` in another paragraph."""
    removal = _removal(document, origin, sentence)
    space_before, space_after = padding(document, offset)
    carried = spaces_inside(origin, sentence)
    place = (offset, offset)
    edits = [removal]
    if space_before and not carried.leading:
        edits.append(Edit(place, space_before))
    edits.append(Edit(place, sentence))
    if space_after and not carried.trailing:
        edits.append(Edit(place, space_after))
    return Move(edits, [removal.span, place])


def _units(document: Document, block: Block) -> list[Span]:
    """Return the spans of a paragraph that can move: sentences, or several that are tied."""
    groups = movable_groups(block, document.whole_sentences(block))
    return [(group[0][0], group[-1][1]) for group in groups]


def _slot_at(offset: int, units: Sequence[Span]) -> int:
    """Return how many units precede `offset`, which must be where one starts or ends."""
    if not any(offset in (start, end) for start, end in units):
        raise ImmovableError(f"{_TIES} runs across its new place")
    return sum(1 for _, end in units if end <= offset)


def _removal(document: Document, block: Block, sentence: Span) -> Edit:
    """Return the edit that removes a sentence and one space beside it, sparing a line break."""
    spans = document.sentences(block)
    if spans == [sentence]:
        return Edit(_with_blank_lines(document, block), "")
    if len(spans) == 1:  # its label stays
        return Edit(sentence, "")
    spaces = _spaces_beside(document.source, sentence, spans)
    if not spaces or carries_a_space(block, sentence):
        return Edit(sentence, "")
    start, end = min(spaces, key=lambda space: document.source.count("\n", *space))
    return Edit((min(start, sentence[0]), max(end, sentence[1])), "")


def _spaces_beside(source: str, sentence: Span, spans: list[Span]) -> list[Span]:
    """Return the gaps after and before a sentence, where they hold space and nothing else."""
    ends = [end for _, end in spans]
    index = ends.index(sentence[1])
    gaps = []
    if index + 1 < len(spans):
        gaps.append((sentence[1], spans[index + 1][0]))
    if index > 0:
        gaps.append((ends[index - 1], sentence[0]))
    return [
        (start, end)
        for start, end in gaps
        if start < end and _ONLY_SPACE.fullmatch(source, start, end)
    ]


def _with_blank_lines(document: Document, block: Block) -> Span:
    """Return a paragraph's span with the space that parts it from the text before, or after."""
    start, end = block.span
    if not document.has_lines:  # in Word, an empty paragraph stays
        return start, end
    before = document.source[:start].rstrip()
    if before.removeprefix("\ufeff"):
        return len(before), end
    return start, len(document.source) - len(document.source[end:].lstrip())


def _stretch(edits: Sequence[Edit]) -> Span:
    """Return the shortest span that holds all the edits."""
    return min(edit.span[0] for edit in edits), max(edit.span[1] for edit in edits)
