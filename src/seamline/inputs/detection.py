"""Choosing the reader for a file, and walking a folder."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from seamline.documents.opening import read_word
from seamline.errors import SeamlineError, warn_once
from seamline.records import delimited, objects, plain
from seamline.records.lines import read_lines
from seamline.records.record import Record
from seamline.records.sentence_rows import gathered
from seamline.records.settings import Reading
from seamline.records.table_layout import find_table, is_plainly_a_table
from seamline.runtime.paths import visible_files
from seamline.text.layout import has_stop
from seamline.text.marks import MARK

READERS: dict[str, Callable[[Path, Reading], Iterator[Record]]] = {
    "text": plain.read_text,
    "markdown": plain.read_text,
    "docx": read_word,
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
    ".docx": "docx",
}
_IN_A_FOLDER = {".txt", ".text", ".json", *_BY_SUFFIX} - {".docx"}
_JSON = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[{"\[]|\]\s*$|$))')
_ARRAY = re.compile(r"\s*\[\s*(?:\{|$)")
_LOOKED_AT = 40  # lines


def read_records(path: Path, reading: Reading) -> Iterator[Record]:
    """Of a file or a folder. There, a text file's documents bear its name and are one group."""
    if not path.is_dir():
        yield from _read(path, format_of(path, reading), reading)
        return
    for file in visible_files(path):
        if reading.format == "auto" and _suffix(file) not in _IN_A_FOLDER:
            warn_once(f"{file} is passed over, as its name shows no known format")
            continue
        name, kind = (
            file.relative_to(path).as_posix().encode(errors="replace").decode(),
            format_of(file, reading),
        )
        for index, record in enumerate(_read(file, kind, reading)):
            own = (
                {"id": f"{name}#{index + 1}" if index else name, "group": name}
                if kind == "text"
                else {}
            )
            yield replace(record, fields=own | record.fields)


def _read(path: Path, kind: str, reading: Reading) -> Iterator[Record]:
    records = READERS[kind](path, reading)
    return gathered(records) if kind in ("csv", "json", "jsonl", "parquet") else records


def format_of(path: Path, reading: Reading) -> str:
    if reading.format != "auto":
        return reading.format
    if _suffix(path) in _BY_SUFFIX and _BY_SUFFIX[_suffix(path)] != "jsonl":
        return _BY_SUFFIX[_suffix(path)]
    try:
        with path.open("rb") as file:
            if (opening := file.read(2**14)).startswith(b"PAR1\x15"):
                return "parquet"
            if opening.startswith(b"PK\x03\x04") and b"word/" in opening:
                return "docx"
    except OSError as error:
        raise SeamlineError(f"cannot read {path}: {error.strerror}") from None
    filled = (line for line in read_lines(path, reading.encoding, whole=False) if line.strip())
    start = list(islice(filled, 2))
    if _BY_SUFFIX.get(_suffix(path)) and not (start and _ARRAY.match(start[0])):
        return "jsonl"
    if start and (_suffix(path) == ".json" or _JSON.match(start[0])):
        return "jsonl" if len(start) > 1 and _is_whole(start[0]) else "json"
    start += [line[:10_000] for line in islice(filled, _LOOKED_AT)]
    labels = {found[1].lower() for found in map(plain.FIELD.match, start) if found}
    if labels >= {"context", "question"} and _opens_with_a_question(start):
        return "toefl"
    if 2 * sum(bool(plain.EOS.search(line)) for line in start) > len(start) / 2:
        return "eos_lines"
    return (
        "csv"
        if reading.delimiter or reading.columns.named() or _is_a_table(path, reading)
        else "text"
    )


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


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix
