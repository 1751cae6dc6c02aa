"""Whole documents as lists of blocks, and the file that holds them."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from seamline.runtime.versioned import Row
from seamline.runtime.versioned_parquet import ParquetFormat

LOST = "\ufffd"  # stands in a block's text for what plain text cannot carry

_BLOCK = pa.struct([("kind", pa.string()), ("text", pa.string())])
WHOLE_DOCUMENTS = ParquetFormat(
    "whole documents",
    1,
    pa.schema([("id", pa.string()), ("genre", pa.string()), ("blocks", pa.list_(_BLOCK))]),
)


class Kind(StrEnum):
    """What a block is. Two blocks of prose are neighbours only with no other between them."""

    PROSE = "prose"
    HEADING = "heading"
    DIVIDER = "divider"  # a rule, or the edge of a section or a box; it has no text
    OTHER = "other"  # a list, table, figure, formula, quotation, exercise or code
    DAMAGED = "damaged"  # prose that has lost text, holds markup or points at a figure
    REPEAT = "repeat"  # prose that the corpus has elsewhere, or a filled-in template
    WITHHELD = "withheld"  # prose that the list of withheld paragraphs names


class Block(NamedTuple):
    kind: Kind
    text: str = ""


class WholeDocument(NamedTuple):
    id: str  # the `document` of its paragraphs, which decides its side of the split
    genre: str
    blocks: list[Block]


def write_whole_documents(path: Path, documents: Iterable[WholeDocument]) -> None:
    WHOLE_DOCUMENTS.write_rows(path, map(_row_of, documents))


def read_whole_documents(path: Path) -> Iterator[WholeDocument]:
    for row in WHOLE_DOCUMENTS.read_rows(path):
        blocks = [Block(Kind(block["kind"]), block["text"]) for block in row["blocks"]]
        yield WholeDocument(row["id"], row["genre"], blocks)


def _row_of(document: WholeDocument) -> Row:
    blocks = [{"kind": block.kind.value, "text": block.text} for block in document.blocks]
    return {"id": document.id, "genre": document.genre, "blocks": blocks}
