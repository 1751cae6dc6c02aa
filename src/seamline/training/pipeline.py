"""A trained run, with the stages that come before it in the workflow. It caches nothing."""

import sys
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from seamline.config.loading import read_recipe
from seamline.corpora.questions import in_sentences
from seamline.corpora.records import Puzzle
from seamline.embedding.encoder import Encoder
from seamline.graphs.examples import Examples
from seamline.graphs.insertion import build_insertion_graphs
from seamline.graphs.ordering import build_ordering_graphs
from seamline.linguistics.mentions import Resolver
from seamline.linguistics.parsing import CachedParser
from seamline.linguistics.pipelines import fetch_pipeline
from seamline.linguistics.resolution import ResolvedSentence, resolve_document
from seamline.linguistics.resolvers import CachedResolver, load_resolver
from seamline.models.preparation import preparation_of
from seamline.models.registry import MODELS, options_of
from seamline.models.solver import Guess
from seamline.runtime.choices import Task
from seamline.runtime.device import choose_device
from seamline.runtime.hashing import content_order
from seamline.runtime.run_folder import DESCRIPTION
from seamline.training.runs import load_run, predict


class Pipeline:
    """Loads the run in a folder, and takes raw puzzles through every stage to its guesses."""

    def __init__(self, folder: Path, task: Task, device: str, model_dir: Path) -> None:
        self.setting = device  # as the user gave it, such as "auto"
        self.device = choose_device(device)
        self.model_dir = model_dir
        if read_recipe(folder / DESCRIPTION).model not in MODELS:
            sys.path.append(str(Path.cwd()))  # where the workflow finds a user's own model
        self.run = load_run(folder, self.device)
        self.graphs = preparation_of(self.run.recipe, task).graphs
        self.encoder = Encoder(
            self.run.inputs.encoder, self.run.recipe.features.pooling, None, self.device
        )

    def solve(self, puzzles: Sequence[Puzzle]) -> list[Guess]:
        """Return the run's guess for each puzzle, after parsing and embedding it as needed."""
        resolved = None
        if self.graphs.resolution:
            resolved = self._resolve(puzzles)
        if self.graphs.shape:
            graphs = build_ordering_graphs(
                puzzles, resolved, self.graphs.shape, self.encoder.vectors
            )
        else:
            graphs = build_insertion_graphs(puzzles, self.graphs.view, resolved)
        vectors = None
        if options_of(self.run.recipe).reads_vectors:
            vectors = self.encoder.vectors(list(graphs.texts))
        examples = Examples(graphs, vectors, self.run.vocabulary)
        return predict(self.run.model, examples, range(len(puzzles)))

    def _resolve(self, puzzles: Sequence[Puzzle]) -> list[list[ResolvedSentence]]:
        """Return each puzzle's sentences, parsed and with their pronouns resolved."""
        documents = [self._parser.parse(in_sentences(puzzle).parts) for puzzle in puzzles]
        if isinstance(self._resolver, CachedResolver):  # else Java would start for each puzzle
            as_read = []
            for parsed in documents:
                order = content_order([sentence.text for sentence in parsed])
                as_read.append([parsed[index] for index in order])
            self._resolver.read(as_read)
        return [resolve_document(parsed, self._resolver) for parsed in documents]

    @cached_property
    def _parser(self) -> CachedParser:
        backend, folder = self.run.recipe.features.parser, self.model_dir
        return CachedParser(backend, fetch_pipeline(backend, folder), folder, None, self.setting)

    @cached_property
    def _resolver(self) -> Resolver | None:
        coreference = self.run.recipe.features.coreference
        if coreference == "stanza":
            fetch_pipeline("stanza_coref", self.model_dir)
        return load_resolver(coreference, self.model_dir, self.setting)
