"""The questions that `quiz` makes. The fields are those of its JSON."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class InsertionQuestion:
    id: str
    kind: Literal["insert"]
    sentence: str
    segments: list[str]
    answer: int  # the slot
    difficulty: Literal["easier", "harder"]  # a model's estimate


@dataclass(frozen=True)
class OrderingQuestion:
    id: str
    kind: Literal["order"]
    sentences: list[str]
    answer: list[int]  # answer[k] is the index of the sentence that comes k-th
    difficulty: Literal["easier", "harder"]


QuizQuestion = InsertionQuestion | OrderingQuestion
