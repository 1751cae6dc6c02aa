"""What `order` and `insert` return. The fields are those of the command line's JSON."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ordering:
    id: str | int
    order: list[int]  # order[k] is the input index of the sentence that comes k-th
    sentences: list[str]  # in the new order, exactly as they were given
    confidence: float | None  # the chance that the whole order is right


@dataclass(frozen=True)
class Insertion:
    id: str | int
    slot: int  # lies between segments `slot` and `slot + 1`
    label: str | None  # the letter or number that marks it
    probabilities: list[float] | None  # of each slot; None from a model that gives none
    text: str  # the paragraph with the sentence in place, and without marks
    fits: float | None = None  # the chance that it belongs in this text at all; None if unknown
