"""The ways in which solvers read an insertion puzzle."""

from dataclasses import replace

from seamline.corpora.records import Puzzle
from seamline.text.question import Question


def question_of(puzzle: Puzzle) -> Question:
    assert puzzle.missing is not None
    return Question(puzzle.parts, puzzle.missing)


def sentences_in(puzzle: Puzzle) -> list[str]:
    """Return a puzzle's sentences, with any missing one last."""
    return in_sentences(puzzle).parts


def in_sentences(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with one sentence a part, and any missing one as the last part."""
    if puzzle.missing is None:
        return puzzle
    return replace(puzzle, parts=question_of(puzzle).units()[0], missing=None)
