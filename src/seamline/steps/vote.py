"""Combine rows' predictions, by their answers or by their probabilities."""

from pathlib import Path

from seamline.corpora.predictions import Prediction, read_predictions, write_predictions
from seamline.corpora.records import Puzzle, read_puzzles
from seamline.decoding import voting
from seamline.errors import SeamlineError
from seamline.steps.command import run


def main(puzzles: Path, members: list[Path], weights: list[float], by: str, output: Path) -> None:
    """Write the vote's prediction for each puzzle that all the `members`' files cover."""
    voters = [read_predictions(path) for path in members]
    combine = _by_answers if by == "answers" else _by_probabilities
    combined = [
        combine(puzzle, [voter[puzzle.id] for voter in voters], weights)
        for puzzle in read_puzzles(puzzles)
        if all(puzzle.id in voter for voter in voters)
    ]
    if not combined:
        raise SeamlineError("the members of the vote cover no split in common")
    write_predictions(output, combined)


def _by_answers(puzzle: Puzzle, ballots: list[Prediction], weights: list[float]) -> Prediction:
    """Return the slot or the order that wins a weighted vote among the members' answers."""
    if puzzle.missing is None:  # a member without an order abstains
        weights = [weight for weight, ballot in zip(weights, ballots, strict=True) if ballot.order]
        ballots = [ballot for ballot in ballots if ballot.order]
        if not ballots:
            return Prediction(puzzle.id, has_cycle=False)
    answers = [ballot.value for ballot in ballots]
    confidences = [ballot.confidence or 0.0 for ballot in ballots]
    if puzzle.missing is not None:
        slot = voting.vote_on_slots(puzzle.parts, answers, confidences, weights)
        return Prediction(puzzle.id, slot=slot)
    order, has_cycle = voting.vote(puzzle.parts, answers, confidences, weights)
    return Prediction(puzzle.id, order, has_cycle=has_cycle)


def _by_probabilities(
    puzzle: Puzzle, ballots: list[Prediction], weights: list[float]
) -> Prediction:
    """Return the best slot or order under the members' pooled probabilities."""
    chances = [ballot.probabilities or ballot.precedence or [] for ballot in ballots]
    if not all(chances):
        raise SeamlineError("a member of the vote stores no probabilities; vote `by: answers`")
    if puzzle.missing is not None:
        return Prediction(puzzle.id, slot=voting.pooled_slot(puzzle.parts, chances, weights))
    return Prediction(puzzle.id, voting.pooled_order(puzzle.parts, chances, weights))


if __name__ == "__main__":
    run(main)
