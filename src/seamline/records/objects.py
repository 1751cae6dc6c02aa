"""JSON Lines, JSON and Parquet: records whose fields have names."""

import json
from collections.abc import Iterator
from pathlib import Path

from seamline.errors import InputError, SeamlineError
from seamline.records.benchmarks import from_rebart, read_sind
from seamline.records.columns import fields_of, find_columns
from seamline.records.json_stream import DECODER, JsonStream, check_depth
from seamline.records.lines import read_lines
from seamline.records.record import Record
from seamline.records.settings import Reading


def read_jsonl(path: Path, reading: Reading) -> Iterator[Record]:
    for number, line in enumerate(read_lines(path, reading.encoding), 1):
        if line.strip():
            try:
                check_depth(line)
                yield record_of(path, number, DECODER.decode(line), line, reading)
            except json.JSONDecodeError as error:
                yield Record(
                    path, number, raw=line, fault=f"not one JSON object a line: {error.msg}"
                )
            except ValueError as error:
                yield Record(path, number, raw=line, fault=str(error))


def read_json(path: Path, reading: Reading) -> Iterator[Record]:
    """A streamed array of records; or objects, each a record or around a list of them."""
    sentences = read_sind(path, reading.encoding)
    if first := next(sentences, None):
        yield first
        yield from sentences
        return
    stream = JsonStream(path, reading.encoding)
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
        if not reading.columns.named().keys() & {"text", "sentences"}:
            value = from_rebart(value)
        names = [name for name in value if value[name] is not None]
        return Record(
            path, line, fields_of(value, find_columns(names, reading.columns)), raw, unit=unit
        )
    except SeamlineError as error:
        return Record(path, line, raw=raw, fault=str(error), unit=unit)
