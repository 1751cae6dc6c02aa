"""Plain text, and a record's text or list of sentences."""

from collections.abc import Iterable, Sequence

from seamline.documents.blocks import Block, Kind, Piece
from seamline.documents.plain_layout import plain_blocks
from seamline.documents.typed import TypedDocument
from seamline.text.edits import Edit, edited
from seamline.text.splitting import Span


class PlainDocument(TypedDocument):
    def parse(self) -> list[Block]:
        return plain_blocks(self.source, self.layout)

    def saved(self, edits: Iterable[Edit]) -> bytes:
        """Return the edited file. It has no markup to change, so it is not read again."""
        return self.encoded(edited(self.source, edits))


class SentenceList(TypedDocument):
    """One paragraph that came already split."""

    has_lines = False

    def __init__(self, sentences: Sequence[str]) -> None:
        super().__init__(" ".join(sentences))
        self._spans: list[Span] = []
        start = 0
        for sentence in sentences:
            self._spans.append((start, start + len(sentence)))
            start += len(sentence) + 1

    def parse(self) -> list[Block]:
        return [Block(Kind.PROSE, (0, len(self.source)), [Piece.text(0, self.source)])]

    def whole_sentences(self, block: Block) -> list[Span]:
        return self.sentences(block)

    def _split(self, block: Block) -> list[Span]:
        return self._spans
