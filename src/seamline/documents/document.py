"""The one model of a document, which every command reads."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

from seamline.documents.blocks import Block, Kind, Role
from seamline.documents.dismissals import dismissed_by_comments
from seamline.documents.labels import without_label
from seamline.documents.outline import outlined
from seamline.documents.sentences import sentence_spans
from seamline.errors import SeamlineError
from seamline.runtime.choices import Layout
from seamline.text import limits
from seamline.text.edits import Edit
from seamline.text.layout import plain_text
from seamline.text.splitting import Span, unwrapped

_LINE_END = re.compile(r"\r\n?|\n")


class Document:
    """A list of blocks over a `source`. A format's subclass parses it, and may apply edits."""

    has_lines = True  # whether a line and a column lead a user anywhere

    def __init__(self, source: str, layout: Layout = "auto") -> None:
        self.source = source
        self.layout = layout
        self.file: str | None = None  # for errors
        self._sentences: dict[Block, list[Span]] = {}

    def parse(self) -> list[Block]:
        """Return the blocks in reading order, with the kinds that the markup gives them."""
        raise NotImplementedError

    def saved(self, edits: Iterable[Edit]) -> bytes:
        """Return the file with these changes, and no other."""
        raise NotImplementedError

    @cached_property
    def parsed(self) -> list[Block]:
        """The blocks with the kinds that the markup alone gives them."""
        return self.parse()

    @cached_property
    def blocks(self) -> list[Block]:
        """The blocks, with references and titles told from prose by their words."""
        return outlined(self.parsed)

    @cached_property
    def prose(self) -> list[Block]:
        return [block for block in self.blocks if block.kind is Kind.PROSE]

    @cached_property
    def dismissed(self) -> set[Block]:
        """The paragraphs that the writer has told `check` to pass over."""
        return dismissed_by_comments(self.source, self.blocks)

    def stretches(self) -> Iterator[list[Block]]:
        """Yield the runs of paragraphs that no heading, list or other block interrupts."""
        run: list[Block] = []
        for block in self.blocks:
            is_prose = block.kind is Kind.PROSE
            if run and (not is_prose or block.is_aside or run[-1].is_aside):
                yield run
                run = []
            if is_prose:
                run.append(block)
        if run:
            yield run

    def sentences(self, block: Block) -> list[Span]:
        """Return the spans of a block's sentences, which are found once and then kept."""
        if block not in self._sentences:
            try:
                self._sentences[block] = self._split(block)
            except SeamlineError as error:
                raise self.error(block.span[0], str(error)) from None
        return self._sentences[block]

    def whole_sentences(self, block: Block) -> list[Span]:
        """Return a block's sentences without a label, or half of one that another block shares."""
        spans = without_label(block, self.sentences(block))
        if block.ends_midway and len(spans) > 1:
            spans = spans[:-1]
        if block.opens_midway and len(spans) > 1:
            spans = spans[1:]
        return spans

    def check_limits(self, block: Block) -> None:
        """Refuse a paragraph that is more than a model can be given."""
        texts = [block.read(span) for span in self.sentences(block)]
        try:
            limits.check_sentences(texts)
        except SeamlineError as error:
            raise self.error(block.span[0], str(error)) from None

    def typed(self, span: Span) -> str:
        """Return a stretch as the user typed it, for results.

        Here that is what is shown. A format whose markup is typed overrides this, to keep it.
        """
        return self.shown(span)

    def shown(self, span: Span) -> str:
        """Return what a person sees of the prose in a stretch of the document."""
        return "\n\n".join(block.shown(span) for block in self._prose_in(span))

    def sentence_text(self, block: Block, span: Span) -> str:
        """Return a sentence as results give it back, on one line."""
        return unwrapped(block.shown(span)).strip()

    def words(self, span: Span) -> str:
        """Return what a model reads of the prose in a stretch of the document."""
        return plain_text(" ".join(block.read(span) for block in self._prose_in(span)))

    def words_of_new(self, sentence: str) -> str:
        """Return what a model reads of a sentence that is to join the document."""
        return plain_text(sentence)

    def printed(self) -> str:
        """Return the document as it would be printed, for reading an exam question from it."""
        visible = (block for block in self.blocks if block.kind is not Kind.MARKUP)
        return "\n\n".join(block.shown().strip() for block in visible)

    def bare_prose(self) -> str:
        """Return the source with a space in place of each character that is not plain prose."""
        characters = list(re.sub(r"\S", " ", self.source))
        for block in self.prose:
            for piece in block.pieces:
                if piece.role is Role.TEXT:
                    characters[piece.start : piece.end] = piece.shown
        return "".join(characters)

    def paragraph_at(self, offset: int) -> int:
        """Return the index in `prose` of the paragraph that holds or precedes `offset`."""
        begun = bisect_right(self.prose, offset, key=lambda block: block.span[0])
        return max(0, begun - 1)

    def place_of(self, offset: int) -> tuple[int, int]:
        """Return the line and the column of `offset`, from 1."""
        line = max(1, bisect_right(self._line_starts, offset))
        column = max(0, offset - self._line_starts[line - 1]) + 1
        return line, column

    def name_of(self, offset: int) -> str:
        """Return what a message calls the place of `offset`, such as "line 12"."""
        return f"line {self.place_of(offset)[0]}"

    def error(self, offset: int, cause: str) -> SeamlineError:
        """Return an error that names the file, the place of `offset` and the cause."""
        place = self.name_of(offset)
        if self.file:
            place = f"{self.file}, {place}"
        return SeamlineError(f"{place}: {cause}")

    def _split(self, block: Block) -> list[Span]:
        return sentence_spans(block, self.layout)

    def _prose_in(self, span: Span) -> Iterator[Block]:
        """Yield the paragraphs that overlap `span`."""
        start, end = span
        for index in range(self.paragraph_at(start), len(self.prose)):
            block = self.prose[index]
            if block.span[0] >= end:
                return
            if block.span[1] > start:
                yield block

    @cached_property
    def _line_starts(self) -> list[int]:
        first = 1 if self.source.startswith("\ufeff") else 0
        return [first, *(line_end.end() for line_end in _LINE_END.finditer(self.source))]
