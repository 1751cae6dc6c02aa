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
_LOOKED_AT = 40  # lines


def read_records(path: Path, reading: Reading, as_a_corpus: bool = True) -> Iterator[Record]:
    """Yield the records of a file or a folder, where a text file's bear its name and are one group.

    In a corpus only a blank line separates the documents of plain text. Elsewhere they are its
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
                identity = {"id": f"{name}#{index + 1}" if index else name, "group": name}
                record = replace(record, fields=identity | record.fields)
            yield record


def record_files(folder: Path, reading: Reading) -> list[Path]:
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
    def read() -> Iterator[Record]:
        records = readers[format](path, reading)
        return gathered(records) if format in ("csv", "json", "jsonl", "parquet") else records

    return with_key_counting(read, reading)


def format_of(path: Path, reading: Reading) -> str:
    """Return the format that the user names, or else the suffix, or else the content."""
    if reading.format != "auto":
        return reading.format
    suffix = suffix_of(path)
    if suffix in UNREAD:
        raise unread_format(path, suffix)
    named = _BY_SUFFIX.get(suffix) or format_by_suffix(path)
    if named not in (None, "text", "jsonl"):
        return str(named)
    return _binary_format(path) or _text_format(path, reading)


def _binary_format(path: Path) -> str | None:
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
    filled = (line for line in read_lines(path, reading.encoding, whole=False) if line.strip())
    start, suffix = list(islice(filled, 2)), suffix_of(path)
    if suffix in _BY_SUFFIX and not (start and _ARRAY.match(start[0])):
        return "jsonl"
    if start and (suffix == ".json" or _JSON.match(start[0])):
        return "jsonl" if len(start) > 1 and _is_whole(start[0]) else "json"
    start += [line[:10_000] for line in islice(filled, _LOOKED_AT)]
    declared = format_by_opening("".join(start))
    if declared != "text":
        return declared
    labels = {field[1].lower() for field in map(plain.FIELD.match, start) if field}
    if labels >= {"context", "question"} and _opens_with_a_question(start):
        return "toefl"
    if 2 * sum(bool(plain.EOS.search(line)) for line in start) > len(start) / 2:
        return "eos_lines"
    if reading.delimiter or reading.columns.named() or _is_a_table(path, reading):
        return "csv"
    return "text"


def _opens_with_a_question(lines: list[str]) -> bool:
    """Its slots are marked, or else only a title precedes it."""
    first = next(index for index, line in enumerate(lines) if plain.FIELD.match(line))
    return bool(MARK.search("".join(lines[first : first + 3]))) or not any(
        map(has_stop, lines[:first])
    )


def _is_a_table(path: Path, reading: Reading) -> bool:
    return is_plainly_a_table(find_table(path, reading), reading)


def _is_whole(line: str) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True
