"""Choosing the reader for a file, and walking a folder."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from seamline.documents.formats import (
    SUFFIXES,
    UNREAD,
    format_by_opening,
    format_by_suffix,
    suffix_of,
    unread_format,
)
from seamline.errors import SeamlineError, warn_once
from seamline.inputs.document_records import read_blocks, read_paragraphs
from seamline.inputs.key_counting import with_key_counting
from seamline.records import delimited, objects, plain
from seamline.records.lines import read_lines
from seamline.records.record import Record
from seamline.records.sentence_rows import gathered
from seamline.records.settings import Reading
from seamline.records.table_layout import find_table, is_plainly_a_table
from seamline.runtime.paths import visible_files
from seamline.text.layout import has_stop
from seamline.text.marks import MARK

Reader = Callable[[Path, Reading], Iterator[Record]]

READERS: dict[str, Reader] = {
    "text": plain.read_text,
    **{name: partial(read_blocks, name) for name in SUFFIXES if name != "text"},
    "csv": delimited.read_delimited,
    "json": objects.read_json,
    "jsonl": objects.read_jsonl,
    "parquet": objects.read_parquet,
    "eos_lines": plain.read_eos_lines,
    "toefl": plain.read_toefl,
    "story_tsv": delimited.read_delimited,
    "abstracts_jsonl": objects.read_jsonl,
}
_BY_SUFFIX = {
    ".csv": "csv",
    ".tsv": "csv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
}
_IN_A_FOLDER = {*SUFFIXES["text"], ".json", *_BY_SUFFIX}
_UNREAD_OPENINGS = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf"}
_JSON = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[{"]|\[\s*(?:["\[\]{\d]|$)|\]\s*$|$))')
_ARRAY = re.compile(r"\s*\[\s*(?:\{|$)")
_SAMPLED_LINES = 40  # that are read, after the first two, to tell a text's format


def read_records(path: Path, reading: Reading, as_a_corpus: bool = True) -> Iterator[Record]:
    """Yield the records of a file or a folder.

    In a folder, the records of a text file are named after that file and form one group. In a
    corpus only a blank line separates the documents of plain text. Elsewhere they are its
    paragraphs, however those are laid out.
    """
    readers = READERS if as_a_corpus else READERS | {"text": read_paragraphs}
    if not path.is_dir():
        yield from _read(readers, path, format_of(path, reading), reading)
        return
    for file in record_files(path, reading):
        name = file.relative_to(path).as_posix().encode(errors="replace").decode()
        format = format_of(file, reading)
        for index, record in enumerate(_read(readers, file, format, reading)):
            if format == "text":
                record_id = f"{name}#{index + 1}" if index else name
                record = replace(record, fields={"id": record_id, "group": name} | record.fields)
            yield record


def record_files(folder: Path, reading: Reading) -> list[Path]:
    """Return the folder's files that can hold records, and warn of each other one."""
    files = []
    for file in visible_files(folder):
        if reading.format == "auto" and suffix_of(file) not in _IN_A_FOLDER:
            warn_once(f"{file} is passed over, as its name shows no format of records")
        else:
            files.append(file)
    return files


def _read(
    readers: dict[str, Reader], path: Path, format: str, reading: Reading
) -> Iterator[Record]:
    """Yield one file's records, with rows of single sentences gathered into documents."""

    def read() -> Iterator[Record]:
        records = readers[format](path, reading)
        return gathered(records) if format in ("csv", "json", "jsonl", "parquet") else records

    return with_key_counting(read, reading)


def format_of(path: Path, reading: Reading) -> str:
    """Return the format that the user names, or else that the suffix or the content shows."""
    if reading.format != "auto":
        return reading.format
    suffix = suffix_of(path)
    if suffix in UNREAD:
        raise unread_format(path, suffix)
    named = _BY_SUFFIX.get(suffix) or format_by_suffix(path)
    if named and named not in ("text", "jsonl"):  # files with those suffixes may hold anything
        return named
    return _binary_format(path) or _text_format(path, reading)


def _binary_format(path: Path) -> str | None:
    """Return "docx" or "parquet" if the first bytes show it. Refuse a format that is not read."""
    try:
        with path.open("rb") as file:
            opening = file.read(2**14)
    except OSError as error:
        raise SeamlineError(f"cannot read {path}: {error.strerror}") from None
    for signature, suffix in _UNREAD_OPENINGS.items():
        if opening.startswith(signature):
            raise unread_format(path, suffix)
    if opening.startswith(b"PK\x03\x04") and b"opendocument.text" in opening[:100]:
        raise unread_format(path, ".odt")
    if opening.startswith(b"PK\x03\x04") and b"word/" in opening:
        return "docx"
    return "parquet" if opening.startswith(b"PAR1\x15") else None


def _text_format(path: Path, reading: Reading) -> str:
    """Return the format that the first lines of a text file show."""
    lines = (line for line in read_lines(path, reading.encoding, whole=False) if line.strip())
    first_lines = list(islice(lines, 2))
    json_format = _json_format(first_lines, suffix_of(path))
    if json_format:
        return json_format

    sample = first_lines + [line[:10_000] for line in islice(lines, _SAMPLED_LINES)]
    declared = format_by_opening("".join(sample))
    if declared != "text":
        return declared
    if _is_toefl(sample):
        return "toefl"
    lines_with_eos = [line for line in sample if plain.EOS.search(line)]
    if len(lines_with_eos) > len(sample) / 4:
        return "eos_lines"
    if reading.delimiter or reading.columns.named():
        return "csv"
    return "csv" if is_plainly_a_table(find_table(path, reading), reading) else "text"


def _json_format(first_lines: list[str], suffix: str) -> str | None:
    """Return "json" or "jsonl" if the file's suffix or its first two lines show either."""
    opens_an_array = bool(first_lines and _ARRAY.match(first_lines[0]))
    if _BY_SUFFIX.get(suffix) == "jsonl" and not opens_an_array:
        return "jsonl"
    if first_lines and (suffix == ".json" or _JSON.match(first_lines[0])):
        has_a_value_a_line = len(first_lines) > 1 and _is_json(first_lines[0])
        return "jsonl" if has_a_value_a_line else "json"
    return None


def _is_toefl(lines: list[str]) -> bool:
    """Return whether the lines have "Context:" and "Question:" fields that are a real question.

    They are if the first fields mark slots, or if no more than a title comes before them.
    """
    fields = [plain.FIELD.match(line) for line in lines]
    labels = {field[1].lower() for field in fields if field}
    if "context" not in labels or "question" not in labels:
        return False
    first = next(index for index, field in enumerate(fields) if field)
    if MARK.search("".join(lines[first : first + 3])):
        return True
    return not any(has_stop(line) for line in lines[:first])


def _is_json(line: str) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True
