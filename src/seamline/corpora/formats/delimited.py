"""CSV and TSV, as spreadsheets save them."""

import ast
import json
import re
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from seamline.config.schema import Columns, Reading
from seamline.corpora.formats.columns import Found, fields_of, find_columns, is_known, plain_name
from seamline.corpora.formats.lines import read_lines
from seamline.corpora.formats.record import Record
from seamline.corpora.formats.rows import Row, read_rows
from seamline.corpora.formats.table_layout import find_table
from seamline.errors import InputError, SeamlineError, warn_once
from seamline.text.layout import has_stop


def read_delimited(path: Path, reading: Reading) -> Iterator[Record]:
    """Without a header, each column is a sentence. Whatever is passed over on a guess is said."""
    table = find_table(path, reading)
    header, found = table.header, None
    for title in table.titles:
        warn_once(
            f"{path.name}, line {title.line}, is passed over as a title; `header: false` keeps it"
        )
    if header:
        try:
            found = _columns(header, reading.columns)
        except SeamlineError as error:
            raise InputError(path, header.line, str(error)) from None
        if not reading.header and not any(is_known(cell, reading.columns) for cell in header.cells):
            warn_once(
                f"{path.name}, line {header.line}, is taken as a header; `header: false` keeps it"
            )
    elif reading.header is None and (column := _odd_column(table.body)):
        raise InputError(
            path,
            table.body[0].line,
            f"there is no header, and column {column} holds no sentences; add a header that names "
            "the columns, or set `header` to false to read it as a sentence",
        )
    names = header and list(map(plain_name, header.cells))
    rows = read_rows(read_lines(path, reading.encoding), table.delimiter)
    for row in islice(rows, len(table.titles) + bool(header), None):
        if names and len(row.cells) == len(names) and list(map(plain_name, row.cells)) == names:
            continue  # files that were joined
        try:
            _check_quoting(row, table.delimiter)
            yield Record(path, row.line, _fields(row, header, found), row.raw)
        except SeamlineError as error:
            yield Record(path, row.line, raw=row.raw, fault=str(error))


def _odd_column(rows: list[Row]) -> int | None:
    """Such as ids or titles, in which no cell ends as the others' do."""
    columns = zip(*(row.cells for row in rows), strict=False)
    ends = [any(map(has_stop, cells)) for cells in columns]
    return ends.index(False) + 1 if len(rows) > 2 and any(ends) and not all(ends) else None


def _check_quoting(row: Row, delimiter: str) -> None:
    if row.fault:
        raise SeamlineError(row.fault)
    for cell, after in pairwise(row.cells if delimiter in ",;" else []):
        goes_on = " " in cell and not has_stop(cell) and after[:1].islower()
        if goes_on and f"{cell}{delimiter} {after}" in row.raw:
            raise SeamlineError(
                f"a sentence is cut at the {delimiter!r} after {cell[-20:]!r}; put it in quotes"
            )


def _columns(header: Row, columns: Columns) -> Found:
    if len(header.cells) == 1 and not columns.named() and not is_known(header.cells[0], columns):
        return {"text": header.cells[0]}
    try:
        return find_columns(header.cells, columns)
    except SeamlineError as error:
        raise SeamlineError(f"{error}. If this row is no header, set `header` to false") from None


def _fields(row: Row, header: Row | None, found: Found | None) -> dict[str, Any]:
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
