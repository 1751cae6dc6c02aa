"""From checked requests to results, through the code that the workflow runs. It stores no text."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from seamline.config.loading import model_dir
from seamline.config.schema import Task
from seamline.corpora.questions import in_sentences
from seamline.corpora.records import Puzzle
from seamline.corpora.requests import ToInsert, ToOrder
from seamline.device import choose_device
from seamline.embedding.encoder import Encoder
from seamline.graphs.examples import Examples
from seamline.graphs.insertion import build_insertion_graphs
from seamline.graphs.ordering import build_ordering_graphs
from seamline.models.registry import MODELS, options_of
from seamline.models.solver import Guess
from seamline.planning.preparation import preparation_of
from seamline.storage import batched
from seamline.text.layout import plain_text, without_list_marks
from seamline.text.mentions import Resolver
from seamline.text.parsing import CachedParser
from seamline.text.pipelines import fetch_pipeline
from seamline.text.resolution import ResolvedSentence, resolve_document
from seamline.text.resolvers import load_resolver
from seamline.tool.model_names import find_run
from seamline.tool.results import Insertion, Ordering
from seamline.training.run_files import DESCRIPTION, WEIGHTS, read_recipe
from seamline.training.runs import load_run, predict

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
            )


class _Loaded:
    """A run, with the stages that come before it in the workflow."""

    def __init__(self, folder: Path, task: Task, device: str, stamp: object) -> None:
        self.setting, self.device = device, choose_device(device)
        if read_recipe(folder / DESCRIPTION).model not in MODELS:
            sys.path.append(str(Path.cwd()))  # where the workflow finds a user's own model
        self.run = load_run(folder, self.device)
        self.graphs = preparation_of(self.run.recipe, task).graphs
        self.encoder = Encoder(
            self.run.inputs.encoder, self.run.recipe.features.pooling, None, self.device
        )

    def solve(self, puzzles: Sequence[Puzzle]) -> list[Guess]:
        resolved = (
            [self._resolve(in_sentences(p)) for p in puzzles] if self.graphs.resolution else None
        )
        if self.graphs.shape:
            graphs = build_ordering_graphs(
                puzzles, resolved, self.graphs.shape, self.encoder.vectors
            )
        else:
            graphs = build_insertion_graphs(puzzles, self.graphs.view, resolved)
        vectors = (
            self.encoder.vectors(list(graphs.texts))
            if options_of(self.run.recipe).reads_vectors
            else None
        )
        return predict(
            self.run.model, Examples(graphs, vectors, self.run.vocabulary), range(len(puzzles))
        )

    def _resolve(self, puzzle: Puzzle) -> list[ResolvedSentence]:
        return resolve_document(self._parser.parse(puzzle.parts), self._resolver)

    @cached_property
    def _parser(self) -> CachedParser:
        backend, folder = self.run.recipe.features.parser, model_dir(None)
        return CachedParser(backend, fetch_pipeline(backend, folder), folder, None, self.setting)

    @cached_property
    def _resolver(self) -> Resolver | None:
        coreference = self.run.recipe.features.coreference
        if coreference == "stanza":
            fetch_pipeline("stanza_coref", model_dir(None))
        return load_resolver(coreference, model_dir(None), self.setting)


_kept = lru_cache(maxsize=2)(_Loaded)


def _loaded(folder: Path, task: Task, device: str) -> _Loaded:
    """Kept between calls, until the run is trained again."""
    stamp = tuple((folder / name).stat().st_mtime_ns for name in (DESCRIPTION, WEIGHTS))
    return _kept(folder.resolve(), task, device, stamp)
