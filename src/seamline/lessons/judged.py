"""A question that the models have read, before one of its forms is chosen for a sheet."""

from collections.abc import Sequence
from dataclasses import dataclass

from seamline.lessons.questions import Difficulty, Kind, QuizQuestion
from seamline.lessons.sections import Sentence
from seamline.text.question import PARAGRAPH_BREAK

EASIER_BY = 1.5  # log-odds beyond the least margin that is fair


@dataclass(frozen=True, eq=False)
class JudgedQuestion:
    kind: Kind
    forms: list[QuizQuestion]  # the same question, with another key in each
    sentences: list[int]  # the numbers of all that it prints, its passage first
    margins: list[float]  # the author's lead over the best wrong answer, or each gap's lead
    is_fair: bool  # else it is doubtful


def question_id(passage: Sequence[Sentence]) -> str:
    """Return an id made of the source and the number of the passage's first sentence."""
    return f"{passage[0].source}#{passage[0].number}"


def difficulty_of(margin: float, fair: float) -> Difficulty:
    return "easier" if margin >= fair + EASIER_BY else "harder"


def segments_of(texts: Sequence[str | None], ends_paragraph: Sequence[bool]) -> list[str]:
    """Return the text around the slots or gaps, which are None in `texts`.

    `ends_paragraph` says of each item of `texts` whether a paragraph break follows it.
    """
    segments = [""]
    for place, text in enumerate(texts):
        if text is None:
            segments.append("")
        else:
            segments[-1] += text
        is_last = place == len(texts) - 1
        if ends_paragraph[place] and not is_last:
            segments[-1] += PARAGRAPH_BREAK
        elif text is not None and not is_last and texts[place + 1] is not None:
            segments[-1] += " "
    return segments
