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
    csv.field_size_limit(LINE_CHARACTERS)
    numbered, again = enumerate(lines, 1), deque[tuple[int, str]]()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while item := again.popleft() if again else next(numbered, None):
            if taken or item[1].strip(f"{delimiter} \n"):
                taken.append(item)
                yield item[1]

    while True:
        taken.clear()
        try:
            reader = csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True)
            if (cells := next(reader, None)) is None:
                return
            fault = None
        except csv.Error as error:
            cells, fault = [], f"broken CSV quoting: {error}"
        # Many programs write TSV with no quoting at all, so a stray quote joins no full rows.
        joins_rows = len(taken) > 1 and {line.count("\t") for _, line in taken} == {
            len(cells) - 1
        } != {0}
        if fault or (
            joins_rows and delimiter == "\t" and not re.search(r"\t\s|\s\t", "".join(cells))
        ):
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells, fault = taken[0][1].split(delimiter), None if delimiter == "\t" else fault
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(taken[0][0], cells, "".join(line for _, line in taken), fault)
