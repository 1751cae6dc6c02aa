"""Measure how often `fits` doubts a true sentence, and a stray from another document."""

import random
from dataclasses import replace
from pathlib import Path

from seamline.corpora.records import Answer, Puzzle
from seamline.errors import SeamlineError
from seamline.evaluation.measures import share_of, write_measure
from seamline.inference.loading import load_on
from seamline.runtime.run_folder import SHIPPED
from seamline.steps.command import run
from seamline.steps.solving import placements, read_split

DOUBTED_BELOW = 0.5


def main(
    puzzles: Path,
    answers: Path,
    model: str,
    split: str,
    strays: int,
    cache_dir: Path,
    device: str,
    output: Path,
) -> None:
    """Write the shares of true sentences and of strays whose `fits` is below a half.

    `strays` is the most questions whose sentence is replaced by a stray.
    """
    questions = read_split(puzzles, answers, split)
    core = load_on(SHIPPED / model, device)
    samples = {
        "true_doubted": [puzzle for puzzle, _ in questions],
        "strays_doubted": with_strays(questions, strays),
    }
    figures = []
    for figure, sample in samples.items():
        doubted = []
        for placement in placements(core, sample, cache_dir):
            if placement.fits is None:
                raise SeamlineError(f"{model} has no judge, so it gives no `fits`")
            doubted.append(placement.fits < DOUBTED_BELOW)
        figures.append(share_of(figure, doubted, [puzzle.group for puzzle in sample]))
    write_measure(output, figures)


def with_strays(questions: list[tuple[Puzzle, Answer]], count: int) -> list[Puzzle]:
    """Return questions whose sentence is of another document of the same genre.

    Such a stray is harder to tell than one from any other text.
    """
    rng = random.Random(0)
    strayed = []
    for puzzle, answer in rng.sample(questions, min(count, len(questions))):
        donors = [
            other
            for other, other_answer in questions
            if other.group != puzzle.group and other_answer.genre == answer.genre
        ]
        if donors:
            strayed.append(replace(puzzle, missing=rng.choice(donors).missing))
    return strayed


if __name__ == "__main__":
    run(main)
