"""Finding a table's delimiter, its header and the title above that."""

import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from seamline.records.columns import is_known, is_named
from seamline.records.lines import read_lines
from seamline.records.rows import Row, read_rows
from seamline.records.settings import Reading
from seamline.text.layout import has_stop

SAMPLE_ROWS = 30
ID = re.compile(r"(?=\S*\d)[\w#][\w./:-]*|[^\W\d]+ #?\d+")


class Table(NamedTuple):
    delimiter: str
    titles: list[Row]
    header: Row | None
    body: list[Row]  # its first rows

    @property
    def width(self) -> int:
        return len(self.header.cells) if self.header else _widest(self.body)


def find_table(path: Path, reading: Reading) -> Table:
    tables = []
    for delimiter in reading.delimiter or "\t,;|":
        sample = list(islice(read_rows(read_lines(path, reading.encoding), delimiter), SAMPLE_ROWS))
        start, has_header = _start(sample, reading) if sample else (0, False)
        header = sample[start] if has_header else None
        tables.append(Table(delimiter, sample[:start], header, sample[start + has_header :]))
    return max(tables, key=lambda table: _fit(table, reading))


def is_plainly_a_table(table: Table, reading: Reading) -> bool:
    """For a file whose name does not say so, and which would otherwise be read as prose."""
    if table.header and table.width > 1 and f"{table.delimiter} " not in table.header.raw:
        is_even = bool(table.body) and all(len(row.cells) == table.width for row in table.body)
        return is_even or _known(table.header, reading) > 0
    wide = [row for row in table.body if len(row.cells) > 2 and all(row.cells)]
    return table.delimiter == "\t" and 2 * len(wide) > len(table.body)


def _start(sample: list[Row], reading: Reading) -> tuple[int, bool]:
    """The first row that is no title, and whether it is a header."""
    if reading.header is False:
        return 0, False
    for index, row in enumerate(sample):
        if any(is_named(cell, reading.columns) for cell in row.cells):
            return index, True
    width = _widest(sample)
    # A header holds no sentence, and a title is narrow.
    first = next(
        (
            i
            for i, r in enumerate(sample)
            if 2 * len(r.cells) > width and any(map(_is_sentence, r.cells))
        ),
        None,
    )
    above = sample[:first]
    if known := [index for index, row in enumerate(above) if _known(row, reading)]:
        if _widest(above) == 1 and first is not None:
            return known[-1], True
        above = above[: 1 + max(known, key=lambda index: len(sample[index].cells))]
    elif first is None and not reading.header and _are_long(sample[0].cells):
        return 0, False  # sentences with no stops
    elif 2 * _widest(above) <= width:
        return first or 0, bool(reading.header or reading.columns.named())
    elif width == 1 and first is not None:
        return first - 1, True
    return [len(row.cells) for row in above].index(_widest(above)), True


def _fit(table: Table, reading: Reading) -> tuple[float, ...]:
    """How well the delimiter explains the sample; the earlier figures count most."""
    rows = [*filter(None, [table.header]), *table.body]
    sound = [row for row in table.body if not row.fault and len(row.cells) <= table.width]
    is_padded = bool(rows) and all(row.raw.rstrip("\r\n").endswith(table.delimiter) for row in rows)
    # Not sentences that were cut at their commas.
    is_cut = table.delimiter != "\t" and all(
        f"{row.cells[0]}{table.delimiter} " in row.raw and not has_stop(row.cells[0])
        for row in rows
        if len(row.cells) > 1
    )
    return (
        _known(table.header, reading) if table.header else 0,
        is_padded or (table.width > 1 and not is_cut),
        len(sound) / max(1, len(table.body)),
        -sum(cell.count('"') for row in rows for cell in row.cells),
    )


def _are_long(cells: list[str]) -> bool:
    """But for an id."""
    rest = cells[1:] if len(cells) > 1 and ID.fullmatch(cells[0]) else cells
    return all(len(cell.split()) > 3 for cell in rest)


def _is_sentence(cell: str) -> bool:
    return has_stop(cell) and len(cell) > len("No.")


def _known(row: Row, reading: Reading) -> int:
    return sum(is_known(cell, reading.columns) for cell in row.cells)


def _widest(rows: list[Row]) -> int:
    return max((len(row.cells) for row in rows), default=0)
