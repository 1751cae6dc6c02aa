"""The questions that `quiz` makes. The fields are those of its JSON.

A blank line in `segments` is a paragraph break. At a segment's start it follows the slot or gap,
and at a segment's end it precedes it.
"""

from dataclasses import asdict, dataclass
from typing import Any, Literal

Kind = Literal["insert", "order", "blocks", "fill"]
Difficulty = Literal["easier", "harder"]  # a model's estimate

KINDS: tuple[Kind, ...] = ("insert", "order", "blocks", "fill")


@dataclass(frozen=True)
class InsertionQuestion:
    id: str
    kind: Literal["insert"]
    sentence: str
    segments: list[str]
    answer: int  # the slot
    difficulty: Difficulty
    version: str | None = None  # the letter of its sheet, if there are several


@dataclass(frozen=True)
class OrderingQuestion:
    id: str
    kind: Literal["order"]
    sentences: list[str]
    answer: list[int]  # answer[k] is the index of the sentence that comes k-th
    difficulty: Difficulty
    version: str | None = None

    @property
    def first(self) -> int:
        """The index of the sentence that the pupil is told to begin with."""
        return self.answer[0]


@dataclass(frozen=True)
class BlocksQuestion:
    id: str
    kind: Literal["blocks"]
    sentences: list[str]  # the given opening, and then the blocks
    answer: list[int]
    difficulty: Difficulty
    first: int = 0
    version: str | None = None


@dataclass(frozen=True)
class GappedQuestion:
    id: str
    kind: Literal["fill"]
    segments: list[str]
    candidates: list[str]  # one of them is spare
    answer: list[int]  # answer[k] is the candidate for gap k
    difficulty: Difficulty
    version: str | None = None


QuizQuestion = InsertionQuestion | OrderingQuestion | BlocksQuestion | GappedQuestion


def points_of(question: QuizQuestion) -> int:
    """Return the marks that it is worth: one, or one for each gap."""
    return len(question.answer) if isinstance(question, GappedQuestion) else 1


def record_of(question: QuizQuestion) -> dict[str, Any]:
    """Return a question as its JSON object, which has a `version` only if there are several."""
    record = asdict(question)
    if isinstance(question, OrderingQuestion):
        record["first"] = question.first
    if question.version is None:
        del record["version"]
    return record


def by_version(questions: list[QuizQuestion]) -> dict[str | None, list[QuizQuestion]]:
    sheets: dict[str | None, list[QuizQuestion]] = {}
    for question in questions:
        sheets.setdefault(question.version, []).append(question)
    return sheets
