"""CSV and TSV, as spreadsheets save them."""

import ast
import csv
import json
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from seamline.config.schema import Columns, Reading
from seamline.corpora.formats.columns import Found, fields_of, find_columns, is_known, plain_name
from seamline.corpora.formats.lines import read_lines
from seamline.corpora.formats.record import Record
from seamline.errors import InputError, SeamlineError
from seamline.text.limits import LINE_CHARACTERS

SAMPLE_ROWS = 30  # that are looked at to find the delimiter and the header
SENTENCE = re.compile(r"""(?:[.!?…\u3002\uff01\uff0e\uff1f]["'”’)\]]*)$|\S\s+\S+\s+\S+\s+\S""")


class Row(NamedTuple):
    line: int
    cells: list[str]  # without the empty ones at its end
    raw: str
    fault: str | None = None


class Table(NamedTuple):
    delimiter: str
    sample: list[Row]
    header: Row | None
    fit: tuple[float, ...]  # how well the delimiter explains the sample


def read_delimited(path: Path, reading: Reading) -> Iterator[Record]:
    """With a header, rows above it are a title. Without one, each column is a sentence."""
    table = best_table(path, reading)
    if not table.sample:
        return
    header = table.header or _unknown_header(table, reading)
    try:
        found = header and _columns(header, reading.columns)
    except SeamlineError as error:
        raise InputError(path, (header or table.sample[0]).line, str(error)) from None
    titles = (
        header.line
        if header
        else next(r.line - 1 for r in table.sample if len(r.cells) == _width(table.sample))
    )
    for row in _rows(read_lines(path, reading.encoding), table.delimiter):
        if row.line <= titles and (
            header or not SENTENCE.search(row.cells[0]) or row.raw.startswith("#")
        ):
            continue
        if header and list(map(plain_name, row.cells)) == list(map(plain_name, header.cells)):
            continue  # files that were joined
        try:
            yield Record(path, row.line, _fields(row, header, found), row.raw)
        except SeamlineError as error:
            yield Record(path, row.line, raw=row.raw, fault=str(error))


def best_table(path: Path, reading: Reading) -> Table:
    tables = []
    for delimiter in reading.delimiter or "\t,;|":
        sample = list(islice(_rows(read_lines(path, reading.encoding), delimiter), SAMPLE_ROWS))
        known = [sum(is_known(cell, reading.columns) for cell in row.cells) for row in sample]
        # A title may be a column's name too, but has no others beside it.
        scores = [(count, len(row.cells)) for count, row in zip(known, sample, strict=True)]
        at = scores.index(max(scores)) if any(known) and reading.header is not False else None
        if at and sum(len(row.cells) >= max(2, scores[at][1]) for row in sample[:at]) > 2:
            at = None  # a word in the data
        body, width = (sample, _width(sample)) if at is None else (sample[at + 1 :], scores[at][1])
        sound = [row for row in body if not row.fault and len(row.cells) <= width]
        cells = [cell for row in sound for cell in row.cells]
        fit = (
            0 if at is None else known[at],
            2 * len(sound) >= len(body),
            width > 1 and (at is not None or _is_even(sample, cells, delimiter)),
            len(sound) / max(1, len(body)),
            -sum(cell.count('"') for cell in cells),
        )
        tables.append(Table(delimiter, sample, None if at is None else sample[at], fit))
    return max(tables, key=lambda table: table.fit)


def _is_even(sample: list[Row], cells: list[str], delimiter: str) -> bool:
    """Whether these are columns, and not a sentence cut at its commas."""
    first = sample[0].cells
    is_header = len(first) == _width(sample) and not any(map(SENTENCE.search, first))
    is_spaced = all(
        f"{delimiter} " in row.raw and not row.cells[0].endswith(tuple('.!?"'))
        for row in sample
        if len(row.cells) > 1
    )
    return delimiter == "\t" or is_header or (bool(cells) and not is_spaced)


def _width(sample: list[Row]) -> int:
    return max((len(row.cells) for row in sample), default=0)


def _unknown_header(table: Table, reading: Reading) -> Row | None:
    """The first full row, unless it is all sentences."""
    first = next(row for row in table.sample if len(row.cells) == _width(table.sample))
    is_data = reading.header is False or (
        reading.header is None and all(map(SENTENCE.search, first.cells))
    )
    return None if is_data and not reading.columns.named() else first


def _columns(header: Row, columns: Columns) -> Found:
    if len(header.cells) == 1 and not columns.named() and not is_known(header.cells[0], columns):
        return {"text": header.cells[0]}
    try:
        return find_columns(header.cells, columns)
    except SeamlineError as error:
        raise SeamlineError(f"{error}. If this row is no header, set `header` to false") from None


def _fields(row: Row, header: Row | None, found: Found | None) -> dict[str, Any]:
    if row.fault:
        raise SeamlineError(row.fault)
    if not header or not found:
        return {"sentences": row.cells} if len(row.cells) > 1 else {"text": row.cells[0]}
    if len(row.cells) > len(header.cells):
        raise SeamlineError(
            f"the row has {len(row.cells)} cells, but the header {len(header.cells)}; put text "
            "that holds the delimiter in quotes, or set `delimiter`"
        )
    fields = fields_of(dict(zip(header.cells, row.cells, strict=False)), found)
    for name in ("sentences", "segments", "answer"):
        if isinstance(cell := fields.get(name), str) and re.match(r"""\[\s*(['"]|\d+\s*,)""", cell):
            fields[name] = _list(cell)
    if isinstance(fields.get("sentences"), str):
        fields["text"] = fields.pop("sentences")
    return fields


def _list(cell: str) -> object:
    """As JSON or pandas writes one."""
    for parse in (json.loads, ast.literal_eval):
        try:
            if (
                not re.search(r"""['"]\s+['"]""", cell) or parse is json.loads
            ):  # Python would join those
                return parse(cell)
        except (ValueError, SyntaxError, RecursionError, MemoryError, TypeError):
            continue
    raise SeamlineError("a cell begins like a list, but is none; write it as JSON")


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """After broken quoting, reading goes on from the next line."""
    csv.field_size_limit(LINE_CHARACTERS)
    numbered, again = enumerate(lines, 1), deque[tuple[int, str]]()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while item := again.popleft() if again else next(numbered, None):
            taken.append(item)
            yield item[1]

    while True:
        taken.clear()
        try:
            cells, fault = (
                next(
                    csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True),
                    None,
                ),
                None,
            )
        except csv.Error as error:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            # Many programs write TSV with no quoting at all.
            cells, fault = (
                taken[0][1].split(delimiter),
                None if delimiter == "\t" else f"broken CSV quoting: {error}",
            )
        if cells is None:
            return
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(taken[0][0], cells, "".join(line for _, line in taken), fault)
