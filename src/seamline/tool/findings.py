"""A finding in its document: which sentence it names, where that should go, and how to say so."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from seamline.documents.blocks import Block, Kind
from seamline.documents.document import Document
from seamline.errors import shortened
from seamline.inputs.passages import FileSet, Passage, ReadFile
from seamline.text.splitting import Span, unwrapped
from seamline.tool.drafts import paragraph_around, unlabelled_sentences
from seamline.tool.results import Checked, Finding

OPENING = 40  # characters by which a paragraph is known, where there are no lines


class Destination(NamedTuple):
    """Where a sentence should go: on one side of a neighbour, which is a sentence of `passage`."""

    passage: Passage
    side: Literal["before", "after"]
    neighbour: Span

    @property
    def offset(self) -> int:
        return self.neighbour[0] if self.side == "before" else self.neighbour[1]


@dataclass(frozen=True)
class Located:
    """A finding, with the file and the passage that its indices refer to."""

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
        return paragraph_around(self.document, self.span[0])

    @property
    def sentence(self) -> str:
        """Return the finding's sentence as a reader sees it."""
        return shown(self.document, self.span)

    @cached_property
    def destination(self) -> Destination | None:
        """Return where the sentence should go, or None for a stray whose place is unknown."""
        to = self.finding.to
        if to is not None:
            neighbour = _spans(self.passage)[to]
            is_later = to > self.finding.sentence
            return Destination(self.passage, "after" if is_later else "before", neighbour)
        belongs = self.finding.belongs
        if belongs is None:
            return None
        home = next(
            passage
            for passage in self.file.passages
            if passage.document is self.document and passage.id == belongs.id
        )
        spans = [span for span in _spans(home) if span != self.span]
        if belongs.to == 0:
            return Destination(home, "before", spans[0])
        return Destination(home, "after", spans[belongs.to - 1])

    @property
    def place(self) -> str:
        """Return where the sentence is, in words such as "line 12"."""
        return _place(self.passage, self.span[0])

    @property
    def position(self) -> str:
        """Return the start of a linter's line, which editors can follow if the file has lines."""
        if self.finding.line is None:
            return f"{self.file.name}: {self.place}"
        return f"{self.file.name}:{self.finding.line}:{self.finding.column or 1}"

    @property
    def advice(self) -> str:
        """Return the words that follow the sentence in a message, such as "reads better ..."."""
        if self.destination is None:
            return "may not belong in this paragraph"
        passage, side, neighbour = self.destination
        beside = f'{side} "{shortened(shown(self.document, neighbour))}"'
        if self.finding.kind == "move":
            return f"reads better {beside}"
        return f"may belong in another paragraph, {beside} ({_place(passage, neighbour[0])})"

    def __str__(self) -> str:
        sentence = self.document.sentence_text(self.block, self.span)
        message = f'"{sentence}" {self.advice} ({self.finding.probability:.0%})'
        return f"{self.position}: {self.finding.kind}: {message}"


def located(file: ReadFile, passage: Passage, result: Checked) -> list[Located]:
    """Return the findings of one passage's result, each with its file and passage."""
    return [Located(file, passage, finding) for finding in result.findings]


def located_in(file_set: FileSet, results: Iterable[Checked]) -> list[Located]:
    """Return the findings of all `results`, which has one for each of the set's passages."""
    findings = []
    for (file, passage), result in zip(file_set.passages_with_files, results, strict=True):
        findings += located(file, passage, result)
    return findings


def shown(document: Document, span: Span) -> str:
    """Return a span's text as a reader sees it, on one line."""
    return unwrapped(document.shown(span)).strip()


def _spans(passage: Passage) -> list[Span]:
    """Return the span of each of the passage's sentences, without any paragraph's label."""
    spans = []
    for block in passage.paragraphs:
        spans += unlabelled_sentences(passage.document, block)
    return spans


def _place(passage: Passage, offset: int) -> str:
    """Return an offset's line in words. For Word, return its heading and paragraph instead."""
    line, _ = passage.place_of(offset)
    if line:
        return f"line {line}"
    document = passage.document
    block = paragraph_around(document, offset)
    paragraph = f'paragraph "{shortened(block.shown(), OPENING)}"'
    for earlier in reversed(document.blocks[: document.blocks.index(block)]):
        if earlier.kind is Kind.HEADING:
            return f'under "{shortened(earlier.shown())}", {paragraph}'
    return paragraph
