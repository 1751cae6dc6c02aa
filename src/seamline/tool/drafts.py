"""A document as the checker sees it, and the reason why each other block is left."""

from functools import cached_property

from seamline.documents.blocks import STAND_IN, Block, Kind, Role
from seamline.documents.document import Document
from seamline.inference.checking.windows import Paragraph, windows_of
from seamline.inputs.passages import kind_of_paragraph, sentences_at
from seamline.text.layout import has_stop_or_note
from seamline.text.quotations import enclosed_gaps
from seamline.text.splitting import Span

SHORT, DISMISSED = "short paragraph", "dismissed paragraph"
_UNSEEN = (Kind.NOTE, Kind.MARKUP)  # which do not interrupt the prose
_TITLES = (Kind.HEADING, Kind.FRAGMENT)


class Draft:
    """`blocks` are the document's running prose, and `paragraphs` has one for each of them."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.blocks: list[Block] = []
        self.paragraphs: list[Paragraph] = []
        self._kinds: dict[Block, Kind] = {}
        previous = None
        for block in document.blocks:
            is_prose = block.kind is Kind.PROSE
            kind = self._kinds[block] = (
                kind_of_paragraph(document, block) if is_prose else block.kind
            )
            if kind is Kind.PROSE:
                self.blocks.append(block)
                self.paragraphs.append(self._paragraph(block, previous))
            if kind not in _UNSEEN:
                previous = block

    @cached_property
    def indices(self) -> dict[Block, int]:
        return {block: index for index, block in enumerate(self.blocks)}

    def why_left(self, block: Block) -> str | None:
        """Return the name of its kind, or None if it is checked."""
        if block not in self.indices:
            return self._kinds[block].value
        if block in self.document.dismissed:
            return DISMISSED
        return None if windows_of(self.paragraphs, self.indices[block]) else SHORT

    def _paragraph(self, block: Block, previous: Block | None) -> Paragraph:
        spans = unlabelled_sentences(self.document, block)
        texts = [block.read(span).strip() for span in spans]
        closed = enclosed_gaps(texts)
        if block.opens_midway:
            closed.add(0)
        if block.ends_midway or not has_stop_or_note(texts[-1]):
            closed.add(len(spans))
        goes_on = follows_unread = False
        if previous:
            is_aside = block.is_aside or previous.is_aside
            goes_on = self._kinds[previous] is Kind.PROSE and not is_aside
            follows_unread = not goes_on and self._kinds[previous] not in _TITLES
        sentences = [sentence.words for sentence in sentences_at(block, spans)]
        with_code = frozenset(index for index, span in enumerate(spans) if _has_code(block, span))
        return Paragraph(sentences, frozenset(closed), goes_on, follows_unread, with_code)


def unlabelled_sentences(document: Document, block: Block) -> list[Span]:
    """Return all its sentences, the first without the paragraph's label, such as "Note:"."""
    whole = {span[1]: span for span in document.whole_sentences(block)}
    return [whole.get(span[1], span) for span in document.sentences(block)]


def _has_code(block: Block, span: Span) -> bool:
    """An equation or a reference to a figure is a word too, but is not read as it was typed."""
    words = (piece.read for piece in block.pieces_in(span) if piece.role is Role.WORD)
    return any(word != STAND_IN and not word.isdecimal() for word in words)
