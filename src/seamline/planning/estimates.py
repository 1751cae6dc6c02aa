"""How long jobs take on one CPU core, for people to read. A scheduler's limit is in the rules."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from seamline.config.loading import load_sources, read_yaml
from seamline.models.registry import lookup, options_of
from seamline.planning.files import corpus_files
from seamline.planning.plan import Plan
from seamline.planning.systems import Experiment
from seamline.runtime.paths import resource, visible_files

_SHARES = {"train": 0.8, "validation": 0.1, "test": 0.1}


class Estimates:
    """In seconds: a step's start, plus its rate in resources/costs.yaml times its words."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.costs = plan, read_yaml(resource("costs.yaml"))
        self._size = cache(self._size_of)
        self._embeddings = {
            each.key: each
            for row in plan.experiments.values()
            if (each := row.preparation.embedding)
        }

    def of_job(self, log: str, wildcards: Mapping[str, str]) -> float:
        """A job's log names its step, also when an importing workflow has renamed its rule."""
        step = log.partition("/logs/")[2].partition("/")[0].removesuffix(".log")
        start = self.costs["start"].get(step, self.costs["start"]["other"])
        row, corpus = self.plan.experiments.get(wildcards.get("row", "")), wildcards.get("corpus")
        work = 0.0
        if row and step == "train":
            work = self._training(row)
        elif row and corpus and step == "cross_validate":
            work = self._rounds(row, corpus)
        elif row and corpus and step == "predict":
            work = self._predicting(row, corpus)
        elif corpus and step == "embed":
            work = self._embedding(corpus, wildcards["key"])
        elif corpus and step in self.costs["preparing"]:
            words = self._size(corpus)[2] if step == "filter" else self._words(corpus, _SHARES)
            work = self.costs["preparing"][step] * words / 1000
        if "shards" in wildcards:
            return start + work / int(wildcards["shards"])
        is_divided = step in ("parse", "embed") or (
            step == "predict" and row and options_of(row.recipe).runs_encoder
        )
        return start if is_divided and self.plan.config.shards > 1 else start + work

    def of_row(self, name: str) -> float:
        """Its own training and prediction, without the preparation that rows share."""
        if not (row := self.plan.experiments.get(name)):
            return self.costs["start"]["other"]
        start = self.costs["start"]["train"]
        trained = [self.plan.experiments[each] for each in row.candidates or [name]]
        seconds = sum(start + self._training(each) for each in trained if not each.shipped)
        seconds += sum(start + self._predicting(row, corpus) for corpus in row.tests)
        rounds = sum(
            (start + self._rounds(row, each)) * len(self.plan.protocols[each].seeds)
            for each in row.protocols
            if not row.is_fixed
        )
        return seconds * len(row.seeds) + rounds

    def _training(self, row: Experiment) -> float:
        settings = row.recipe.training
        held = sum(self._words(c, {"validation": settings.validation_limit}) for c in row.train)
        seconds = self._rate(row, "predict") * held * lookup(row.recipe.model).is_calibrated
        if not (options_of(row.recipe).trains and row.train):
            return seconds
        words = sum(self._words(corpus, {"train": settings.limit}) for corpus in row.train)
        if settings.epoch_size:
            puzzles = sum(self._size(corpus)[0]["train"] for corpus in row.train)
            every = sum(self._words(corpus, {"train": None}) for corpus in row.train)
            words = settings.epoch_size * every / max(puzzles, 1)
        epoch = self._rate(row, "train") * words + self._rate(row, "predict") * held
        return seconds + epoch * self._epochs(settings.epochs, settings.patience)

    def _rounds(self, row: Experiment, name: str) -> float:
        protocol = self.plan.protocols[name]
        settings = row.recipe.training.model_dump() | protocol.training
        epochs = self._epochs(settings["epochs"], settings["patience"] if protocol.folds else None)
        words = self._words(protocol.corpus, {"test": None}) * (1 - (protocol.share or 0.2))
        return (protocol.folds or 1) * epochs * words * self._rate(row, "train")

    def _epochs(self, most: int, patience: int | None) -> int:
        return min(most, self.costs["best_epoch"] + patience) if patience else most

    def _predicting(self, row: Experiment, corpus: str) -> float:
        limit = row.preparation.graphs.validation_limit
        return self._rate(row, "predict") * self._words(corpus, {"validation": limit, "test": None})

    def _embedding(self, corpus: str, key: str) -> float:
        embedding = self._embeddings[key]
        graphs = embedding.graphs
        limits = {
            "train": graphs and graphs.limit,
            "validation": graphs and graphs.validation_limit,
        }
        readings = self.costs["readings"].get(graphs and graphs.view, 1)
        words = readings * self._words(corpus, limits | {"test": None})
        return self.costs["embedding"] * self._weight(embedding.encoder) * words / 1000

    def _rate(self, row: Experiment, work: str) -> float:
        """For a word, with the rows that it asks as it goes."""
        is_tuned = row.recipe.options.get("sentence_encoder") == "fine_tuned"
        model = "ranktxnet" if is_tuned else row.recipe.model  # which tunes one in the same way
        rates = self.costs["models"].get(model, self.costs["models"]["other"])
        runs_one = options_of(row.recipe).runs_encoder
        own = rates.get(work, 0) * (self._weight(row.recipe.features.encoder) if runs_one else 1)
        if row.recipe.model == "likelihood" and row.uses and "likelihood" in self.plan.rows:
            own = 0  # that row leaves the language model's scores in the cache
        asked = row.uses if work == "predict" and row.recipe.model != "judge" else []
        partners = (replace(self.plan.experiments[name], uses=[]) for name in asked)
        return own / 1000 + sum(self._rate(each, work) for each in partners)

    def _weight(self, encoder: str) -> float:
        known = self.costs["encoders"]
        return next((known[name] for name in known if name in encoder.lower()), known["other"])

    def _words(self, corpus: str, limits: Mapping[str, object]) -> float:
        """Of these splits, each cut to its limit if it has one."""
        puzzles, words, _ = self._size(corpus)
        return words * sum(
            min(puzzles[split], limit) if type(limit) is int else puzzles[split]
            for split, limit in limits.items()
        )

    def _size_of(self, name: str) -> tuple[dict[str, float], float, float]:
        """Each split's puzzles, a puzzle's words, and the words of its files."""
        corpus = self.plan.config.corpora[name]
        entry = "prose_passages" if corpus.passages else corpus.source or name
        known = None if corpus.path else self.costs["corpora"].get(entry)
        sizes = known or self._counted(name)
        documents = {split: float(sizes.get(split, 0)) for split in _SHARES}
        whole = sum(documents.values())
        share = min(1.0, (corpus.sample or whole) / max(whole, 1))
        most: dict[str, float | None] = {str(key): limit for key, limit in corpus.limit.items()}
        for split, count in corpus.scored.per_genre.items():
            most[split] = most.get(split) or (count and count * sizes.get("genres", 1))
        puzzles = {
            split: min(count * share, most.get(split) or count) * corpus.questions
            for split, count in documents.items()
        }
        return puzzles, sizes["words"], whole * sizes["words"]

    def _counted(self, name: str) -> dict[str, float]:
        """From its files' sizes alone, as if each document had a hundred words."""
        sizes, config = dict.fromkeys(_SHARES, 0.0), self.plan.config
        for split, place in corpus_files(config, load_sources(config), name):
            path = Path(place)
            files = visible_files(path) if path.is_dir() else [path] * path.exists()
            size = sum(file.stat().st_size * (3 if file.suffix == ".gz" else 1) for file in files)
            for own, share in (_SHARES if split == "all" else {split: 1.0}).items():
                sizes[own] += share * size / 600
        return sizes | {"words": 100}


def in_words(seconds: float) -> str:
    minutes = max(1, round(seconds / 60))
    return f"{minutes} min" if minutes < 120 else f"{minutes / 60:.1f} h"
