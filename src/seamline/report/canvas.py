"""Matplotlib figures as SVG for a page, in which every label is plain text."""

import io
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import matplotlib
from matplotlib.figure import Figure

OURS, THEIRS, FAINT = "#0072b2", "#d55e00", "#8a8a8a"


class Screen(NamedTuple):
    """The sizes of a chart for one kind of screen."""

    width: float  # inches
    label_characters: int  # in a line of a row's name
    label_lines: int
    row_height: float  # inches

    def blank(self, height: float) -> Figure:
        """Return an empty figure as wide as the screen, and `height` inches high."""
        return Figure((self.width, height), layout="constrained")

    def label(self, title: str) -> str:
        """Return a row's title, wrapped and cut to fit beside an axis."""
        return wrapped(title, self.label_characters, self.label_lines)


DESKTOP, PHONE = Screen(9.5, 52, 2, 0.3), Screen(3.6, 22, 3, 0.45)


class Picture(NamedTuple):
    caption: str
    svg: str
    phone_svg: str | None = None  # without one, a phone scrolls the other sideways


@contextmanager
def style() -> Iterator[None]:
    """Apply the report's Matplotlib settings within the block, whatever the user's are."""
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


def for_both_screens(caption: str, draw: Callable[[Screen], Figure]) -> Picture:
    """Draw a chart twice, since the wide one's letters would be too small on a phone."""
    return Picture(caption, as_svg(draw(DESKTOP)), as_svg(draw(PHONE)))


def as_svg(figure: Figure) -> str:
    """Return the figure as an <svg> element, without a date or an XML header."""
    text = io.StringIO()
    unstamped = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    figure.savefig(text, format="svg", metadata=unstamped)
    return text.getvalue()[text.getvalue().index("<svg") :]


def wrapped(text: str, width: int, lines: int = 2) -> str:
    """Return the text in at most `lines` lines of `width` characters, with "…" if it is cut."""
    return textwrap.fill(text, width, max_lines=lines, placeholder="…")
