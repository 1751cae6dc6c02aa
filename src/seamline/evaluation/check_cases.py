"""Paragraphs that the checker has read, with what is truly wrong in each, and their file."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from seamline.inference.checker import Fault, faults_among
from seamline.inference.checking.calibration import Revisions
from seamline.inference.checking.features import Candidate, Features
from seamline.inference.checking.windows import Spot
from seamline.runtime.versioned import Format

CASES = Format("check readings", 1)


class Case(NamedTuple):
    """A paragraph's candidates, window by window, and the fault that it truly has."""

    document: str
    kind: str  # "published" or "student" as it was written, or else the kind of its planted fault
    paragraph: int
    sentences: int  # how many it has
    windows: list[list[Candidate]]
    faulty: int | None = None  # the sentence; None also if it has run into another one
    home: Spot | None = None

    @property
    def is_sound(self) -> bool:
        return self.kind in ("published", "student")

    def faults(self, weights: Mapping[str, float], threshold: float) -> list[Fault]:
        """Return the faults that the checker would report with these weights and threshold."""
        faults = faults_among(self.windows, self.paragraph, weights)
        return [fault for fault in faults if fault.probability > threshold]


def write_cases(path: Path, cases: Iterable[Case], revisions: Revisions) -> None:
    CASES.write_json(path, revisions._asdict() | {"cases": [case._asdict() for case in cases]})


def read_cases(path: Path) -> tuple[list[Case], Revisions]:
    """Return a file's cases, and the revisions of the models that scored them."""
    stored = CASES.read_json(path)
    return [_case(row) for row in stored["cases"]], Revisions(stored["judge"], stored["orderer"])


def _case(row: dict[str, Any]) -> Case:
    """Return the case that a row of JSON holds, in which every tuple has become a list."""
    windows = [[_candidate(*fields) for fields in window] for window in row["windows"]]
    return Case(**row)._replace(windows=windows, home=_spot(row["home"]))


def _candidate(sentence: int, spot: list[int] | None, features: Features) -> Candidate:
    return Candidate(sentence, _spot(spot), features)


def _spot(pair: list[int] | None) -> Spot | None:
    return Spot(*pair) if pair else None
