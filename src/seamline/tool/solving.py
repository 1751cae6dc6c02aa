"""From checked requests to results, through the code that the workflow runs. It stores no text."""

import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from seamline.config.loading import model_dir
from seamline.config.schema import Task
from seamline.corpora.records import Puzzle
from seamline.corpora.requests import ToInsert, ToOrder
from seamline.models.solver import Guess
from seamline.storage import batched
from seamline.text.layout import plain_text, without_list_marks
from seamline.tool.model_names import find_run
from seamline.tool.pipeline import Pipeline
from seamline.tool.results import Insertion, Ordering
from seamline.training.run_files import DESCRIPTION, WEIGHTS

ORDERED_TOGETHER, INSERTED_TOGETHER = 32, 4  # a second or two of work


def order(
    requests: Iterable[ToOrder], model: str | os.PathLike[str] | None, device: str
) -> Iterator[Ordering]:
    folder = find_run(model, "ordering")
    for batch in batched(requests, ORDERED_TOGETHER):
        puzzles = [
            Puzzle("", "", "", list(map(plain_text, without_list_marks(r.sentences))))
            for r in batch
            if len(r.sentences) > 1
        ]
        guesses = iter(_loaded(folder, "ordering", device).solve(puzzles) if puzzles else [])
        for request in batch:
            guess = next(guesses) if len(request.sentences) > 1 else Guess([0], 1.0)
            sentences = [request.sentences[index] for index in guess.answer]
            yield Ordering(request.id, guess.answer, sentences, guess.confidence)


def insert(
    requests: Iterable[ToInsert], model: str | os.PathLike[str] | None, device: str
) -> Iterator[Insertion]:
    folder = find_run(model, "insertion")
    for batch in batched(requests, INSERTED_TOGETHER):
        puzzles = [
            Puzzle(
                "",
                "",
                "",
                list(map(plain_text, r.question.segments)),
                plain_text(r.question.missing),
            )
            for r in batch
        ]
        for request, guess in zip(
            batch, _loaded(folder, "insertion", device).solve(puzzles), strict=True
        ):
            slot = guess.answer
            yield Insertion(
                request.id,
                slot,
                request.labels[slot],
                guess.probabilities,
                request.question.filled(slot),
                guess.fits,
            )


@lru_cache(maxsize=2)
def _kept(folder: Path, task: Task, device: str, stamp: object) -> Pipeline:
    return Pipeline(folder, task, device, model_dir(None))


def _loaded(folder: Path, task: Task, device: str) -> Pipeline:
    """Kept between calls, until the run is trained again."""
    stamp = tuple((folder / name).stat().st_mtime_ns for name in (DESCRIPTION, WEIGHTS))
    return _kept(folder.resolve(), task, device, stamp)
