"""Matplotlib figures as SVG for a page, in which every label is plain text."""

import io
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import matplotlib
from matplotlib.figure import Figure

OURS, THEIRS, FAINT = "#0072b2", "#d55e00", "#8a8a8a"
WIDTH = 9.5  # inches


class Picture(NamedTuple):
    caption: str
    svg: str


@contextmanager
def style() -> Iterator[None]:
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(
            {
                "text.parse_math": False,  # or a user's dollar signs would make a formula
                "svg.fonttype": "none",
                "svg.hashsalt": "seamline",
                "font.size": 9,
                "axes.spines.top": False,
                "axes.spines.right": False,
                "legend.frameon": False,
            }
        )
        yield


def blank(height: float) -> Figure:
    return Figure((WIDTH, height), layout="constrained")


def picture(caption: str, figure: Figure) -> Picture:
    text = io.StringIO()
    unstamped = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    figure.savefig(text, format="svg", metadata=unstamped)
    return Picture(caption, text.getvalue()[text.getvalue().index("<svg") :])


def wrapped(text: str, width: int, lines: int = 2) -> str:
    return textwrap.fill(text, width, max_lines=lines, placeholder="…")
