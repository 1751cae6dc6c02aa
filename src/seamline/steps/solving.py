"""A shipped model's answers to puzzles, for the steps that measure it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from seamline.corpora.predictions import Prediction
from seamline.corpora.questions import question_of
from seamline.corpora.records import Answer, Puzzle, read_answers, stream_puzzles
from seamline.inference.answers import Placement, Shuffled
from seamline.inference.inserter import as_inserter
from seamline.models.remembered import remembering
from seamline.runtime.batching import batched
from seamline.runtime.progress import Pace

BATCH = 32


def read_split(puzzles: Path, answers: Path, split: str) -> list[tuple[Puzzle, Answer]]:
    """Return each puzzle of a split with its answer."""
    answer_of = {answer.id: answer for answer in read_answers(answers, [split])}
    return [
        (puzzle, answer_of[puzzle.id])
        for puzzle in stream_puzzles(puzzles)
        if puzzle.id in answer_of
    ]


def placements(core: Any, puzzles: Sequence[Puzzle], cache_dir: Path) -> Iterator[Placement]:
    """Yield where the model puts each question's missing sentence, caching its scores."""
    inserter = remembering(as_inserter(core), cache_dir)
    for batch in _batches(puzzles, "inserting"):
        yield from inserter.place([question_of(puzzle) for puzzle in batch])


def predictions(core: Any, puzzles: Sequence[Puzzle], cache_dir: Path) -> dict[str, Prediction]:
    """Return the answers to puzzles of one task, by their ids."""
    predicted = {}
    if puzzles[0].missing is not None:
        for puzzle, placed in zip(puzzles, placements(core, puzzles, cache_dir), strict=True):
            confidence = placed.probabilities[placed.slot] if placed.probabilities else None
            predicted[puzzle.id] = Prediction(puzzle.id, slot=placed.slot, confidence=confidence)
        return predicted
    orderer = remembering(core, cache_dir)
    for batch in _batches(puzzles, "ordering"):
        rankings = orderer.rank([Shuffled(puzzle.parts) for puzzle in batch])
        for puzzle, ranking in zip(batch, rankings, strict=True):
            predicted[puzzle.id] = Prediction(
                puzzle.id, order=ranking.orders[0], confidence=ranking.chances[0]
            )
    return predicted


def _batches(puzzles: Sequence[Puzzle], work: str) -> Iterator[list[Puzzle]]:
    """Yield the puzzles in batches, and report the progress under the name `work`."""
    pace = Pace(work, len(puzzles))
    done = 0
    for batch in batched(puzzles, BATCH):
        yield batch
        done += len(batch)
        pace.report(done, f"{done:,} of {len(puzzles):,} puzzles")
