"""Decode a run's stored pairwise scores in another way."""

from pathlib import Path

import numpy as np

from seamline.corpora.predictions import (
    SCORED_SPLITS,
    Prediction,
    read_predictions,
    write_predictions,
)
from seamline.corpora.records import read_answers, read_puzzles
from seamline.decoding.pairwise import likeliest_order
from seamline.decoding.topological import topological_order
from seamline.errors import SeamlineError
from seamline.runtime.hashing import content_order
from seamline.steps.command import run


def main(puzzles: Path, scores: Path, method: str, answers: Path | None, output: Path) -> None:
    """Write the orders that `method` makes of the precedence tables in the predictions `scores`."""
    parts = {puzzle.id: puzzle.parts for puzzle in read_puzzles(puzzles)}
    # Only topological_gold, which measures a leak and is labelled so, is handed the answers.
    gold = {}
    if answers:
        gold = {answer.id: answer.value for answer in read_answers(answers, SCORED_SPLITS)}
    decoded = []
    for key, prediction in read_predictions(scores).items():
        if prediction.precedence is None:
            raise SeamlineError(f"{scores} holds no pairwise scores; b_tsort's predictions do")
        precedence = np.array(prediction.precedence)
        if method == "exact":
            order = likeliest_order(precedence, content_order(parts[key]))
        else:
            numbering = gold[key] if method == "topological_gold" else range(len(precedence))
            order = topological_order(precedence, numbering)
        decoded.append(Prediction(key, order))
    write_predictions(output, decoded)


if __name__ == "__main__":
    run(main)
