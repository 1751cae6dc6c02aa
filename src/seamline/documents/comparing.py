"""The check that an edited file, when it is read again, shows the edits and no other change."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from seamline.documents.blocks import Kind
from seamline.documents.document import Document
from seamline.text.edits import Edit, edited_parts


class _Look(NamedTuple):
    kind: Kind  # of the block that a character lies in
    formatting: Hashable


def first_change(old: Document, edits: Sequence[Edit], new: Document) -> int | None:
    """Return an offset in `old` at which `new` differs by more than the edits, if it does.

    Every character must be where the edits put it, in the same kind of block and with the same
    formatting, and new text must be prose.
    """
    old_looks, new_looks = _looks(old), _looks(new)
    origin = 0  # in `old`, of the latest character that came from there
    position = 0  # in `new`
    for part in edited_parts((0, len(old.source)), edits):
        if isinstance(part, str):
            if not _has_prose_at(new, new_looks, position, part):
                return origin
            position += len(part)
            continue
        origin = part[0]
        for offset, character in enumerate(old.source[part[0] : part[1]], start=origin):
            if not new.source.startswith(character, position):
                return origin
            origin = offset
            if new_looks[position] != old_looks[offset] and not character.isspace():
                return origin
            position += 1
    expected_blocks = len(old.parsed) - _emptied_paragraphs(old, edits)
    if position != len(new.source) or len(new.parsed) != expected_blocks:
        return edits[0].span[0] if edits else 0
    return None


def _has_prose_at(document: Document, looks: list[_Look | None], start: int, text: str) -> bool:
    """Return whether the source has `text` at `start`, with all but its spaces read as prose."""
    if not document.source.startswith(text, start):
        return False
    for position, character in enumerate(text, start):
        look = looks[position]
        is_prose = look is not None and look.kind is Kind.PROSE
        if not is_prose and not character.isspace():
            return False
    return True


def _emptied_paragraphs(document: Document, edits: Sequence[Edit]) -> int:
    """Return how many paragraphs the edits take all the words from."""
    removals = [edit.span for edit in edits if edit.by == ""]
    count = 0
    for start, end in removals:
        block = document.prose[document.paragraph_at(end - 1)]
        rest = block.shown((block.span[0], start)) + block.shown((end, block.span[1]))
        if not rest.strip():
            count += 1
    return count


def _looks(document: Document) -> list[_Look | None]:
    """Return the look of each character of the source, or None for one that is in no block."""
    looks: list[_Look | None] = [None] * len(document.source)
    for block in document.parsed:
        for piece in block.pieces:
            length = piece.end - piece.start
            looks[piece.start : piece.end] = [_Look(block.kind, piece.look)] * length
    return looks
