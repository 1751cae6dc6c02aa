"""A table's rows. After broken quoting, reading goes on from the next line."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from seamline.text.limits import LINE_CHARACTERS


class Row(NamedTuple):
    line: int
    cells: list[str]  # without the empty ones at its end
    raw: str
    fault: str | None = None


def read_rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """Yield the rows that are not empty. One with broken quoting has a fault, except in TSV."""
    csv.field_size_limit(LINE_CHARACTERS)
    unread = enumerate(lines, 1)
    to_read_again: deque[tuple[int, str]] = deque()
    row_lines: list[tuple[int, str]] = []  # those that the CSV reader has taken for this row

    def feed() -> Iterator[str]:
        """Yield lines to the CSV reader and note them, passing over empty ones between rows."""
        while True:
            numbered_line = to_read_again.popleft() if to_read_again else next(unread, None)
            if numbered_line is None:
                return
            _, line = numbered_line
            if row_lines or line.strip(f"{delimiter} \n"):
                row_lines.append(numbered_line)
                yield line

    while True:
        row_lines.clear()
        try:
            reader = csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True)
            cells = next(reader, None)
            if cells is None:
                return
            fault = None
        except csv.Error as error:
            cells = []
            fault = f"broken CSV quoting: {error}"
        first_number, first_line = row_lines[0]
        if fault or (delimiter == "\t" and _joins_whole_rows(row_lines, cells)):
            to_read_again.extendleft(reversed(row_lines[1:]))
            del row_lines[1:]
            cells = first_line.split(delimiter)
            if delimiter == "\t":  # many programs write TSV with no quoting at all
                fault = None
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(first_number, cells, "".join(line for _, line in row_lines), fault)


def _joins_whole_rows(row_lines: list[tuple[int, str]], cells: list[str]) -> bool:
    """Say whether stray quotes made one TSV row of several lines that are each a whole row."""
    if len(row_lines) < 2 or len(cells) < 2:
        return False
    are_whole_rows = all(line.count("\t") == len(cells) - 1 for _, line in row_lines)
    return are_whole_rows and not re.search(r"\t\s|\s\t", "".join(cells))
