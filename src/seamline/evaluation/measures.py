"""A measure's figures, as a CSV file with one figure a line."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from seamline.errors import SeamlineError
from seamline.evaluation.intervals import share
from seamline.runtime.atomic import write_text


class Measured(NamedTuple):
    figure: str
    value: float
    low: float | None = None  # of its 95% interval
    high: float | None = None
    n: int | None = None  # the cases that it was measured on


def share_of(figure: str, hits: Sequence[bool], groups: Sequence[str]) -> Measured:
    """Return the share of the cases that are hits. `groups` has each case's source document."""
    if not hits:
        raise SeamlineError(f"there is nothing to measure `{figure}` on")
    return Measured(figure, *share(hits, [1] * len(hits), groups), len(hits))


def write_measure(path: Path, figures: Iterable[Measured]) -> None:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(Measured._fields)
    writer.writerows(figures)
    write_text(path, text.getvalue())
