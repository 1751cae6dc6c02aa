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
    """A document as the checker reads it.

    `blocks` are the document's running prose, and `paragraphs` has one for each of them.
    """

    def __init__(self, document: Document) -> None:
        self.document = document
        self.blocks: list[Block] = []
        self.paragraphs: list[Paragraph] = []
        self._kinds: dict[Block, Kind] = {}
        previous = None
        for block in document.blocks:
            kind = block.kind
            if kind is Kind.PROSE:
                kind = kind_of_paragraph(document, block)
            self._kinds[block] = kind
            if kind is Kind.PROSE:
                self.blocks.append(block)
                self.paragraphs.append(self._paragraph(block, previous))
            if kind not in _UNSEEN:
                previous = block

    @cached_property
    def indices(self) -> dict[Block, int]:
        """Return the index in `paragraphs` of each block of running prose."""
        return {block: index for index, block in enumerate(self.blocks)}

    def why_left(self, block: Block) -> str | None:
        """Return why a block is not checked, such as "heading", or None if it is checked."""
        if block not in self.indices:
            return self._kinds[block].value
        if block in self.document.dismissed:
            return DISMISSED
        return None if windows_of(self.paragraphs, self.indices[block]) else SHORT

    def _paragraph(self, block: Block, previous: Block | None) -> Paragraph:
        """Return what the checker needs to know of a block of prose that follows `previous`."""
        spans = unlabelled_sentences(self.document, block)
        goes_on = False
        follows_unread = False
        if previous:
            is_aside = block.is_aside or previous.is_aside
            goes_on = self._kinds[previous] is Kind.PROSE and not is_aside
            follows_unread = not goes_on and self._kinds[previous] not in _TITLES
        sentences = [sentence.words for sentence in sentences_at(block, spans)]
        with_code = frozenset(index for index, span in enumerate(spans) if _has_code(block, span))
        return Paragraph(sentences, _closed_gaps(block, spans), goes_on, follows_unread, with_code)


def paragraph_around(document: Document, offset: int) -> Block:
    """Return the paragraph of prose in which an offset lies."""
    return document.prose[document.paragraph_at(offset)]


def unlabelled_sentences(document: Document, block: Block) -> list[Span]:
    """Return a paragraph's sentences, the first without any label that opens it, like "Note:"."""
    unlabelled_by_end = {end: (start, end) for start, end in document.whole_sentences(block)}
    return [unlabelled_by_end.get(end, (start, end)) for start, end in document.sentences(block)]


def _closed_gaps(block: Block, spans: list[Span]) -> frozenset[int]:
    """Return the gaps inside quotations or brackets, and the ends where a sentence runs on."""
    texts = [block.read(span).strip() for span in spans]
    closed = enclosed_gaps(texts)
    if block.opens_midway:
        closed.add(0)
    if block.ends_midway or not has_stop_or_note(texts[-1]):
        closed.add(len(spans))
    return frozenset(closed)


def _has_code(block: Block, span: Span) -> bool:
    """Return whether a sentence holds inline code, which the models read as plain words.

    An equation or a reference to a figure does not count: it is read as a stand-in or a number.
    """
    words = (piece.read for piece in block.pieces_in(span) if piece.role is Role.WORD)
    return any(word != STAND_IN and not word.isdecimal() for word in words)
