"""Finding the marks that stand for a paragraph's slots."""

import re
import unicodedata
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from seamline.errors import SeamlineError, unknown, warn_once
from seamline.text.layout import has_stop

KINDS = ("letters", "symbols", "numbers")  # by rank: numbers may be citations

_SYMBOLS = "■□▪▫◼◻⬛⬜●○◆◇█▲△★☐"
MARK = re.compile(
    r"(?P<open>[\[(\uff08\uff3b【])[ \xa0]?(?P<name>[^\W_]{1,3})[ \xa0]?[\])\uff09\uff3d】]"
    r"|(?P<circled>[①-⑳❶-❿➀-➓Ⓐ-ⓩ])"
    rf"|\[[ ]?(?P<boxed>[{_SYMBOLS}])[ ]?\]|(?P<symbol>[{_SYMBOLS}]|\[[ ]?\])"
)


class Marked(NamedTuple):
    segments: list[str]
    labels: list[str | None]  # one for each slot


class _Mark(NamedTuple):
    start: int
    end: int
    label: str | None


def find_marks(text: str, kind: str = "auto") -> Marked | None:
    """Marks are a consecutive run from A or 1 in one style, or a repeated symbol."""
    if kind not in (valid := ("auto", *KINDS, "none")):
        raise SeamlineError(unknown("kind of marks", kind, valid))
    styles = defaultdict(list)
    for match in MARK.finditer(text):
        if found := _style(match):
            styles[found[0]].append(_Mark(*match.span(), found[1]))
    for style in sorted(styles):
        own = KINDS[style[0]]
        # Marks that open the text, and all stand between sentences, are no citations.
        between = [
            not text[: m.start].strip() or has_stop(text[max(0, m.start - 20) : m.start])
            for m in styles[style][:99]
        ]
        is_sure = kind == own or (all(between) and not text[: styles[style][0].start].strip())
        if kind in ("auto", own) and (marks := _run(styles[style], is_sure)):
            if kind == "auto" and not any(between):
                warn_once("marks inside sentences are taken as slots; set marks to `none` if wrong")
            edges = [0, *(edge for mark in marks for edge in mark[:2]), len(text)]
            segments = [text[start:end].strip() for start, end in list(pairwise(edges))[::2]]
            return Marked(segments, [mark.label for mark in marks])
    if kind in KINDS:
        raise SeamlineError(f"the paragraph has no run of two or more {kind} that could mark slots")
    return None


def _style(match: re.Match[str]) -> tuple[tuple[int, bool, int, str], str | None] | None:
    """A key that sorts the styles by rank, and the mark's label."""
    if symbol := match["boxed"] or match["symbol"]:
        return (1, False, 0, symbol.replace(" ", "")), None
    name = unicodedata.normalize("NFKC", match["name"] or match["circled"])
    if match["circled"] and not name.isascii():
        name = str(int(unicodedata.numeric(name)))
    bracket = unicodedata.normalize("NFKC", match["open"] or "")
    rank = {"": 0, "(": 2}.get(bracket, 1)
    if name.isascii() and name.isdigit():
        return (2, False, rank, bracket), name
    if name.isascii() and len(name) == 1:
        return (0, name.islower(), rank, bracket), name
    return None


def _run(marks: list[_Mark], is_sure: bool) -> list[_Mark]:
    """The marks that count. A stray "(I)" is passed over, but not a gap or a repeat in the run."""
    if marks[0].label is None:
        return marks if len(marks) > 1 else []
    labels = [str(mark.label) for mark in marks]
    values = [
        int(label) if label.isdigit() else ord(label.upper()) - ord("A") + 1 for label in labels
    ]
    run: list[_Mark] = []
    for mark, value in zip(marks, values, strict=True):
        run += [mark] * (value == len(run) + 1)
    if sum(value <= len(run) + 2 for value in values) == len(run):
        return run if len(run) > 1 else []
    if run and (is_sure or labels[0].isupper()):
        raise SeamlineError(
            f"the slot marks run {', '.join(labels[:12])}, which skips or repeats one; mend them, "
            "or set marks to `none` if they mark no slots"
        )
    return []
