"""A document's paragraphs as records, for the commands and corpora that take one at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from seamline.documents.account import in_words, kinds_left
from seamline.documents.blocks import Block, Kind
from seamline.documents.document import Document
from seamline.documents.formats import TooLongError, open_document
from seamline.errors import note_once
from seamline.records.plain import read_text
from seamline.records.record import Record
from seamline.records.settings import Reading
from seamline.text.splitting import BLANK_LINE

# The kinds of block whose text can be cut into sentences.
WORDED = (Kind.PROSE, Kind.FRAGMENT, Kind.HEADING, Kind.LIST, Kind.QUOTATION, Kind.REFERENCE)


def read_blocks(format: str, path: Path, reading: Reading) -> Iterator[Record]:
    """Yield a record for each block of words in a formatted document, and name the others."""
    document = open_document(path, format, reading)
    # LaTeX's lists and quotations are kept as they were typed, commands and all.
    kinds = (Kind.PROSE, Kind.FRAGMENT, Kind.HEADING) if format == "latex" else WORDED
    for block in document.blocks:
        if block.kind in kinds and block.shown().strip():
            yield _record(path, document, block, _fields(document, block))
    left_out = kinds_left(block for block in document.blocks if block.kind not in kinds)
    if left_out:
        note_once(f"{path.name}: left out {in_words(left_out)}")


def _fields(document: Document, block: Block) -> dict[str, Any]:
    """Return a block as a record's fields: the sentences of prose, or the text of any other."""
    if block.kind is not Kind.PROSE:
        return {"text": block.shown()}
    spans = document.sentences(block)
    return {"sentences": [document.sentence_text(block, span) for span in spans]}


def read_paragraphs(path: Path, reading: Reading) -> Iterator[Record]:
    """Yield a record for each paragraph of plain text. A very long file is read as a corpus."""
    try:
        document = open_document(path, "text", reading)
    except TooLongError:
        yield from read_text(path, reading)
        return
    for block in document.blocks:
        if block.kind is not Kind.MARKUP:
            text = document.typed(block.span).replace("\r\n", "\n").replace("\r", "\n")
            if BLANK_LINE.search(text):  # it is double-spaced
                text = block.shown()
            yield _record(path, document, block, {"text": text})


def _record(path: Path, document: Document, block: Block, fields: dict[str, Any]) -> Record:
    """Return a record of the fields that knows the block's line, or in Word its paragraph."""
    number = document.place_of(block.span[0])[0]
    unit = "line" if document.has_lines else "paragraph"
    return Record(path, number, fields, block.shown(), unit=unit)
