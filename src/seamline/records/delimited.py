"""CSV and TSV, as spreadsheets save them."""

import ast
import json
import re
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from seamline.errors import InputError, SeamlineError, note_once, warn_once
from seamline.records.columns import Found, fields_of, find_columns, is_known, plain_name
from seamline.records.lines import read_lines
from seamline.records.record import Record
from seamline.records.rows import Row, read_rows
from seamline.records.settings import Columns, Reading
from seamline.records.table_layout import ID, find_table, is_one_phrase
from seamline.text.layout import has_stop


def read_delimited(path: Path, reading: Reading) -> Iterator[Record]:
    """Without a header, each column is a sentence. Whatever is passed over on a guess is said."""
    table = find_table(path, reading)
    header, found, has_ids = table.header, None, False
    for title in table.titles:
        if not header and not is_one_phrase(title):
            raise InputError(
                path,
                title.line,
                "the row may be a title or a short document; delete it, or keep it with "
                "`header: false` or --no-header",
            )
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
    elif reading.header is None and _opens_with_ids(table.body):
        has_ids = True
        note_once(f"{path.name} has no header, and its first column is taken as ids")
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
            _check_quoting(row, table.delimiter, header, found)
            key = {"id": row.cells[0]} if has_ids else {}
            fields = _fields(row._replace(cells=row.cells[has_ids:] or [""]), header, found)
            yield Record(path, row.line, key | fields, row.raw)
        except SeamlineError as error:
            yield Record(path, row.line, raw=row.raw, fault=str(error))


def _opens_with_ids(rows: list[Row]) -> bool:
    keys = [row.cells[0] for row in rows]
    are_ids = all(ID.fullmatch(key) for key in keys) and len(set(keys)) == len(keys)
    return are_ids and any(" " in cell for row in rows for cell in row.cells[1:])


def _odd_column(rows: list[Row]) -> int | None:
    """Such as names or titles, in which no cell ends as the others' do."""
    columns = list(zip(*(row.cells for row in rows), strict=False))
    ends = [any(map(has_stop, cells)) for cells in columns]
    for number, cells in enumerate(columns, 1):
        is_a_word = not any(" " in cell for cell in cells)
        if any(ends) and not ends[number - 1] and (len(rows) > 2 or is_a_word):
            return number
    return None


def _check_quoting(row: Row, delimiter: str, header: Row | None, found: Found | None) -> None:
    """A delimiter with a space after it, or between digits, is more likely part of a sentence."""
    if row.fault:
        raise SeamlineError(row.fault)
    sources = [(found or {}).get(field, []) for field in ("text", "sentence", "sentences")]
    prose = {name for own in sources for name in ([own] if isinstance(own, str) else own)}
    is_spaced = bool(header and f"{delimiter} " in header.raw)
    for number, (cell, after) in enumerate(pairwise(row.cells if delimiter in ",;" else [])):
        is_prose = not header or not prose.isdisjoint(header.cells[number : number + 1])
        ends = has_stop(cell) and (cell.islower() or not after[:1].islower())
        goes_on = " " in cell and after[:1].islower()
        goes_on |= is_prose and (not is_spaced or has_stop(after)) and bool(cell)
        is_a_number = (
            is_prose and re.search(r" \D?\d{1,3}$", cell) and re.match(r"\d{3}\b.*\D", after)
        )
        joined = f"{cell}{delimiter}{'' if is_a_number else ' '}{after}"
        # Nor does a text's last sentence belong in a column for names or dates.
        is_last = (
            bool(header)
            and is_prose
            and prose.isdisjoint(header.cells[number + 1 :][:1] if header else [])
        )
        spills = is_last and has_stop(after) and (not has_stop(cell) or not is_spaced)
        spills = spills and (joined if has_stop(cell) else f"{cell}{delimiter}{after}") in row.raw
        if (spills and " " in after) or (
            not ends and (goes_on or is_a_number) and joined in row.raw
        ):
            raise SeamlineError(
                f"a sentence is cut at the {'comma' if delimiter == ',' else 'semicolon'} after "
                f"{cell[-20:]!r}, it seems; put the text in quotes"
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
    for name in ("sentences", "segments", "answer", "candidates"):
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
