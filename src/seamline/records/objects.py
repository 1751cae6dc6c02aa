"""JSON Lines, JSON and Parquet: records whose fields have names."""

import json
from collections.abc import Iterator
from pathlib import Path

from seamline.errors import InputError, SeamlineError
from seamline.records.benchmarks import from_rebart, read_sind
from seamline.records.columns import column_names, fields_of, find_columns
from seamline.records.json_stream import DECODER, JsonStream, check_depth
from seamline.records.lines import read_lines
from seamline.records.record import Record
from seamline.records.settings import Reading


def read_jsonl(path: Path, reading: Reading) -> Iterator[Record]:
    """Yield a record for each line that is not blank."""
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
    """Yield the records of a JSON file.

    It is a SIND file, an array of records, or objects that each are a record or wrap several.
    """
    sind_sentences = read_sind(path, reading.encoding)
    first = next(sind_sentences, None)
    if first:
        yield first
        yield from sind_sentences
        return

    stream = JsonStream(path, reading.encoding)
    if stream.skip("["):
        for line, value in stream.items():
            yield record_of(path, line, value, value, reading)
        if stream.has_more():
            raise InputError(
                path,
                stream.line,
                "there is more after the JSON array; for one record a line, set `format` to jsonl",
            )
        return
    while stream.has_more():
        line, value = stream.value()
        yield from _records_in(path, line, value, reading)
        stream.skip(",")


def _records_in(path: Path, line: int, value: object, reading: Reading) -> Iterator[Record]:
    """Yield the records of the one list that an object wraps, or else the value as a record."""
    record = record_of(path, line, value, value, reading)
    members = value.values() if isinstance(value, dict) else []
    lists = [member for member in members if _is_a_list_of_objects(member)]
    wraps_records = len(lists) == 1 and not record_of(path, line, lists[0][0], None, reading).fault
    if not wraps_records:
        yield record
        return
    if not record.fault:
        raise InputError(
            path, line, "the object has text of its own, and a list of records; keep one"
        )
    for number, item in enumerate(lists[0], 1):
        yield record_of(path, number, item, item, reading, "record")


def _is_a_list_of_objects(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def read_parquet(path: Path, reading: Reading) -> Iterator[Record]:
    """Yield a record for each row that is not empty, reading only the columns in use."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path) as file:
            field_columns = find_columns(file.schema_arrow.names, reading.columns)
            batches = file.iter_batches(64, columns=column_names(field_columns))
            rows = (row for batch in batches for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                if any(value is not None for value in row.values()):
                    yield Record(path, number, fields_of(row, field_columns), row, unit="row")
    except (pa.ArrowException, OSError, UnicodeError, SeamlineError) as error:
        raise SeamlineError(f"cannot read {path}: {error}") from None


def record_of(
    path: Path, line: int, value: object, raw: object, reading: Reading, unit: str = "line"
) -> Record:
    """Return a decoded JSON value as a record, which has a fault if it cannot be one.

    `raw` is what the file held, and `unit` is what `line` counts, both for reporting a fault.
    """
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
        fields = fields_of(value, find_columns(names, reading.columns))
        return Record(path, line, fields, raw, unit=unit)
    except SeamlineError as error:
        return Record(path, line, raw=raw, fault=str(error), unit=unit)
