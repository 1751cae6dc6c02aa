"""CSV and TSV, as spreadsheets save them."""

import ast
import json
import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from seamline.errors import InputError, SeamlineError, note_once, warn_once
from seamline.records.columns import (
    FieldColumns,
    column_names,
    fields_of,
    find_columns,
    is_known,
    plain_name,
)
from seamline.records.lines import read_lines
from seamline.records.record import Record
from seamline.records.rows import Row, read_rows
from seamline.records.settings import Reading
from seamline.records.table_layout import ID, Table, find_table, is_one_phrase
from seamline.text.layout import has_stop

_PROSE_FIELDS = ("text", "sentence", "sentences")
_LIST_OPENING = re.compile(r"""\[\s*(['"]|\d+\s*,)""")


def read_delimited(path: Path, reading: Reading) -> Iterator[Record]:
    """Yield a record for each row of a table. Without a header, each column is a sentence."""
    table = find_table(path, reading)
    header = table.header
    _report_titles(path, table)
    field_columns = _read_header(path, header, reading) if header else {}
    has_ids = False
    if not header and reading.header is None:
        has_ids = _opens_with_ids(table.body)
        if has_ids:
            note_once(f"{path.name} has no header, and its first column is taken as ids")
        else:
            _check_all_columns_are_sentences(path, table.body)

    rows = read_rows(read_lines(path, reading.encoding), table.delimiter)
    rows_above_body = len(table.titles) + (1 if header else 0)
    for row in islice(rows, rows_above_body, None):
        if header and _repeats_header(row, header):
            continue  # files that were joined
        try:
            _check_quoting(row, table.delimiter, header, field_columns)
            if header:
                fields = _fields_by_header(row, header, field_columns)
            elif has_ids:
                fields = {"id": row.cells[0]} | _fields_without_header(row.cells[1:] or [""])
            else:
                fields = _fields_without_header(row.cells)
            yield Record(path, row.line, fields, row.raw)
        except SeamlineError as error:
            yield Record(path, row.line, raw=row.raw, fault=str(error))


def _report_titles(path: Path, table: Table) -> None:
    """Warn of each row that is passed over as a title, and refuse one that may be a document."""
    for title in table.titles:
        if not table.header and not is_one_phrase(title):
            raise InputError(
                path,
                title.line,
                "the row may be a title or a short document; delete it, or keep it with "
                "`header: false` or --no-header",
            )
        warn_once(
            f"{path.name}, line {title.line}, is passed over as a title; `header: false` keeps it"
        )


def _read_header(path: Path, header: Row, reading: Reading) -> FieldColumns:
    """Return each field's column, with a warning if it is only a guess that this is a header."""
    has_known_name = any(is_known(cell, reading.columns) for cell in header.cells)
    field_columns: FieldColumns
    if len(header.cells) == 1 and not reading.columns.named() and not has_known_name:
        field_columns = {"text": header.cells[0]}
    else:
        try:
            field_columns = find_columns(header.cells, reading.columns)
        except SeamlineError as error:
            cause = f"{error}. If this row is no header, set `header` to false"
            raise InputError(path, header.line, cause) from None
    if not reading.header and not has_known_name:
        warn_once(
            f"{path.name}, line {header.line}, is taken as a header; `header: false` keeps it"
        )
    return field_columns


def _repeats_header(row: Row, header: Row) -> bool:
    if len(row.cells) != len(header.cells):
        return False
    pairs = zip(row.cells, header.cells, strict=True)
    return all(plain_name(cell) == plain_name(name) for cell, name in pairs)


def _opens_with_ids(rows: list[Row]) -> bool:
    """Say whether the first column holds distinct ids, and another holds text."""
    keys = [row.cells[0] for row in rows]
    are_ids = all(ID.fullmatch(key) for key in keys) and len(set(keys)) == len(keys)
    return are_ids and any(" " in cell for row in rows for cell in row.cells[1:])


def _check_all_columns_are_sentences(path: Path, rows: list[Row]) -> None:
    """Refuse a column, such as one of names, in which no cell ends in a stop as others do."""
    columns = list(zip(*(row.cells for row in rows), strict=False))
    without_stops = [index for index, cells in enumerate(columns) if not any(map(has_stop, cells))]
    if len(without_stops) == len(columns):
        return
    for index in without_stops:
        are_single_words = not any(" " in cell for cell in columns[index])
        if len(rows) > 2 or are_single_words:
            raise InputError(
                path,
                rows[0].line,
                f"there is no header, and column {index + 1} holds no sentences; add a header that "
                "names the columns, or set `header` to false to read it as a sentence",
            )


def _check_quoting(
    row: Row, delimiter: str, header: Row | None, field_columns: FieldColumns
) -> None:
    """Refuse a row with broken quoting, or one whose text seems cut at an unquoted delimiter."""
    if row.fault:
        raise SeamlineError(row.fault)
    if delimiter not in (",", ";"):
        return
    prose_columns = column_names(
        {field: source for field, source in field_columns.items() if field in _PROSE_FIELDS}
    )
    is_spaced = bool(header and f"{delimiter} " in header.raw)
    for index, (cell, next_cell) in enumerate(pairwise(row.cells)):
        is_prose = not header or _is_among(prose_columns, header, index)
        is_cut = _is_cut_in_mid_sentence(row, cell, next_cell, delimiter, is_prose, is_spaced)
        if header and is_prose and not _is_among(prose_columns, header, index + 1):
            is_cut = is_cut or _spills_over(row, cell, next_cell, delimiter, is_spaced)
        if is_cut:
            raise SeamlineError(
                f"a sentence is cut at the {'comma' if delimiter == ',' else 'semicolon'} after "
                f"{cell[-20:]!r}, it seems; put the text in quotes"
            )


def _is_among(names: list[str], header: Row, index: int) -> bool:
    """Say whether the header has a column at this index, with one of these names."""
    return index < len(header.cells) and header.cells[index] in names


def _is_cut_in_mid_sentence(
    row: Row, cell: str, next_cell: str, delimiter: str, is_prose: bool, is_spaced: bool
) -> bool:
    """Say whether the delimiter between two cells seems to be part of a sentence.

    It does if a space follows it, or if it stands inside a number such as 1,000. A space says less
    if the table `is_spaced`, which means that its header has one after each delimiter too.
    """
    next_is_lower = next_cell[:1].islower()
    if has_stop(cell) and (cell.islower() or not next_is_lower):
        return False
    if is_prose and re.search(r" \D?\d{1,3}$", cell) and re.match(r"\d{3}\b.*\D", next_cell):
        return f"{cell}{delimiter}{next_cell}" in row.raw
    if f"{cell}{delimiter} {next_cell}" not in row.raw:
        return False
    if " " in cell and next_is_lower:
        return True
    return is_prose and bool(cell) and (not is_spaced or has_stop(next_cell))


def _spills_over(row: Row, cell: str, next_cell: str, delimiter: str, is_spaced: bool) -> bool:
    """Say whether a text seems to end in the next column, which is meant for names or dates."""
    if not has_stop(next_cell) or " " not in next_cell:
        return False
    if has_stop(cell):
        return not is_spaced and f"{cell}{delimiter} {next_cell}" in row.raw
    return f"{cell}{delimiter}{next_cell}" in row.raw


def _fields_without_header(cells: list[str]) -> dict[str, Any]:
    """Return several cells as a document's sentences, and a single one as its text."""
    return {"sentences": cells} if len(cells) > 1 else {"text": cells[0]}


def _fields_by_header(row: Row, header: Row, field_columns: FieldColumns) -> dict[str, Any]:
    """Return a row's values by field, with each list that is written in a cell parsed."""
    if len(row.cells) > len(header.cells):
        raise SeamlineError(
            f"the row has {len(row.cells)} cells, but the header {len(header.cells)}; put text "
            "that holds the delimiter in quotes, or set `delimiter`"
        )
    fields = fields_of(dict(zip(header.cells, row.cells, strict=False)), field_columns)
    for name in ("sentences", "segments", "answer", "candidates"):
        cell = fields.get(name)
        if isinstance(cell, str) and _LIST_OPENING.match(cell):
            fields[name] = _parse_list(cell)
    if isinstance(fields.get("sentences"), str):
        fields["text"] = fields.pop("sentences")
    return fields


def _parse_list(cell: str) -> object:
    """Parse a list as JSON writes one, or as pandas does, in Python's syntax."""
    parsers: list[Callable[[str], object]] = [json.loads]
    has_strings_without_comma = re.search(r"""['"]\s+['"]""", cell)  # Python would join those
    if not has_strings_without_comma:
        parsers.append(ast.literal_eval)
    for parse in parsers:
        try:
            return parse(cell)
        except (ValueError, SyntaxError, RecursionError, MemoryError, TypeError):
            continue
    raise SeamlineError("a cell begins like a list, but is none; write it as JSON")
