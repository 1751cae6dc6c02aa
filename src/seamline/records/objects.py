"""JSON Lines, JSON and Parquet: records whose fields have names."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from seamline.errors import InputError, SeamlineError
from seamline.records.columns import fields_of, find_columns
from seamline.records.lines import read_lines
from seamline.records.record import Record
from seamline.records.settings import Reading
from seamline.text.limits import JSON_DEPTH, LINE_CHARACTERS

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_SPACE = re.compile(r"\s*")
_TOO_DEEP = f"the JSON is nested over {JSON_DEPTH} deep"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("an object has the same key twice")
    return found


# Decimals stay text, or the id 2401.10000 would lose its zeros.
_DECODER = json.JSONDecoder(parse_float=str, object_pairs_hook=_without_repeats)


def read_jsonl(path: Path, reading: Reading) -> Iterator[Record]:
    for number, line in enumerate(read_lines(path, reading.encoding), 1):
        if line.strip():
            try:
                _check_depth(line)
                yield record_of(path, number, _DECODER.decode(line), line, reading)
            except json.JSONDecodeError as error:
                yield Record(
                    path, number, raw=line, fault=f"not one JSON object a line: {error.msg}"
                )
            except ValueError as error:
                yield Record(path, number, raw=line, fault=str(error))


def read_json(path: Path, reading: Reading) -> Iterator[Record]:
    """A streamed array of records; or objects, each a record or around a list of them."""
    stream = _Stream(path, reading.encoding)
    in_array = stream.skip("[")
    while not (in_array and stream.skip("]")) and (in_array or stream.has_more()):
        line, value = stream.value()
        lists = (
            [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
            if isinstance(value, dict)
            else []
        )
        record = record_of(path, line, value, value, reading)
        holds_records = (
            len(lists) == 1
            and not in_array
            and not record_of(path, line, lists[0][0], None, reading).fault
        )
        if holds_records and not record.fault:
            raise InputError(
                path, line, "the object has text of its own, and a list of records; keep one"
            )
        if holds_records:
            yield from (
                record_of(path, n, each, each, reading, "record")
                for n, each in enumerate(lists[0], 1)
            )
        else:
            yield record
        stream.skip(",")
    if stream.has_more():
        raise InputError(
            path,
            stream.line,
            "there is more after the JSON array; for one record a line, set `format` to jsonl",
        )


def read_parquet(path: Path, reading: Reading) -> Iterator[Record]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path) as file:
            found = find_columns(file.schema_arrow.names, reading.columns)
            names = [n for own in found.values() for n in ([own] if isinstance(own, str) else own)]
            rows = (
                row for batch in file.iter_batches(64, columns=names) for row in batch.to_pylist()
            )
            for number, row in enumerate(rows, 1):
                if any(value is not None for value in row.values()):
                    yield Record(path, number, fields_of(row, found), row, unit="row")
    except (pa.ArrowException, OSError, UnicodeError, SeamlineError) as error:
        raise SeamlineError(f"cannot read {path}: {error}") from None


def record_of(
    path: Path, line: int, value: object, raw: object, reading: Reading, unit: str = "line"
) -> Record:
    try:
        if isinstance(value, list):
            return Record(path, line, {"sentences": value}, raw, unit=unit)
        if not isinstance(value, dict):
            raise SeamlineError(
                'expected a JSON object, such as {"sentences": [...]} or {"text": "..."}'
            )
        names = [name for name in value if value[name] is not None]
        return Record(
            path, line, fields_of(value, find_columns(names, reading.columns)), raw, unit=unit
        )
    except SeamlineError as error:
        return Record(path, line, raw=raw, fault=str(error), unit=unit)


def _check_depth(text: str) -> None:
    if text.count("[") + text.count("{") > JSON_DEPTH:
        steps = (1 if c in "[{" else -1 for c in _STRING.sub("", text) if c in "[]{}")
        if any(depth > JSON_DEPTH for depth in accumulate(steps)):
            raise ValueError(_TOO_DEEP)


class _Stream:
    """JSON values from a file of any size, of which about one record's limit is held."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        self.path, self.pieces = path, read_lines(path, encoding, whole=False)
        self.text, self.at, self.line = "", 0, 1

    def has_more(self) -> bool:
        while True:
            if len(self.text) - self.at <= LINE_CHARACTERS:
                self._read()
            space = _SPACE.match(self.text, self.at)
            if not space or space.end() == self.at:
                return self.at < len(self.text)
            self._advance(space.end())

    def skip(self, symbol: str) -> bool:
        is_next = self.has_more() and self.text[self.at] == symbol
        self.at += is_next
        return is_next

    def value(self) -> tuple[int, object]:
        self.has_more()
        line = self.line
        try:
            value, end = _DECODER.raw_decode(self.text, self.at)
            _check_depth(self.text[self.at : end])
        except json.JSONDecodeError as error:
            may_be_cut = len(self.text) - self.at > LINE_CHARACTERS
            hint = f" (a record may have {LINE_CHARACTERS:,} characters)" * may_be_cut
            hint += "; save the records as a bare array, or one a line" * may_be_cut
            line += self.text.count("\n", self.at, error.pos)
            raise InputError(self.path, line, f"broken JSON: {error.msg}{hint}") from None
        except (ValueError, RecursionError) as error:
            raise InputError(
                self.path, line, str(error) if isinstance(error, ValueError) else _TOO_DEEP
            ) from None
        self._advance(end)
        return line, value

    def _advance(self, to: int) -> None:
        self.line += self.text.count("\n", self.at, to)
        self.at = to

    def _read(self) -> None:
        pieces, size = [], 0
        while size < 2 * LINE_CHARACTERS and (piece := next(self.pieces, None)) is not None:
            pieces.append(piece)
            size += len(piece)
        if pieces:
            self.text, self.at = self.text[self.at :] + "".join(pieces), 0
