"""Equations and code that are set on lines of their own, inside a paragraph."""

from collections.abc import Collection

from seamline.documents.blocks import STAND_IN, Block, Kind, Piece, Role
from seamline.text.layout import has_stop

STOPS = (".", "?", "!")
LONGEST_READ_CODE = 60  # characters; a model reads longer code in a sentence as one word


def holds_a_stop(formula: str) -> bool:
    """Return whether an equation in a line of text ends with its sentence's full stop."""
    ending = formula.rstrip("$\\) ")
    return ending.endswith(".") and not ending.endswith(("..", "\\right."))


def settle_displays(pieces: list[Piece], displays: Collection[int]) -> list[Piece]:
    """Return the pieces, with each display given its part in the sentences around it.

    `displays` are the starts of the pieces that are displayed. One that follows a whole sentence
    is anchored in it. One that comes before a capital letter ends its own.
    """
    settled = list(pieces)
    for index, piece in enumerate(pieces):
        if piece.start not in displays:
            continue
        before = _nearest_text(settled, range(index - 1, -1, -1))
        after = _nearest_text(pieces, range(index + 1, len(pieces)))
        settled[index] = _settled(piece, before, after)
    return settled


def _settled(display: Piece, before: str, after: str) -> Piece:
    """Return a display with the role that the texts before and after it call for."""
    sentence_goes_on = after[:1].islower()
    if not before:
        return display if sentence_goes_on else display._replace(role=Role.ANCHOR, read="")
    if has_stop(before) and not sentence_goes_on:
        return display._replace(role=Role.NOTE, read="")
    if display.shown.rstrip().endswith(STOPS) or after[:1].isupper():
        return display._replace(role=Role.LAST_WORD, read=f"{display.read}.")
    return display


def _nearest_text(pieces: list[Piece], indices: range) -> str:
    """Return the text of the first of these pieces that has any."""
    for index in indices:
        if text := pieces[index].read.strip():
            return text
    return ""


def join_through_displays(blocks: list[Block]) -> list[Block]:
    """Return the blocks, with two paragraphs made one where a sentence runs through a display."""
    joined: list[Block] = []
    between: list[Block] = []
    for block in blocks:
        if joined and joined[-1].kind is Kind.PROSE and block.kind in (Kind.CODE, Kind.MATHS):
            between.append(block)
            continue
        if between and block.kind is Kind.PROSE and _runs_on(joined[-1], block):
            extend(joined[-1], between, block)
        else:
            joined += [*between, block]
        between = []
    return joined + between


def _runs_on(before: Block, after: Block) -> bool:
    """Return whether one paragraph's last sentence goes on in the other."""
    return not has_stop(before.read()) and after.read().lstrip()[:1].islower()


def extend(paragraph: Block, between: list[Block], rest: Block) -> None:
    """Add to `paragraph` the displays and comments that interrupt it, and the rest of it."""
    pieces = paragraph.pieces
    for block in between:
        pieces.append(Piece.character(pieces[-1].end, block.span[0], " "))
        pieces.append(_as_one_piece(block))
    pieces.append(Piece.character(pieces[-1].end, rest.span[0], " "))
    displays = {block.span[0] for block in between if block.kind is not Kind.NOTE}
    paragraph.pieces = settle_displays(pieces + rest.pieces, displays)
    paragraph.ties += rest.ties
    paragraph.span = paragraph.span[0], rest.span[1]


def _as_one_piece(block: Block) -> Piece:
    """Return a comment, an equation or code as a piece of the paragraph that it interrupts."""
    if block.kind is Kind.NOTE:
        return Piece(*block.span, Role.LAYOUT, look=block.kind)
    shown = " ".join(block.shown().split())
    is_short_code = block.kind is Kind.CODE and shown and len(shown) <= LONGEST_READ_CODE
    read = shown if is_short_code else STAND_IN
    return Piece(*block.span, Role.WORD, shown, read, look=block.kind)
