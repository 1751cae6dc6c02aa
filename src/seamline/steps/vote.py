"""Combine orderers' predictions by pairwise majority."""

from pathlib import Path

from seamline.corpora.records import read_puzzles
from seamline.decoding.voting import vote
from seamline.errors import SeamlineError
from seamline.evaluation.predictions import (
    Prediction,
    read_predictions,
    write_predictions,
)
from seamline.steps.command import run


def main(puzzles: Path, members: list[Path], weights: list[float], output: Path) -> None:
    voters = [read_predictions(path) for path in members]
    combined = []
    for puzzle in read_puzzles(puzzles):
        if all(puzzle.id in voter for voter in voters):
            ballots = [voter[puzzle.id] for voter in voters]
            confidences = [ballot.confidence or 0.0 for ballot in ballots]
            order, has_cycle = vote(
                puzzle.parts, [ballot.value for ballot in ballots], confidences, weights
            )
            combined.append(Prediction(puzzle.id, order, has_cycle=has_cycle))
    if not combined:
        raise SeamlineError("the members of the vote cover no split in common")
    write_predictions(output, combined)


if __name__ == "__main__":
    run(main)
