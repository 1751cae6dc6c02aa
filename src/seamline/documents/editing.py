"""The edits that move or add a sentence, and the check that a file shows no other change."""

from collections.abc import Hashable, Sequence
from itertools import pairwise

from seamline.documents.blocks import Block, Kind
from seamline.documents.document import Document
from seamline.documents.labels import without_label
from seamline.text.edits import Edit, edited_parts
from seamline.text.splitting import Span

_WIDE_GAPS = {"\n", "\r\n", "\r", "  "}


def reordering(block: Block, units: Sequence[Span], order: Sequence[int]) -> list[Edit]:
    """Return the edits that put `units` in this order. The space between them stays in place."""
    edits = [
        Edit(units[place], units[index]) for place, index in enumerate(order) if place != index
    ]
    gaps = [(end, start) for (_, end), (start, _) in pairwise(units)]
    if edits and any(any(spaces_inside(block, unit)) for unit in units):
        edits += _respacing(block, [units[index] for index in order], gaps)
    return edits


def spaces_inside(block: Block, unit: Span) -> tuple[bool, bool]:
    """Return whether the only space before it, and after it, lies inside its own markup.

    That is where a selection in Word leaves one, when a comment or a link is made of it.
    """
    start, end = unit
    text = _with_all_spaces(block, unit)
    before = _with_all_spaces(block, (block.span[0], start))
    after = _with_all_spaces(block, (end, block.span[1]))
    has_one_first = text[0].isspace() and bool(before[-1:].strip())
    has_one_last = text[-1].isspace() and bool(after[:1].strip())
    return has_one_first, has_one_last


def _with_all_spaces(block: Block, span: Span) -> str:
    return "".join(piece.read for piece in block.pieces_in(span))


def _respacing(block: Block, ordered: list[Span], gaps: list[Span]) -> list[Edit]:
    """Return the edits that move the gaps to the joins where neither sentence brings a space."""
    spaces = [spaces_inside(block, unit) for unit in ordered]
    is_bare = [not (first[1] or second[0]) for first, second in pairwise(spaces)]
    spare = [gap for gap in gaps if gap[0] < gap[1]]
    surplus = len(spare) - sum(is_bare)
    edits = []
    for gap, needs_a_space in zip(gaps, is_bare, strict=True):
        if not needs_a_space and surplus <= 0:
            edits.append(Edit(gap, ""))
            continue
        if not needs_a_space:
            surplus -= 1
        edits.append(Edit(gap, spare.pop(0) if spare else " "))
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
        if span[1] == offset and not spaces_inside(block, span)[1]:
            before = gap
        if span[0] == offset and not spaces_inside(block, span)[0]:
            after = gap
    return before, after


def usual_gap(source: str, sentences: Sequence[Span]) -> str:
    """Return a line break or two spaces if the writer puts that between all these; else a space."""
    gaps = {source[end:start] for (_, end), (start, _) in pairwise(sentences)}
    return gaps.pop() if len(gaps) == 1 and gaps <= _WIDE_GAPS else " "


def first_change(old: Document, edits: Sequence[Edit], new: Document) -> int | None:
    """Return an offset in `old` at which `new` differs by more than the edits, if it does.

    Every character must be where the edits put it, in the same kind of block and with the same
    formatting, and new text must be prose.
    """
    old_looks, new_looks = _looks(old), _looks(new)
    position = origin = 0
    for part in edited_parts((0, len(old.source)), edits):
        text = part if isinstance(part, str) else old.source[part[0] : part[1]]
        if not isinstance(part, str):
            origin = part[0]
        for index, character in enumerate(text):
            if new.source[position : position + 1] != character:
                return origin
            look = new_looks[position]
            if isinstance(part, str):
                is_right = look is not None and look[0] is Kind.PROSE
            else:
                origin = part[0] + index
                is_right = look == old_looks[origin]
            if not (is_right or character.isspace()):
                return origin
            position += 1
    if position != len(new.source) or len(old.parsed) - _emptied(old, edits) != len(new.parsed):
        return edits[0].span[0] if edits else 0
    return None


def _emptied(document: Document, edits: Sequence[Edit]) -> int:
    """Return how many paragraphs the edits take all the words from."""
    removals = [edit.span for edit in edits if edit.by == ""]
    count = 0
    for start, end in removals:
        block = document.prose[document.paragraph_at(end - 1)]
        rest = block.shown((block.span[0], start)) + block.shown((end, block.span[1]))
        if not rest.strip():
            count += 1
    return count


def _looks(document: Document) -> list[tuple[Kind, Hashable] | None]:
    """Return the kind of block and the formatting of each character of the source."""
    looks: list[tuple[Kind, Hashable] | None] = [None] * len(document.source)
    for block in document.parsed:
        for piece in block.pieces:
            looks[piece.start : piece.end] = [(block.kind, piece.look)] * (piece.end - piece.start)
    return looks
