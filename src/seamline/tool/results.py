"""What the commands return. The fields are those of the command line's JSON."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Ordering:
    id: str | int
    order: list[int]  # order[k] is the input index of the sentence that comes k-th
    sentences: list[str]  # in the new order, exactly as they were given
    confidence: float | None  # the chance that the whole order is right
    labels: list[str] | None = None  # of the labelled items, in the new order
    option: int | None = None  # the index of the allowed order that was chosen


@dataclass(frozen=True)
class Alternative:
    order: list[int]
    probability: float | None


@dataclass(frozen=True)
class RankedOrdering(Ordering):
    """An ordering that also lists the likeliest orders, as `top` asks for."""

    alternatives: list[Alternative] = field(default_factory=list)  # the first is `order`


@dataclass(frozen=True)
class Insertion:
    id: str | int
    slot: int  # lies between segments `slot` and `slot + 1`
    label: str | None  # the letter or number that marks it
    probabilities: list[float] | None  # of each slot; None from a model that gives none
    text: str  # the paragraph with the sentence in place, and without marks
    fits: float | None = None  # the chance that it belongs in this text at all; None if unknown
    option: str | None = field(default=None, kw_only=True)  # the exam's option that names the slot


@dataclass(frozen=True)
class DraftInsertion(Insertion):
    """An insertion into a draft. Its slots count through the draft; `text` is one paragraph."""

    paragraph: int = 0  # among the paragraphs of prose


@dataclass(frozen=True)
class Filling:
    id: str | int
    chosen: list[int]  # chosen[k] is the candidate for gap k
    probabilities: list[list[float]]  # [gap][candidate]
    text: str


@dataclass(frozen=True)
class Place:
    id: str | int  # of the record that holds the paragraph
    to: int  # the index that the sentence would have among that record's sentences


@dataclass(frozen=True)
class Finding:
    sentence: int
    kind: Literal["move", "stray"]
    to: int | None  # the index that the sentence would have; None for a stray
    probability: float
    line: int | None = None  # from 1; None in Word
    column: int | None = None  # None also in a record of a table or of JSON
    belongs: Place | None = None  # for a stray whose place in another paragraph is known


@dataclass(frozen=True)
class Checked:
    id: str | int
    sentences: list[str]
    findings: list[Finding]
    file: str | None = None
