"""The edits that move one sentence, within its paragraph or to another."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from seamline.documents.blocks import Block
from seamline.documents.document import Document
from seamline.documents.editing import padding, reordering, spaces_inside
from seamline.documents.sentences import movable_groups
from seamline.errors import SeamlineError
from seamline.text.edits import Edit
from seamline.text.splitting import Span

_ONLY_SPACE = re.compile(r"[\s>]*")  # in a Markdown note, each line starts with ">"
_TIES = "a link, a comment or other markup"


class ImmovableError(SeamlineError):
    """The message says why a sentence cannot move there."""


class Move(NamedTuple):
    edits: list[Edit]
    stretches: list[Span]  # that it rewrites, one in each paragraph

    def clashes_with(self, other: "Move") -> bool:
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
    _check_that_it_can_leave(sentence, units)
    gap = _gap_at(offset, _units(document, target))
    if target is origin:
        index = units.index(sentence)
        order = [other for other in range(len(units)) if other != index]
        order.insert(gap - 1 if gap > index else gap, index)
        edits = reordering(origin, units, order)
        return Move(edits, [_stretch(edits)] if edits else [])

    removal = _removal(document, origin, sentence)
    before, after = padding(document, offset)
    has_one_first, has_one_last = spaces_inside(origin, sentence)
    parts: list[str | Span] = ["" if has_one_first else before, sentence]
    parts.append("" if has_one_last else after)
    arrival = [Edit((offset, offset), part) for part in parts if part]
    return Move([removal, *arrival], [removal.span, (offset, offset)])


def _units(document: Document, block: Block) -> list[Span]:
    groups = movable_groups(block, document.whole_sentences(block))
    return [(group[0][0], group[-1][1]) for group in groups]


def _check_that_it_can_leave(sentence: Span, units: Sequence[Span]) -> None:
    if sentence not in units:
        raise ImmovableError(f"{_TIES} ties it to the text around it")


def _gap_at(offset: int, units: Sequence[Span]) -> int:
    if not any(offset in unit for unit in units):
        raise ImmovableError(f"{_TIES} runs across its new place")
    return sum(end <= offset for _, end in units)


def _removal(document: Document, block: Block, sentence: Span) -> Edit:
    """It takes one of the spaces beside it along, and leaves a line break rather than a space."""
    spans = document.sentences(block)
    if len(spans) == 1:
        return Edit(_with_blank_lines(document, block) if spans == [sentence] else sentence, "")
    index = next(index for index, span in enumerate(spans) if span[1] == sentence[1])
    gaps = []
    if index + 1 < len(spans):
        gaps.append((sentence[1], spans[index + 1][0]))
    if index > 0:
        gaps.append((spans[index - 1][1], sentence[0]))
    spaces = [gap for gap in gaps if _ONLY_SPACE.fullmatch(document.source, *gap)]
    spaces = [gap for gap in spaces if gap[0] < gap[1]]
    if not spaces or any(spaces_inside(block, sentence)):
        return Edit(sentence, "")
    start, end = min(spaces, key=lambda gap: document.source.count("\n", *gap))
    return Edit((min(start, sentence[0]), max(end, sentence[1])), "")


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
    return min(edit.span[0] for edit in edits), max(edit.span[1] for edit in edits)
