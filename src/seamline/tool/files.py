"""Reading what the command line is given: JSON Lines, plain text, or the TOEFL layout."""

import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

from seamline.corpora.json_records import read_json_records
from seamline.corpora.lines import read_lines
from seamline.corpora.readers import read_toefl_fields
from seamline.errors import InputError, SeamlineError
from seamline.text.layout import Layout, sentences_of
from seamline.text.limits import DOCUMENT_CHARACTERS
from seamline.tool.requests import ToInsert, ToOrder, several, text_of, to_insert, to_order

Format = Literal["auto", "jsonl", "text", "toefl"]
Request = TypeVar("Request")
Record = dict[str, Any]

_JSON = re.compile(r'\s*(?:\{|\[\s*(?:[{"\[]|$))')
_TOEFL = re.compile(r"\s*context\s*[:\uff1a]", re.IGNORECASE)
_TABLES = (".csv", ".tsv", ".parquet", ".xlsx", ".docx", ".pdf")


@dataclass(frozen=True)
class Source:
    """Can be read again and again: first to check all of it, and then to answer."""

    path: Path
    format: Format = "auto"
    layout: Layout = "auto"
    encoding: str | None = None

    def to_order(self) -> Iterator[ToOrder]:
        def checked(key: str | int, record: Record) -> ToOrder:
            name, value = _one_of(record, "sentences", "text")
            document = several(value) if name == "sentences" else text_of(value, "`text`")
            return to_order(key, document, self.layout, record.get("answer"))

        return self._each(checked)

    def to_insert(self, sentence: str | None, marks: str) -> Iterator[ToInsert]:
        def checked(key: str | int, record: Record) -> ToInsert:
            name, value = _one_of(record, "segments", "context", "text")
            paragraph = several(value) if name == "segments" else text_of(value, f"`{name}`")
            if (sentence is None) == (record.get("sentence") is None):
                raise SeamlineError(
                    "give the sentence to insert once: with --sentence, or in the record"
                )
            missing = record["sentence"] if sentence is None else sentence
            return to_insert(key, paragraph, missing, marks, self.layout, record.get("answer"))

        return self._each(checked)

    def to_split(self) -> Iterator[tuple[str | int, list[str]]]:
        return self._each(
            lambda key, record: (
                key,
                sentences_of(text_of(record.get("text"), "`text`", may_be_empty=True), self.layout),
            )
        )

    def _each(self, checked: Callable[[str | int, Record], Request]) -> Iterator[Request]:
        for index, (line, record) in enumerate(self._records()):
            try:
                key = index if record.get("id") is None else record["id"]
                yield checked(
                    key if type(key) is int else text_of(key, "`id`", may_be_empty=True), record
                )
            except SeamlineError as error:
                raise InputError(self.path, line, str(error)) from None

    def _records(self) -> Iterator[tuple[int, Record]]:
        kind = self._guess() if self.format == "auto" else self.format
        if kind == "jsonl":
            return read_json_records(self.path, self.encoding)
        if kind == "toefl":
            keys, found = (
                ("context", "sentence", "answer"),
                read_toefl_fields(self.path, self.encoding),
            )
            return ((line, dict(zip(keys, fields, strict=True))) for line, fields in found)
        return self._paragraphs()

    def _guess(self) -> Format:
        suffix = Path(self.path.name.lower().removesuffix(".gz")).suffix
        if suffix in _TABLES:
            raise SeamlineError(
                f"{self.path}: {suffix} files are not read; save it as JSON Lines or plain text"
            )
        filled = (line for line in read_lines(self.path, self.encoding) if line.strip())
        start = [line for _, line in zip(range(40), filled, strict=False)]
        if suffix in (".jsonl", ".json", ".ndjson") or _JSON.match("".join(start[:1]) or "x"):
            return "jsonl"
        is_asked = any(line.lstrip().lower().startswith("question") for line in start)
        return "toefl" if is_asked and any(map(_TOEFL.match, start)) else "text"

    def _paragraphs(self) -> Iterator[tuple[int, Record]]:
        lines: list[str] = []
        start = size = 0
        for number, line in enumerate(read_lines(self.path, self.encoding), 1):
            if line.strip():
                start, size = (start, size + len(line)) if lines else (number, len(line))
                lines.append(line)
            if lines and (not line.strip() or size > DOCUMENT_CHARACTERS):  # which is then refused
                yield start, {"text": "".join(lines)}
                lines = []
        if lines:
            yield start, {"text": "".join(lines)}


@contextmanager
def readable_twice(file: str) -> Iterator[Path]:
    """Standard input and pipes go through a temporary file, which errors do not name."""
    path = Path(file)
    if file != "-" and (path.is_file() or path.is_dir() or not path.exists()):
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        with (
            copy.open("wb") as target,
            sys.stdin.buffer if file == "-" else path.open("rb") as source,
        ):
            shutil.copyfileobj(source, target)
        try:
            yield copy
        except SeamlineError as error:
            name = "standard input" if file == "-" else file
            raise SeamlineError(str(error).replace(str(copy), name)) from None


def _one_of(record: Record, *names: str) -> tuple[str, object]:
    given = [name for name in names if record.get(name) is not None]
    if not given:
        raise SeamlineError(f"the record needs `{names[0]}` or `{names[1]}`")
    if given[:2] == list(names[:2]):
        raise SeamlineError(f"the record has both `{names[0]}` and `{names[1]}`; keep one")
    return given[0], record[given[0]]
