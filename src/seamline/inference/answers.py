"""What a model is asked about a text, and what it answers."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from seamline.text.question import Question


class Shuffled(NamedTuple):
    """Sentences to be put in order, with any constraints on that order."""

    sentences: Sequence[str]
    first: int | None = None  # the index of a sentence that must come there
    last: int | None = None
    options: Sequence[Sequence[int]] | None = None  # the only orders that are allowed


class Ranking(NamedTuple):
    """The likeliest orders of one document."""

    orders: list[list[int]]  # best first
    chances: Sequence[float | None]  # that each is wholly right
    precedence: list[list[float]] | None = None  # [i][j]: the probability that i comes before j


class Placement(NamedTuple):
    """The slot that was chosen for a missing sentence."""

    slot: int
    probabilities: list[float] | None  # of each slot
    fits: float | None = None  # the probability that the sentence belongs in the text at all


class Orders(Protocol):
    def rank(self, documents: Sequence[Shuffled], top: int = 1) -> list[Ranking]:
        """Return the `top` likeliest orders of each document."""


class Inserts(Protocol):
    def place(self, questions: Sequence[Question]) -> list[Placement]:
        """Return the slot that is chosen for each question's missing sentence."""
