"""What a model is asked about a text, and what it answers."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from seamline.text.question import Question


class Shuffled(NamedTuple):
    sentences: Sequence[str]
    first: int | None = None  # the index of a sentence that must come there
    last: int | None = None
    options: Sequence[Sequence[int]] | None = None  # the only orders that are allowed


class Ranking(NamedTuple):
    orders: list[list[int]]  # best first
    chances: Sequence[float | None]  # that each is wholly right
    precedence: list[list[float]] | None = None  # [i][j]: the probability that i comes before j


class Placement(NamedTuple):
    slot: int
    probabilities: list[float] | None
    fits: float | None = None


class Orders(Protocol):
    def rank(self, documents: Sequence[Shuffled], top: int = 1) -> list[Ranking]: ...


class Inserts(Protocol):
    def place(self, questions: Sequence[Question]) -> list[Placement]: ...
