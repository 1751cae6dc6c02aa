"""A finding in its document: which sentence it names, where that should go, and how to say so."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from seamline.documents.blocks import Block, Kind
from seamline.documents.document import Document
from seamline.errors import shortened
from seamline.inputs.passages import Passage, ReadFile, Shelf
from seamline.text.splitting import Span, unwrapped
from seamline.tool.drafts import unlabelled_sentences
from seamline.tool.results import Checked, Finding

OPENING = 40  # characters by which a paragraph is known, where there are no lines


class Destination(NamedTuple):
    passage: Passage
    side: Literal["before", "after"]
    neighbour: Span

    @property
    def offset(self) -> int:
        return self.neighbour[0] if self.side == "before" else self.neighbour[1]


@dataclass(frozen=True)
class Located:
    file: ReadFile
    passage: Passage
    finding: Finding

    @property
    def document(self) -> Document:
        return self.passage.document

    @cached_property
    def span(self) -> Span:
        return _spans(self.passage)[self.finding.sentence]

    @property
    def block(self) -> Block:
        return self.document.prose[self.document.paragraph_at(self.span[0])]

    @property
    def sentence(self) -> str:
        """As a reader sees it."""
        return shown(self.document, self.span)

    @cached_property
    def destination(self) -> Destination | None:
        """None for a stray whose place is unknown."""
        to, belongs = self.finding.to, self.finding.belongs
        if to is not None:
            neighbour = _spans(self.passage)[to]
            is_later = to > self.finding.sentence
            return Destination(self.passage, "after" if is_later else "before", neighbour)
        if belongs is None:
            return None
        homes = (other for other in self.file.passages if other.document is self.document)
        home = next(other for other in homes if other.id == belongs.id)
        spans = [span for span in _spans(home) if span != self.span]
        if belongs.to == 0:
            return Destination(home, "before", spans[0])
        return Destination(home, "after", spans[belongs.to - 1])

    @property
    def place(self) -> str:
        return _place(self.passage, self.span[0])

    @property
    def position(self) -> str:
        """Return the start of a linter's line, which editors can follow if the file has lines."""
        if self.finding.line is None:
            return f"{self.file.name}: {self.place}"
        return f"{self.file.name}:{self.finding.line}:{self.finding.column or 1}"

    @property
    def advice(self) -> str:
        """Return it as it goes on from the sentence."""
        if self.destination is None:
            return "may not belong in this paragraph"
        passage, side, neighbour = self.destination
        beside = f'{side} "{shortened(shown(self.document, neighbour))}"'
        if self.finding.kind == "move":
            return f"reads better {beside}"
        return f"may belong in another paragraph, {beside} ({_place(passage, neighbour[0])})"

    def __str__(self) -> str:
        sentence, finding = self.document.sentence_text(self.block, self.span), self.finding
        said = f'"{sentence}" {self.advice} ({finding.probability:.0%})'
        return f"{self.position}: {finding.kind}: {said}"


def located(file: ReadFile, passage: Passage, result: Checked) -> list[Located]:
    return [Located(file, passage, finding) for finding in result.findings]


def located_in(shelf: Shelf, results: Iterable[Checked]) -> list[Located]:
    """`results` has one for each of the shelf's passages."""
    pairs = zip(shelf.placed_passages, results, strict=True)
    return [one for (file, passage), result in pairs for one in located(file, passage, result)]


def shown(document: Document, span: Span) -> str:
    return unwrapped(document.shown(span)).strip()


def _spans(passage: Passage) -> list[Span]:
    sentences = (unlabelled_sentences(passage.document, block) for block in passage.paragraphs)
    return [span for spans in sentences for span in spans]


def _place(passage: Passage, offset: int) -> str:
    """Word has no lines, so there it is the heading and the paragraph's first words."""
    document = passage.document
    if line := passage.place_of(offset)[0]:
        return f"line {line}"
    block = document.prose[document.paragraph_at(offset)]
    paragraph = f'paragraph "{shortened(block.shown(), OPENING)}"'
    earlier = reversed(document.blocks[: document.blocks.index(block)])
    heading = next((other for other in earlier if other.kind is Kind.HEADING), None)
    return f'under "{shortened(heading.shown())}", {paragraph}' if heading else paragraph
