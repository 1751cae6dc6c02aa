"""A quiz in the words of an exam, which `insert` and `order` read back."""

from collections.abc import Sequence
from dataclasses import dataclass

from seamline.errors import SeamlineError
from seamline.exams.insertion import insertion_questions
from seamline.exams.ordering import ordering_questions
from seamline.inputs.requests import insertion_of, ordering_of
from seamline.records.settings import Reading
from seamline.text.question import Question, slot_label
from seamline.tool.quiz_questions import InsertionQuestion, QuizQuestion

DIRECTIONS = "Directions: each question has one answer; easier and harder are a model's estimate."
INSERT = "Where does the following sentence fit best in the passage?"
ORDER = "Put the sentences in the correct order."


@dataclass(frozen=True)
class Printed:
    heading: str
    instruction: str
    sentence: str | None  # to insert
    lines: list[str]
    key: str
    whole: str  # the author's text


def printed(number: int, question: QuizQuestion) -> Printed:
    heading = f"Question {number} ({question.difficulty})"
    if isinstance(question, InsertionQuestion):
        asked, slot = Question(question.segments, question.sentence), question.answer
        return Printed(
            heading, INSERT, asked.missing, [asked.marked], slot_label(slot), asked.filled(slot)
        )
    lines = [f"{slot_label(index)}. {text}" for index, text in enumerate(question.sentences)]
    whole = " ".join(question.sentences[index] for index in question.answer)
    return Printed(heading, ORDER, None, lines, " ".join(map(slot_label, question.answer)), whole)


def as_text(questions: Sequence[QuizQuestion]) -> str:
    each = [printed(number, question) for number, question in enumerate(questions, 1)]
    blocks = (
        "\n".join([own.heading, own.instruction, *filter(None, [own.sentence]), "", *own.lines])
        for own in each
    )
    keys = (f"{number}. {own.key}" for number, own in enumerate(each, 1))
    return "\n\n".join([DIRECTIONS, *blocks, "\n".join(["Answer key", *keys])])


def reads_back(question: QuizQuestion) -> bool:
    """Not if its own words look like marks or instructions, which would confuse a pupil too."""
    text = as_text([question, question])
    try:
        if isinstance(question, InsertionQuestion):
            asked = [insertion_of(0, q.fields, Reading()) for q in insertion_questions(text)]
            return [each.question for each in asked] == [(question.segments, question.sentence)] * 2
        items = [ordering_of(0, q.fields, Reading()) for q in ordering_questions(text)]
        return [each.sentences for each in items] == [printed(1, question).lines] * 2
    except SeamlineError:
        return False
