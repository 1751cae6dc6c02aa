"""Measure a shipped model and its confidence on GUM's written genres, which it never met."""

from pathlib import Path

from seamline.corpora.gum import written_paragraphs
from seamline.corpora.puzzles import SLOTS, make_puzzles
from seamline.corpora.splits import sampling_rank
from seamline.errors import SeamlineError
from seamline.evaluation import scoring
from seamline.evaluation.measures import Measured, write_measure
from seamline.inference.loading import load_on
from seamline.runtime.run_folder import SHIPPED
from seamline.steps.command import run
from seamline.steps.solving import predictions

MOST_SENTENCES = 12  # beyond which the search for an order is not exact
QUESTIONS = 4  # for insertion, of each paragraph


def main(
    gum: Path, model: str, most: int, seed: int, cache_dir: Path, device: str, output: Path
) -> None:
    """Write the model's scores and calibration for both tasks, on up to `most` paragraphs."""
    paragraphs = [
        paragraph
        for paragraph in written_paragraphs(gum)
        if SLOTS <= len(paragraph.sentences) <= MOST_SENTENCES
    ]
    if not paragraphs:
        raise SeamlineError(f"{gum} has no paragraph of {SLOTS} to {MOST_SENTENCES} sentences")
    paragraphs.sort(key=lambda paragraph: sampling_rank(paragraph.id))
    core = load_on(SHIPPED / model, device)
    figures = []
    for task in ("ordering", "insertion"):
        pairs = [
            pair
            for paragraph in paragraphs[:most]
            for pair in make_puzzles(paragraph, task, seed, QUESTIONS)
        ]
        puzzles = [puzzle for puzzle, _ in pairs]
        answers = [answer for _, answer in pairs]
        runs = [predictions(core, puzzles, cache_dir)]
        estimates = scoring.score(runs, answers) | scoring.calibration(runs, answers)
        estimates |= scoring.calibration_baseline(runs[0])
        for metric, estimate in estimates.items():
            figures.append(Measured(f"{task}/{metric}", *estimate, len(answers)))
    write_measure(output, figures)


if __name__ == "__main__":
    run(main)
