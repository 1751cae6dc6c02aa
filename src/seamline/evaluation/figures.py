"""One figure of the tables. The package imports this, so it needs no library."""

from dataclasses import dataclass

RANDOM = "(random)"  # no row of the config can have this name
HUMANS = "(humans)"


@dataclass(frozen=True)
class Figure:
    kind: str  # docs/scoring.md lists them
    corpus: str  # or a protocol
    split: str | None
    row: str | None
    metric: str  # for a drop its reason, for a truncation its encoder
    value: float
    low: float | None = None
    high: float | None = None
    n: int | None = None  # puzzles scored, or texts encoded
    published: float | None = None
    spread: float | None = None  # the standard deviation of several seeds' values
    genre: str | None = None
