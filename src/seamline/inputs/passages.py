"""Passages of prose, for `check` and `quiz`: from a document, a folder of them, or records."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from seamline.documents.blocks import Block, Kind
from seamline.documents.document import Document
from seamline.documents.formats import format_by_opening, text_document
from seamline.documents.plain import SentenceList
from seamline.errors import SeamlineError
from seamline.inputs.detection import read_records
from seamline.inputs.folders import list_folder
from seamline.inputs.requests import numbered_texts
from seamline.inputs.source import Source
from seamline.records.settings import Reading
from seamline.records.values import Fields, id_of, text_of
from seamline.text.layout import has_stop_or_note, plain_text
from seamline.text.lists import are_listed
from seamline.text.splitting import Span, unwrapped


@dataclass(frozen=True)
class Passage:
    """What one result is about: a paragraph of a document, or all of a record."""

    id: str | int
    document: Document
    paragraphs: list[Block]
    file: str | None = None
    line: int | None = None  # of its record; None in a document, whose own lines count

    @cached_property
    def spans(self) -> list[Span]:
        return [span for block in self.paragraphs for span in self.document.sentences(block)]

    @property
    def sentences(self) -> list[str]:
        return [
            self.document.sentence_text(block, span)
            for block in self.paragraphs
            for span in self.document.sentences(block)
        ]

    def index_of(self, span: Span) -> int:
        """Return the index among the passage's sentences of the one that ends where `span` does."""
        return bisect_left(self.spans, span[1], key=lambda sentence: sentence[1])

    def place_of(self, offset: int) -> tuple[int | None, int | None]:
        """Return an offset's line and column, each None if a user could not find it by that."""
        if self.line is not None:
            return self.line, None
        return self.document.place_of(offset) if self.document.has_lines else (None, None)


class Sentence(NamedTuple):
    span: Span
    shown: str
    words: str  # what a model reads


@dataclass(frozen=True)
class ReadFile:
    """A file that has been read, with its documents and their passages."""

    name: str
    documents: list[Document]  # itself, or one for each record
    passages: list[Passage]
    format: str = "text"


@dataclass
class FileSet:
    """All the files that a command was given, with what could not be read."""

    files: list[ReadFile] = field(default_factory=list)
    left: dict[str, Counter[str]] = field(default_factory=dict)  # each folder's other files
    errors: list[str] = field(default_factory=list)  # of the files that could not be read
    paths: list[Path] = field(default_factory=list)  # of the folders' documents, read or not

    @property
    def passages(self) -> list[Passage]:
        return [passage for file in self.files for passage in file.passages]

    @property
    def passages_with_files(self) -> list[tuple[ReadFile, Passage]]:
        return [(file, passage) for file in self.files for passage in file.passages]

    def add(self, source: Source) -> None:
        """Add a file, or a folder's documents. In a folder, a bad file does not stop the rest."""
        if source.format != "folder":
            self.files.append(read_file(source))
            return
        listing = list_folder(source.path)
        self.left[source.name] = listing.left
        self.errors += listing.errors
        self.paths += listing.documents
        for path in listing.documents:
            name = path.relative_to(source.path).as_posix()
            try:
                file = read_file(Source(path, str(path), source.reading))
            except SeamlineError as error:
                self.errors.append(str(error))
                continue
            passages = [replace(passage, id=f"{name}#{passage.id}") for passage in file.passages]
            self.files.append(replace(file, passages=passages))


def read_file(source: Source) -> ReadFile:
    """Return a file's passages: one for each paragraph of a document, or one for each record."""
    if source.is_a_document:
        document = source.document
        passages = [
            within_limits(Passage(number, document, [block], source.name))
            for number, block in enumerate(document.prose)
        ]
        return ReadFile(source.name, [document], passages, source.format)
    passages = []
    for index, record in enumerate(read_records(source.path, source.reading)):
        try:
            if record.fault:
                raise SeamlineError(record.fault)
            passage = passage_of(id_of(record.fields, index), record.fields, source.reading)
        except SeamlineError as error:
            raise record.error(str(error)) from None
        passages.append(replace(passage, file=source.name, line=record.line))
    documents = [passage.document for passage in passages]
    return ReadFile(source.name, documents, passages, source.format)


def passage_of(key: str | int, fields: Fields, reading: Reading) -> Passage:
    """Return the passage that a record's `sentences` or `text` make."""
    document: Document
    if "sentences" in fields:
        sentences = numbered_texts(fields["sentences"], "sentence")
        if not sentences:
            raise SeamlineError("there are no sentences")
        document = SentenceList(sentences)
    else:
        text = text_of(fields.get("text"), "the text")
        format = format_by_opening(text) if reading.format == "auto" else reading.format
        document = text_document(text, format, reading.layout)
    return within_limits(Passage(key, document, document.prose))


def within_limits(passage: Passage) -> Passage:
    """Return the passage, or raise an error if one of its paragraphs is too long."""
    for block in passage.paragraphs:
        passage.document.check_limits(block)
    return passage


def whole_sentences(document: Document, block: Block) -> list[Sentence]:
    """Return a paragraph's sentences, without its label or one that runs into another block."""
    return sentences_at(block, document.whole_sentences(block))


def sentences_at(block: Block, spans: list[Span]) -> list[Sentence]:
    """Return the sentence at each span of a block, as it is shown and as a model reads it."""
    return [
        Sentence(span, unwrapped(block.shown(span)).strip(), plain_text(block.read(span)))
        for span in spans
    ]


def kind_of_paragraph(document: Document, block: Block) -> Kind:
    """Return whether a paragraph's sentences show it to be prose, a list or a fragment.

    This is needed because nothing marks a list or verse in plain text.
    """
    texts = [block.read(span) for span in document.whole_sentences(block)]
    if are_listed(texts):
        return Kind.LIST
    with_a_stop = [text for text in texts if has_stop_or_note(text)]
    if len(with_a_stop) > len(texts) / 2 or "".join(texts).islower():
        return Kind.PROSE
    return Kind.FRAGMENT
