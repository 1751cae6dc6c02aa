"""A question as every sheet and export sets it out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from seamline.exams.sheets import BEGIN_WITH, BLANK, INSTRUCTIONS, KEY_HEADING
from seamline.lessons import ties
from seamline.lessons.questions import (
    GappedQuestion,
    InsertionQuestion,
    QuizQuestion,
    by_version,
    points_of,
)
from seamline.text.question import PARAGRAPH_BREAK, slot_label

ESTIMATE = "Easier and harder are a model's estimate."


class Part(NamedTuple):
    """A piece of a passage: the author's words, or a slot or gap with its mark."""

    text: str
    hole: int | None = None  # the index of the slot or gap; None for the author's words


class Unlettered(NamedTuple):
    instruction: str
    given: str | None


@dataclass(frozen=True)
class Printed:
    number: int
    question: QuizQuestion
    answer: list[str]  # the labels: of the slot, of each gap's candidate, or in order
    given: str | None = None  # the sentence to insert, or the opening
    passage: list[list[Part]] = field(default_factory=list)  # by paragraph
    items: dict[str, str] = field(default_factory=dict)  # to order or to choose from, by label

    @property
    def kind(self) -> str:
        return self.question.kind

    @property
    def instruction(self) -> str:
        if self.kind == "order":
            return f"{INSTRUCTIONS[self.kind]} {BEGIN_WITH} {self.answer[0]}."
        return INSTRUCTIONS[self.kind]

    @property
    def unlettered(self) -> Unlettered:
        """What stands above the question in a learning system, which shows no item's letter."""
        instruction = INSTRUCTIONS[self.kind]
        if self.kind == "order":
            return Unlettered(f"{instruction} {BEGIN_WITH} this one:", self.items[self.answer[0]])
        return Unlettered(instruction, self.given)

    @property
    def points(self) -> int:
        return points_of(self.question)

    @property
    def slots(self) -> list[str]:
        """The letters of the passage's slots."""
        holes = [part.hole for parts in self.passage for part in parts if part.hole is not None]
        return list(map(slot_label, holes))

    @property
    def key(self) -> str:
        """The answer as the key prints it, such as "C A B" or "(1) C (2) A"."""
        if self.kind == "fill":
            return " ".join(f"({gap}) {label}" for gap, label in enumerate(self.answer, 1))
        return " ".join(self.answer)

    @property
    def spare(self) -> str | None:
        """The label of the candidate that fills no gap, if there is one."""
        return next((label for label in self.items if label not in self.answer), None)

    @cached_property
    def restored(self) -> list[list[ties.Restored]]:
        """The author's text for the key, as paragraphs of sentences."""
        return ties.restored(self.question)


class Sheet(NamedTuple):
    version: str | None
    questions: list[Printed]

    @property
    def key_heading(self) -> str:
        return f"{KEY_HEADING}, version {self.version}" if self.version else KEY_HEADING


def sheets_of(questions: Sequence[QuizQuestion]) -> list[Sheet]:
    """Return a sheet for each version, with its questions numbered from 1."""
    return [
        Sheet(version, [printed(number, question) for number, question in enumerate(members, 1)])
        for version, members in by_version(list(questions)).items()
    ]


def printed(number: int, question: QuizQuestion) -> Printed:
    """Return a question with the marks, labels and answer that a sheet shows for its kind."""
    if isinstance(question, InsertionQuestion):
        marks = [f"[{slot_label(slot)}]" for slot in range(len(question.segments) - 1)]
        passage = _paragraphs(question.segments, marks)
        answer = [slot_label(question.answer)]
        return Printed(number, question, answer, given=question.sentence, passage=passage)
    if isinstance(question, GappedQuestion):
        marks = [f"({gap}) {BLANK}" for gap in range(1, len(question.segments))]
        passage = _paragraphs(question.segments, marks)
        items = _labelled(question.candidates)
        answer = list(map(slot_label, question.answer))
        return Printed(number, question, answer, passage=passage, items=items)
    if question.kind == "blocks":
        opening, *blocks = question.sentences
        answer = [slot_label(index - 1) for index in question.answer[1:]]
        return Printed(number, question, answer, given=opening, items=_labelled(blocks))
    answer = list(map(slot_label, question.answer))
    return Printed(number, question, answer, items=_labelled(question.sentences))


def _labelled(texts: list[str]) -> dict[str, str]:
    """Return the texts by their letters, from A on."""
    return {slot_label(index): text for index, text in enumerate(texts)}


def _paragraphs(segments: list[str], marks: list[str]) -> list[list[Part]]:
    """Return the parts of each paragraph, with `marks[k]` between segments k and k + 1."""
    paragraphs: list[list[Part]] = [[]]
    for hole, segment in enumerate(segments):
        for number, text in enumerate(segment.split(PARAGRAPH_BREAK)):
            if number:
                paragraphs.append([])
            if text.strip():
                paragraphs[-1].append(Part(text.strip()))
        if hole < len(marks):
            paragraphs[-1].append(Part(marks[hole], hole))
    return [paragraph for paragraph in paragraphs if paragraph]
