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
TITLE_WORDS = 15  # at most
_AFTER_A_SENTENCE = re.compile(r"\w [a-z]{2,} ?[.!?] \w+ \w")
ID = re.compile(r"(?=\S*\d)[\w#][\w./:-]*|[^\W\d]+ #?\d+")


class Table(NamedTuple):
    delimiter: str
    titles: list[Row]
    header: Row | None
    body: list[Row]  # its first rows

    @property
    def width(self) -> int:
        return len(self.header.cells) if self.header else _greatest_width(self.body)


def find_table(path: Path, reading: Reading) -> Table:
    """Return the layout of a table, with the delimiter that explains its first rows best."""
    tables = []
    for delimiter in reading.delimiter or "\t,;|":
        sample = list(islice(read_rows(read_lines(path, reading.encoding), delimiter), SAMPLE_ROWS))
        start, has_header = _first_row(sample, reading) if sample else (0, False)
        header = sample[start] if has_header else None
        body = sample[start + 1 :] if has_header else sample[start:]
        tables.append(Table(delimiter, sample[:start], header, body))
    return max(tables, key=lambda table: _delimiter_fit(table, reading))


def is_plainly_a_table(table: Table, reading: Reading) -> bool:
    """Say whether a file is a table, though its name would have it read as prose."""
    if table.header and table.width > 1 and f"{table.delimiter} " not in table.header.raw:
        is_even = bool(table.body) and all(len(row.cells) == table.width for row in table.body)
        return is_even or _count_known_names(table.header, reading) > 0
    wide_rows = [row for row in table.body if len(row.cells) > 2 and all(row.cells)]
    return table.delimiter == "\t" and 2 * len(wide_rows) > len(table.body)


def _may_be_a_document(row: Row) -> bool:
    """Say whether a row that is narrower than the others may be a short document, and no title."""
    if any(has_stop(cell) or _is_running_text(cell) for cell in row.cells):
        return True
    phrases = [cell for cell in row.cells if " " in cell]
    return len(phrases) > 1 and not is_one_phrase(row)


def is_one_phrase(row: Row) -> bool:
    """Say whether a row is one cell, or was only cut at its commas, as "Stories, 2026" is."""
    return len(row.cells) == 1 or ", ".join(row.cells) in row.raw


def _first_row(sample: list[Row], reading: Reading) -> tuple[int, bool]:
    """Return the index of the first row that is no title, and whether that row is a header.

    Unless the user said that there is no header, the first of these rules that applies decides:
    1. A row with a column that the user named is the header.
    2. Known column names above the first wide row of prose show the header.
    3. A first row of long cells is data, if there is no prose and no header was asked for.
    4. If no header is expected, a row above the prose that looks like a document starts the data.
    5. Narrow rows above the prose are titles.
    6. The header is the widest row above the prose, or the last one if there is one column.
    """
    if reading.header is False:
        return 0, False
    for index, row in enumerate(sample):
        if any(is_named(cell, reading.columns) for cell in row.cells):
            return index, True
    width = _greatest_width(sample)
    # A header holds no sentence, so it stands above the first wide row that has one.
    wide_rows = (index for index, row in enumerate(sample) if _is_wide_prose(row, width))
    first_prose = next(wide_rows, None)
    above = sample[:first_prose]
    with_known_names = [
        index for index, row in enumerate(above) if _count_known_names(row, reading)
    ]
    if with_known_names:
        if _greatest_width(above) == 1 and first_prose is not None:
            return with_known_names[-1], True
        widest_known = max(with_known_names, key=lambda index: len(sample[index].cells))
        return _index_of_widest(above[: widest_known + 1]), True
    if first_prose is None and not reading.header and _are_long(sample[0].cells):
        return 0, False  # sentences with no stops
    are_narrow = 2 * _greatest_width(above) <= width  # then they are titles, and hold no header
    expects_header = bool(reading.header or reading.columns.named())
    if not expects_header:
        first_document = _first_document(above, hold_no_header=are_narrow or width == 1)
        if first_document is not None:
            return first_document, False
    if are_narrow:
        return first_prose or 0, expects_header
    if width == 1 and first_prose is not None:
        return first_prose - 1, True
    return _index_of_widest(above), True


def _first_document(rows: list[Row], hold_no_header: bool) -> int | None:
    """Return the index of the first of these rows that is a document, if no header precedes it.

    `hold_no_header` says that the rows are known to be only titles and documents.
    """
    candidates = rows if hold_no_header else rows[: _index_of_widest(rows) + 1]
    for index, row in enumerate(candidates):
        if hold_no_header and _may_be_a_document(row):
            return index
        # Above a header, or in one, a single cell may end in a stop.
        if sum(map(_is_sentence, row.cells)) > 1:
            return index
    return None


def _is_wide_prose(row: Row, width: int) -> bool:
    """Say whether a row fills over half the table's width, and holds a sentence."""
    return 2 * len(row.cells) > width and any(map(_is_sentence, row.cells))


def _is_running_text(cell: str) -> bool:
    """Say whether a cell is too long for a title, or goes on after a whole sentence."""
    return len(cell.split()) > TITLE_WORDS or bool(_AFTER_A_SENTENCE.search(cell))


def _index_of_widest(rows: list[Row]) -> int:
    return [len(row.cells) for row in rows].index(_greatest_width(rows))


def _delimiter_fit(table: Table, reading: Reading) -> tuple[float, ...]:
    """Return a key that is greatest for the delimiter that explains the sample best.

    It compares the known names in the header, then whether there are real columns, then the share
    of sound rows, and last how few quotes are left inside cells.
    """
    rows = [table.header, *table.body] if table.header else table.body
    sound = [row for row in table.body if not row.fault and len(row.cells) <= table.width]
    is_padded = bool(rows) and all(row.raw.rstrip("\r\n").endswith(table.delimiter) for row in rows)
    # Not sentences that were cut at their commas.
    is_cut = table.delimiter != "\t" and all(
        _is_cut_mid_sentence(row, table.delimiter) for row in rows if len(row.cells) > 1
    )
    return (
        _count_known_names(table.header, reading) if table.header else 0,
        is_padded or (table.width > 1 and not is_cut),
        len(sound) / max(1, len(table.body)),
        -sum(cell.count('"') for row in rows for cell in row.cells),
    )


def _is_cut_mid_sentence(row: Row, delimiter: str) -> bool:
    """Say whether the row's first delimiter is only punctuation inside a sentence.

    It is if the first cell has no stop and a space follows: "a, b", or "a , b" in tokenised text.
    """
    first = row.cells[0]
    is_spaced = f"{first}{delimiter} " in row.raw or f"{first} {delimiter} " in row.raw
    return is_spaced and not has_stop(first)


def _are_long(cells: list[str]) -> bool:
    """Say whether every cell, apart from an id in the first, has over three words."""
    rest = cells[1:] if len(cells) > 1 and ID.fullmatch(cells[0]) else cells
    return all(len(cell.split()) > 3 for cell in rest)


def _is_sentence(cell: str) -> bool:
    return has_stop(cell) and len(cell) > len("No.")


def _count_known_names(row: Row, reading: Reading) -> int:
    """Count the row's cells that are known names of columns.

    A row that also holds a sentence is data, such as a document that opens with "Abstract.". It
    counts 0, unless one of those cells is a column that the user named.
    """
    names = [cell for cell in row.cells if is_known(cell, reading.columns)]
    is_document = any(_is_sentence(cell) and " " in cell for cell in row.cells)
    if is_document and not any(is_named(name, reading.columns) for name in names):
        return 0
    return len(names)


def _greatest_width(rows: list[Row]) -> int:
    return max((len(row.cells) for row in rows), default=0)
