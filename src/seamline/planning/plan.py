"""The rows that a config asks for, with every override applied and every name checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from seamline.config.loading import ConfigError, merge, validate
from seamline.config.schema import Config, ExperimentRow, Features, Recipe, Task, Training, VoteRow
from seamline.errors import unknown
from seamline.models.registry import MODELS
from seamline.planning.preparation import Preparation, preparation_of

Value = TypeVar("Value")


@dataclass(frozen=True)
class Experiment:
    label: str
    task: Task
    recipe: Recipe
    preparation: Preparation
    train: str
    tests: list[str]
    seeds: list[int]


@dataclass(frozen=True)
class Vote:
    label: str
    members: list[str]
    tests: list[str]
    seeds: list[int]


class Plan:
    """Corpus names here are those that are really read, after `stand_ins`."""

    def __init__(self, config: Config) -> None:
        self.config = config
        for name, stand_in in config.stand_ins.items():
            _find("corpus", name, config.corpora, "stand_ins")
            _find("corpus", stand_in or name, config.corpora, f"stand_ins.{name}")
        for model in config.models:
            self._recipe(model, ExperimentRow(model=model, train=""), f"models.{model}")
        for name in config.votes.keys() & config.experiments.keys():
            raise ConfigError(f"votes.{name}", "an experiment has the same name")

        self.experiments = {n: self._experiment(n, row) for n, row in config.experiments.items()}
        self.votes = {name: self._vote(name, row) for name, row in config.votes.items()}
        every: dict[str, Experiment | Vote] = {**self.experiments, **self.votes}
        wanted = set(config.rows or every)
        for name in config.rows or []:
            if isinstance(row := _find("row", name, every, "rows"), Vote):
                wanted.update(row.members)
        self.rows = {name: row for name, row in every.items() if name in wanted}
        self.skipped = {name: row for name, row in every.items() if name not in wanted}

    @property
    def corpora(self) -> list[str]:
        """Those that the selected rows read."""
        rows = [row for row in self.rows.values() if isinstance(row, Experiment)]
        return list(dict.fromkeys(name for row in rows for name in (row.train, *row.tests)))

    def _recipe(self, model: str, row: ExperimentRow, where: str) -> Recipe:
        entry = _find("model", model, MODELS, where)
        layers = [self.config.models[model], row] if model in self.config.models else [row]
        options = merge(*(layer.options for layer in layers))
        features = merge(self.config.features.model_dump(), *(layer.features for layer in layers))
        training = merge(self.config.training.model_dump(), *(layer.training for layer in layers))
        recipe = Recipe(
            model=model,
            options=validate(entry.options, options, f"{where}.options").model_dump(mode="json"),
            features=validate(Features, features, f"{where}.features"),
            training=validate(Training, training, f"{where}.training"),
        )
        if (glove := recipe.features.word_vectors) and not Path(glove).expanduser().is_file():
            raise ConfigError("features.word_vectors", f"there is no file {glove}")
        return recipe

    def _experiment(self, name: str, row: ExperimentRow) -> Experiment:
        where = f"experiments.{name}"
        recipe, task = self._recipe(row.model, row, where), MODELS[row.model].task
        train = self._corpus(row.train, task, f"{where}.train")
        if not {"train", "validation"} <= set(self.config.corpora[train].splits):
            raise ConfigError(f"{where}.train", f"{train} lacks a train or a validation split")
        tests = [self._corpus(test, task, f"{where}.test") for test in row.test or [row.train]]
        return Experiment(
            row.label or name,
            task,
            recipe,
            preparation_of(recipe),
            train,
            list(dict.fromkeys(tests)),
            row.seeds or self.config.seeds,
        )

    def _corpus(self, name: str, task: Task, where: str) -> str:
        _find("corpus", name, self.config.corpora, where)
        name = self.config.stand_ins.get(name) or name
        corpus = self.config.corpora[name]
        if corpus.task != task:
            raise ConfigError(where, f"the model is for {task}, but {name} is for {corpus.task}")
        if corpus.splits == ["train"]:
            raise ConfigError(where, f"{name} has no validation or test split to score")
        return name

    def _vote(self, name: str, row: VoteRow) -> Vote:
        where = f"votes.{name}.members"
        members = [_find("experiment", member, self.experiments, where) for member in row.members]
        if any(member.task != "ordering" for member in members):
            raise ConfigError(where, "only orderers can vote")
        tests = [test for test in members[0].tests if all(test in m.tests for m in members)]
        seeds = [seed for seed in members[0].seeds if all(seed in m.seeds for m in members)]
        if not tests or not seeds:
            raise ConfigError(where, f"the members share no {'seed' if tests else 'test corpus'}")
        return Vote(row.label or name, row.members, tests, seeds)


def _find(kind: str, name: str, valid: Mapping[str, Value], where: str) -> Value:
    if name not in valid:
        raise ConfigError(where, unknown(kind, name, valid))
    return valid[name]
