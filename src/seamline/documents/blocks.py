"""What every format is parsed into: blocks, whose text is made of pieces.

All spans count in the document's `source`.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from seamline.text.splitting import Span

STAND_IN = "X"  # what a model reads for an equation or a template's variable
# A line break with all the white space around it.
_LINE_BREAK = re.compile(r"(?<!\s)[^\S\r\n]*+[\r\n]\s*")


class Kind(Enum):
    """What a block is. The value is its name in the account of what was left unread."""

    PROSE = "paragraph"
    FRAGMENT = "line without a sentence"
    HEADING = "heading"
    LIST = "list"
    QUOTATION = "quotation"
    TABLE = "table"
    CODE = "code block"
    MATHS = "equation"
    FIGURE = "figure or caption"
    REFERENCE = "reference"
    NOTE = "note or comment"
    MARKUP = "block of markup"


class Role(Enum):
    """How a piece takes part in a sentence."""

    TEXT = auto()  # the source's own characters, which can be cut anywhere
    CHARACTER = auto()  # one that is typed in another way, such as &amp;
    WORD = auto()  # code or an equation, whose stops end no sentence
    LAST_WORD = auto()  # an equation that ends its sentence
    OPEN = auto()  # markup that belongs to what follows it
    CLOSE = auto()  # markup that belongs to what precedes it
    NOTE = auto()  # a mark that belongs to the sentence before it, even after a space
    ANCHOR = auto()  # belongs to the sentence that it directly follows, or else to the next
    LAYOUT = auto()  # belongs to no sentence, like the space between two


class Piece(NamedTuple):
    """A stretch of the source that has one role: some text, or one item of markup."""

    start: int
    end: int
    role: Role
    shown: str = ""  # what a person sees
    read: str = ""  # what a model is given
    look: Hashable = None  # its formatting, which no edit may change

    @classmethod
    def text(cls, start: int, characters: str, look: Hashable = None) -> "Piece":
        """Return a piece that is shown and read just as it is typed."""
        return cls(start, start + len(characters), Role.TEXT, characters, characters, look)

    @classmethod
    def character(cls, start: int, end: int, character: str) -> "Piece":
        """Return a piece that stands for `character`, however it is typed."""
        return cls(start, end, Role.CHARACTER, character, character)

    @classmethod
    def formula(cls, start: int, end: int, shown: str, holds_a_stop: bool) -> "Piece":
        """Return an equation, which a model reads as one word, and perhaps a full stop."""
        if holds_a_stop:
            return cls(start, end, Role.LAST_WORD, shown, f"{STAND_IN}.")
        return cls(start, end, Role.WORD, shown, STAND_IN)

    def within(self, span: Span) -> "Piece":
        """Return the part of the piece that lies in `span`. Only text can be cut."""
        if self.role is not Role.TEXT:
            return self
        start = max(span[0], self.start)
        end = min(span[1], self.end)
        characters = self.shown[start - self.start : end - self.start]
        return Piece.text(start, characters, self.look)


@dataclass(eq=False)
class Block:
    """A paragraph, heading, list or other unit of a document."""

    kind: Kind
    span: Span
    pieces: list[Piece] = field(default_factory=list)
    # Stretches that an edit must keep whole, such as a link. One may reach beyond the block.
    ties: list[Span] = field(default_factory=list)
    is_aside: bool = False  # as a text box is, which does not go on from the block before it
    opens_midway: bool = False  # whether its first sentence began in an earlier block
    ends_midway: bool = False  # whether its last sentence goes on in a later block

    @classmethod
    def verbatim(cls, kind: Kind, source: str, span: Span) -> "Block":
        """Return a block whose text is its source as it stands."""
        return cls(kind, span, [Piece.text(span[0], source[span[0] : span[1]])])

    @classmethod
    def apart(cls, kind: Kind, offset: int, text: str) -> "Block":
        """Return a block whose text is not in the source as it stands, such as a footnote's."""
        return cls(kind, (offset, offset), [Piece(offset, offset, Role.WORD, text, text)])

    @classmethod
    def of_visible(cls, pieces: list[Piece]) -> list["Block"]:
        """Return the paragraph that the pieces make, or none if they show nothing."""
        visible = [piece for piece in pieces if piece.shown.strip()]
        if not visible:
            return []
        first, last = visible[0], visible[-1]
        start = first.start
        if first.role is Role.TEXT:
            start = first.end - len(first.shown.lstrip())
        block = cls(Kind.PROSE, (start, last.end), pieces)
        block.pieces = list(block.pieces_in(block.span))
        if not any(piece.role is Role.TEXT for piece in visible):
            block.kind = Kind.FRAGMENT
        return [block]

    def shown(self, span: Span | None = None) -> str:
        """Return what a person sees of the block, or of a stretch of it."""
        return self._joined(span, lambda piece: piece.shown)

    def read(self, span: Span | None = None) -> str:
        """Return what a model is given of the block, or of a stretch of it."""
        return self._joined(span, lambda piece: piece.read)

    def pieces_in(self, span: Span) -> Iterator[Piece]:
        """Yield the pieces that overlap `span`, with any text cut to fit it."""
        start, end = span
        if start >= end:
            return
        index = bisect_right(self.pieces, start, key=lambda piece: piece.end)
        while index < len(self.pieces) and self.pieces[index].start < end:
            yield self.pieces[index].within(span)
            index += 1

    def read_with_all_spaces(self, span: Span) -> str:
        """Return what `read` does, but with the spaces that it drops before hidden pieces."""
        return "".join(piece.read for piece in self.pieces_in(span))

    def _joined(self, span: Span | None, text_of: Callable[[Piece], str]) -> str:
        """Return the pieces' texts as one, without the space that a hidden piece leaves behind."""
        pieces = self.pieces_in(span) if span else self.pieces
        parts: list[str] = []
        follows_a_hidden_piece = False
        for piece in pieces:
            text = text_of(piece)
            if not text:
                if piece.role in (Role.NOTE, Role.ANCHOR, Role.LAYOUT):
                    follows_a_hidden_piece = True
                continue
            # Else a citation that is not shown would leave "as was found ." behind.
            if follows_a_hidden_piece and parts and (text[0].isspace() or text[0] in ".,;:!?)"):
                parts[-1] = parts[-1].rstrip()
            parts.append(text)
            follows_a_hidden_piece = False
        return "".join(parts)


def running_text(source: str, start: int, end: int) -> Iterator[Piece]:
    """Yield the pieces of text in which a line break is only a space, as in HTML and LaTeX."""
    position = start
    for line_break in _LINE_BREAK.finditer(source[start:end]):
        break_start, break_end = start + line_break.start(), start + line_break.end()
        if position < break_start:
            yield Piece.text(position, source[position:break_start])
        yield Piece.character(break_start, break_end, " ")
        position = break_end
    if position < end:
        yield Piece.text(position, source[position:end])
