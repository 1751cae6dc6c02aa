"""Documents, puzzles and answers, and the files that hold them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa

from seamline.runtime.versioned_parquet import ParquetFormat

_TEXTS = pa.list_(pa.string())
_IDENTITY = [("id", pa.string()), ("group", pa.string()), ("split", pa.string())]

DOCUMENTS = ParquetFormat(
    "documents",
    2,
    pa.schema(
        [
            *_IDENTITY,
            ("text", pa.string()),
            ("sentences", _TEXTS),
            ("missing", pa.string()),
            ("slot", pa.int32()),
            ("categories", _TEXTS),
            ("genre", pa.string()),
        ]
    ),
)
PUZZLES = ParquetFormat(
    "puzzles", 1, pa.schema([*_IDENTITY, ("parts", _TEXTS), ("missing", pa.string())])
)
# Version 1 of documents and answers has no `genre`, and opens with none.
ANSWERS = ParquetFormat(
    "answers",
    2,
    pa.schema(
        [*_IDENTITY, ("order", pa.list_(pa.int32())), ("slot", pa.int32()), ("genre", pa.string())]
    ),
)


@dataclass(frozen=True)
class Document:
    """Running `text`, or `sentences` in their true order, or a ready-made question.

    A question's `sentences` are its segments, and `missing` belongs at `slot`. Documents of one
    `group` have the same source: they share a split and count as one in an interval.
    """

    id: str
    group: str
    split: str = ""
    text: str | None = None
    sentences: list[str] = field(default_factory=list)
    missing: str | None = None
    slot: int | None = None
    categories: list[str] = field(default_factory=list)
    genre: str | None = None

    @property
    def body(self) -> str:
        """The whole text in its true order."""
        if self.text is not None:
            return self.text
        parts = list(self.sentences)
        if self.missing is not None and self.slot is not None:
            parts.insert(self.slot + 1, self.missing)
        return " ".join(part for part in parts if part)


@dataclass(frozen=True)
class Puzzle:
    """All that a solver may see.

    To order, `parts` are shuffled sentences. To insert, they are segments, perhaps empty at either
    end, and slot k for the `missing` sentence lies between segments k and k + 1.
    """

    id: str
    group: str
    split: str
    parts: list[str]
    missing: str | None = None


@dataclass(frozen=True)
class Answer:
    """`order[k]` is the index of the part that comes k-th; `slot` is where the sentence goes."""

    id: str
    group: str
    split: str
    order: list[int] | None = None
    slot: int | None = None
    genre: str | None = None

    @property
    def value(self) -> Any:
        """The true order, or else the true slot."""
        return self.slot if self.order is None else self.order


def write_documents(path: Path, documents: Iterable[Document]) -> None:
    DOCUMENTS.write_rows(path, map(vars, documents))


def read_documents(path: Path) -> Iterator[Document]:
    return (Document(**row) for row in DOCUMENTS.read_rows(path))


def stream_puzzles(path: Path) -> Iterator[Puzzle]:
    return (Puzzle(**row) for row in PUZZLES.read_rows(path))


def read_puzzles(path: Path) -> list[Puzzle]:
    return list(stream_puzzles(path))


def read_answers(path: Path, splits: Iterable[str]) -> list[Answer]:
    """Return the answers of the named splits, so that a caller holds no others."""
    wanted = set(splits)
    return [Answer(**row) for row in ANSWERS.read_rows(path) if row["split"] in wanted]
