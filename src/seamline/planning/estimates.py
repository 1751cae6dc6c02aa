"""How long jobs take on one CPU core. A scheduler's limit is a multiple of that."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from math import inf
from pathlib import Path
from typing import NamedTuple

from seamline.config.loading import load_sources, read_yaml
from seamline.config.options import FINE_TUNED
from seamline.linguistics.resolver_kinds import PIPELINE_OF
from seamline.models.registry import lookup, options_of
from seamline.planning.encoder_costs import EncoderCosts
from seamline.planning.files import corpus_files
from seamline.planning.plan import Plan
from seamline.planning.systems import Experiment
from seamline.runtime.paths import resource, visible_files

_SHARES = {"train": 0.8, "validation": 0.1, "test": 0.1}


class _Size(NamedTuple):
    puzzles: dict[str, float]  # by split
    words_a_puzzle: float
    words_in_files: float


class Estimates:
    """Estimates of time, in seconds: a step's start, plus its rate times its words.

    The starts and the rates are in resources/costs.yaml, where a rate is for 1,000 words.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.costs = read_yaml(resource("costs.yaml"))
        self._encoders = EncoderCosts(self.costs, plan.config.precision)
        self._size = cache(self._size_of)
        preparations = [row.preparation for row in plan.experiments.values()]
        embeddings = [stages.embedding for stages in preparations if stages.embedding]
        self._embeddings = {embedding.key: embedding for embedding in embeddings}

    def of_job(self, log: str, wildcards: Mapping[str, str]) -> float:
        """Return the seconds that a job takes, given the path of its log.

        The log names its step, also when an importing workflow has renamed its rule.
        """
        step = log.partition("/logs/")[2].partition("/")[0].removesuffix(".log")
        return self.of_step(step, wildcards)

    def of_step(self, step: str, wildcards: Mapping[str, str]) -> float:
        """Return the seconds that the step's job with these wildcards takes."""
        start = self.costs["start"].get(step, self.costs["start"]["other"])
        if "shards" in wildcards:
            return start + self._work(step, wildcards) / int(wildcards["shards"])
        if self.plan.config.shards > 1 and self._is_divided(step, wildcards):
            return start  # it only gathers what its shards did
        return start + self._work(step, wildcards)

    def of_row(self, name: str) -> float:
        """Return the time to train and predict, without the preparation that rows share."""
        row = self.plan.experiments.get(name)
        if row is None:
            return self.costs["start"]["other"]
        start = self.costs["start"]["train"]
        points = [self.plan.experiments[key] for key in self.plan.points_of(name)]
        one_seed = sum(start + self._training(point) for point in points if not point.shipped)
        one_seed += sum(start + self._predicting(row, corpus) for corpus in row.tests)
        seconds = one_seed * len(row.seeds)
        if not row.is_fixed:
            for protocol in row.protocols:
                seeds = self.plan.protocols[protocol].seeds
                seconds += (start + self._rounds(row, protocol)) * len(seeds)
        return seconds

    def _is_divided(self, step: str, wildcards: Mapping[str, str]) -> bool:
        """Return whether the job's work is left to shards, when the config has several."""
        if step == "predict":
            return options_of(self.plan.experiments[wildcards["row"]].recipe).runs_encoder
        return step in ("parse", "embed") or wildcards.get("coreference") in PIPELINE_OF

    def _work(self, step: str, wildcards: Mapping[str, str]) -> float:
        """Return the seconds of a step's whole work, without its start, or 0 if it has no rate."""
        row = self.plan.experiments.get(wildcards.get("row", ""))
        corpus = wildcards.get("corpus")
        if step in self.costs["measuring"]:
            return self._measuring(step, wildcards)
        if row and step == "train":
            return self._training(row)
        if not corpus:
            return 0.0
        if row and step == "cross_validate":
            return self._rounds(row, corpus)
        if row and step == "predict":
            return self._predicting(row, corpus)
        if step == "embed":
            return self._embedding(corpus, wildcards["key"])
        if step not in self.costs["preparing"]:
            return 0.0
        rate = self._preparing_rate(step, wildcards)
        if step == "filter":
            return rate * self._size(corpus).words_in_files / 1000
        return rate * self._words(corpus, dict.fromkeys(_SHARES)) / 1000

    def _measuring(self, step: str, wildcards: Mapping[str, str]) -> float:
        """Return the seconds of a measure, from the counts in its name and the model's speed."""
        rates = self.costs["measuring"][step]
        seconds_with_best = sum(rate * int(wildcards[count]) for count, rate in rates.items())
        shipped = self.costs["shipped"]
        return seconds_with_best * shipped[wildcards.get("model", "best")] / shipped["best"]

    def _preparing_rate(self, step: str, wildcards: Mapping[str, str]) -> float:
        """Return the seconds for 1,000 words, which depend on the parser or resolver."""
        program = wildcards.get("coreference", wildcards.get("parser", ""))
        if program == "stanza":
            return self.costs["stanza"]
        if PIPELINE_OF.get(program) == "corenlp":
            return self.costs["corenlp"]
        return self.costs["preparing"][step]

    def _training(self, row: Experiment) -> float:
        """Return the seconds to train and calibrate one run, with each epoch's validation."""
        settings = row.recipe.training
        validation_words = sum(
            self._words(corpus, {"validation": settings.validation_limit}) for corpus in row.train
        )
        validating = self._rate(row, "predict") * validation_words
        calibrating = validating if lookup(row.recipe.model).is_calibrated else 0.0
        if not (options_of(row.recipe).trains and row.train):
            return calibrating
        words = sum(self._words(corpus, {"train": settings.limit}) for corpus in row.train)
        if settings.epoch_size:
            puzzles = sum(self._size(corpus).puzzles["train"] for corpus in row.train)
            all_words = sum(self._words(corpus, {"train": None}) for corpus in row.train)
            words = settings.epoch_size * all_words / max(puzzles, 1)
        epoch = self._rate(row, "train") * words + validating
        return calibrating + epoch * self._epochs(settings.epochs, settings.patience)

    def _rounds(self, row: Experiment, name: str) -> float:
        """Return the seconds to train a row for all rounds of the protocol `name`, for one seed."""
        protocol = self.plan.protocols[name]
        settings = row.recipe.training.model_dump() | protocol.training
        patience = settings["patience"] if protocol.folds else None
        epochs = self._epochs(settings["epochs"], patience)
        training_share = 1 - (protocol.share or 0.2)
        words = self._words(protocol.corpus, {"test": None}) * training_share
        return (protocol.folds or 1) * epochs * words * self._rate(row, "train")

    def _epochs(self, most: int, patience: int | None) -> int:
        """Return how many epochs training is likely to run before it stops."""
        return min(most, self.costs["best_epoch"] + patience) if patience else most

    def _predicting(self, row: Experiment, corpus: str) -> float:
        """Return the seconds to predict a corpus's validation and test puzzles."""
        limit = row.preparation.graphs.validation_limit
        return self._rate(row, "predict") * self._words(corpus, {"validation": limit, "test": None})

    def _embedding(self, corpus: str, key: str) -> float:
        """Return the seconds to encode a corpus's texts for the embedding with this key."""
        embedding = self._embeddings[key]
        limits: dict[str, int | None] = dict.fromkeys(_SHARES)
        readings = 1
        if embedding.graphs:
            limits["train"] = embedding.graphs.limit
            limits["validation"] = embedding.graphs.validation_limit
            readings = self.costs["readings"].get(embedding.graphs.view, 1)
        words = readings * self._words(corpus, limits)
        return self.costs["embedding"] * self._encoders.whole(embedding.encoder) * words / 1000

    def _rate(self, row: Experiment, work: str) -> float:
        """Return the seconds that a row takes for one word. `work` is "train" or "predict".

        The time to predict includes that of the rows that it uses, unless it is a judge.
        """
        if row.shipped and row.shipped.name in self.costs["shipped"]:
            return self.costs["shipped"][row.shipped.name] / 1000
        is_tuned = row.recipe.options.get("sentence_encoder") in FINE_TUNED
        model = "ranktxnet" if is_tuned else row.recipe.model  # which tunes one in the same way
        rates = self.costs["models"].get(model, self.costs["models"]["other"])
        rate = rates.get(work, 0) / 1000
        if options_of(row.recipe).runs_encoder:
            cost_of = self._encoders.training if work == "train" else self._encoders.predicting
            rate *= cost_of(row.recipe)
        if row.recipe.model == "likelihood" and row.uses and "likelihood" in self.plan.rows:
            rate = 0  # that row leaves the language model's scores in the cache
        if work == "predict" and row.recipe.model != "judge":
            for name in row.uses:
                rate += self._rate(replace(self.plan.experiments[name], uses=[]), work)
        return rate

    def _words(self, corpus: str, limits: Mapping[str, int | None]) -> float:
        """Return the words of these splits, each cut to its limit if it has one."""
        size = self._size(corpus)
        puzzles = sum(min(size.puzzles[split], limit or inf) for split, limit in limits.items())
        return size.words_a_puzzle * puzzles

    def _size_of(self, name: str) -> _Size:
        """Return a corpus's size after its sample and limits, from costs.yaml or from its files."""
        corpus = self.plan.config.corpora[name]
        entry = "prose_passages" if corpus.passages else corpus.source or name
        listed_sizes = None if corpus.path else self.costs["corpora"].get(entry)
        sizes = listed_sizes or self._sizes_from_files(name)
        documents = {split: float(sizes.get(split, 0)) for split in _SHARES}
        all_documents = sum(documents.values())
        sampled_share = min(1.0, (corpus.sample or all_documents) / max(all_documents, 1))
        limits: dict[str, float | None] = {str(key): limit for key, limit in corpus.limit.items()}
        for scored_split, per_genre in corpus.scored.per_genre.items():
            if per_genre and not limits.get(scored_split):
                limits[scored_split] = per_genre * sizes.get("genres", 1)
        puzzles = {}
        for split, count in documents.items():
            kept = min(count * sampled_share, limits.get(split) or count)
            puzzles[split] = kept * corpus.questions
        return _Size(puzzles, sizes["words"], all_documents * sizes["words"])

    def _sizes_from_files(self, name: str) -> dict[str, float]:
        """Return the documents in each split, guessed from the files' bytes, and their "words".

        A document is taken to have 100 words in 600 bytes, and gzip to shrink it to a third.
        """
        config = self.plan.config
        sizes = dict.fromkeys(_SHARES, 0.0)
        for split_of_file, place in corpus_files(config, load_sources(config), name):
            path = Path(place)
            if not path.exists():
                continue
            files = visible_files(path) if path.is_dir() else [path]
            size = sum(file.stat().st_size * (3 if file.suffix == ".gz" else 1) for file in files)
            shares = _SHARES if split_of_file == "all" else {split_of_file: 1.0}
            for split, share in shares.items():
                sizes[split] += share * size / 600
        return sizes | {"words": 100}


def in_words(seconds: float) -> str:
    """Return a duration as text, such as "45 min" or "2.5 h"."""
    minutes = max(1, round(seconds / 60))
    return f"{minutes} min" if minutes < 120 else f"{minutes / 60:.1f} h"
