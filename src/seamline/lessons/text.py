"""A quiz in the words of an exam, which `insert`, `order` and `fill` read back."""

from collections.abc import Iterator, Sequence

from seamline.lessons.heading import Heading
from seamline.lessons.printed import ESTIMATE, Printed, Sheet, sheets_of
from seamline.lessons.questions import QuizQuestion

LEGEND = f"Stars mark the words that tie an answer to its neighbours. {ESTIMATE}"


def as_text(questions: Sequence[QuizQuestion], heading: Heading) -> bytes:
    """Return every version's questions, and then all the keys."""
    sheets = sheets_of(questions)
    blocks = []
    for sheet in sheets:
        version = sheet.version and f"Version {sheet.version}"
        source = heading.source and f"Source: {heading.source}"
        blocks.append("\n".join(filter(None, [version, heading.title, source])))
        for question in sheet.questions:
            blocks += _question(question)
    for sheet in sheets:
        blocks += _key(sheet)
    return ("\n\n".join([*blocks, LEGEND]) + "\n").encode(errors="backslashreplace")


def _question(question: Printed) -> Iterator[str]:
    """Yield a question's blocks of text: its instruction, paragraphs and labelled items."""
    opening = [f"Question {question.number}", question.instruction, question.given]
    yield "\n".join(filter(None, opening))
    for paragraph in question.passage:
        yield " ".join(part.text for part in paragraph)
    if question.items:
        yield "\n".join(f"{label}. {text}" for label, text in question.items.items())


def _key(sheet: Sheet) -> Iterator[str]:
    """Yield a sheet's list of answers, and then each question's text with its ties starred."""
    keys = [f"{question.number}. {question.key}" for question in sheet.questions]
    yield "\n".join([sheet.key_heading, *keys])
    for question in sheet.questions:
        lines = [f"The text of question {question.number} ({question.question.difficulty})"]
        for paragraph in question.restored:
            sentences = (
                "".join(f"*{run.text}*" if run.is_tie else run.text for run in sentence.runs)
                for sentence in paragraph
            )
            lines.append(" ".join(sentences))
        yield "\n".join(lines)
