"""The rows that a config asks for, with every override applied and every name checked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from seamline.config.loading import ConfigError, merge, shipped_rows, validate
from seamline.config.schema import (
    Config,
    DecodingRow,
    ExperimentRow,
    Features,
    OutsideRow,
    Recipe,
    Task,
    Training,
    VoteRow,
)
from seamline.errors import SeamlineError, unknown
from seamline.models.registry import lookup
from seamline.planning.preparation import Preparation, preparation_of

Value = TypeVar("Value")


@dataclass(frozen=True)
class System:
    """A row of the tables."""

    label: str
    tables: list[str]
    task: Task
    tests: list[str]
    seeds: list[int]
    members: list[str]  # the rows whose predictions it is made of
    leaks: bool  # whether the true order reaches it


@dataclass(frozen=True)
class Experiment(System):
    recipe: Recipe
    preparation: Preparation
    train: str


class Plan:
    """Corpus names here are those that are really read, after `stand_ins`."""

    def __init__(self, config: Config) -> None:
        self.config = config
        for name, stand_in in config.stand_ins.items():
            _find("corpus", name, config.corpora, "stand_ins")
            _find("corpus", stand_in or name, config.corpora, f"stand_ins.{name}")
        for model in config.models:
            self._recipe(model, ExperimentRow(model=model, train=""), f"models.{model}")

        self.experiments = {n: self._experiment(n, row) for n, row in config.experiments.items()}
        self.every: dict[str, System] = dict(self.experiments)
        for name, decoding in config.decodings.items():
            self._add("decodings", name, self._decoding(name, decoding))
        for name, outside in config.outside.items():
            self._add("outside", name, self._outside(name, outside))
        for name, vote in config.votes.items():
            self._add("votes", name, self._vote(name, vote))
        for name, comparison in config.audit.items():
            for side in (comparison.row, comparison.against):
                if side not in self.every and side in shipped_rows():
                    continue  # the user removed it, and the line goes with it
                if _find("row", side, self.every, f"audit.{name}").task != "ordering":
                    raise ConfigError(f"audit.{name}", "only orderers can be compared")

        wanted = list(config.rows or self.every)
        for name in wanted:  # grows as it goes
            wanted += _find("row", name, self.every, "rows").members
        self.rows = {name: row for name, row in self.every.items() if name in wanted}
        self.skipped = {name: row for name, row in self.every.items() if name not in wanted}

    @property
    def corpora(self) -> list[str]:
        """Those that the selected rows read."""
        trained = [row.train for row in self.rows.values() if isinstance(row, Experiment)]
        return list(dict.fromkeys(trained + [t for row in self.rows.values() for t in row.tests]))

    def really_read(self, corpus: str) -> str:
        return self.config.stand_ins.get(corpus) or corpus

    def _add(self, section: str, name: str, row: System) -> None:
        if self.every.setdefault(name, row) is not row:
            raise ConfigError(f"{section}.{name}", "another row has the same name")

    def _recipe(self, model: str, row: ExperimentRow, where: str) -> Recipe:
        try:
            entry = lookup(model)
        except SeamlineError as error:
            raise ConfigError(where, str(error)) from None
        package = entry.module.partition(".")[0]
        if not (Path(f"{package}.py").is_file() or Path(package).is_dir() or find_spec(package)):
            raise ConfigError(where, f"there is no {package}.py here, and no such package")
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
        recipe = self._recipe(row.model, row, where)
        task = lookup(row.model).task or _find("corpus", row.train, self.config.corpora, where).task
        train = self._corpus(row.train, task, f"{where}.train")
        if not {"train", "validation"} <= set(self.config.corpora[train].splits):
            raise ConfigError(f"{where}.train", f"{train} lacks a train or a validation split")
        tests = [self._corpus(test, task, f"{where}.test") for test in row.test or [row.train]]
        preparation = preparation_of(recipe, task)
        return Experiment(
            row.label or name,
            row.tables or [],
            task,
            list(dict.fromkeys(tests)),
            row.seeds or self.config.seeds,
            members=[],
            leaks=str(preparation.graphs.resolution).endswith("nearest_gold"),
            recipe=recipe,
            preparation=preparation,
            train=train,
        )

    def _corpus(self, name: str, task: Task, where: str) -> str:
        _find("corpus", name, self.config.corpora, where)
        name = self.really_read(name)
        corpus = self.config.corpora[name]
        if corpus.task != task:
            raise ConfigError(where, f"the model is for {task}, but {name} is for {corpus.task}")
        if corpus.splits == ["train"]:
            raise ConfigError(where, f"{name} has no validation or test split to score")
        return name

    def _decoding(self, name: str, row: DecodingRow) -> System:
        where = f"decodings.{name}.scores"
        model = _find("experiment", row.scores, self.experiments, where).recipe.model
        if not lookup(model).scores_pairs:
            raise ConfigError(where, f"{model} stores no pairwise scores; b_tsort does")
        shared = self._shared([row.scores], where)
        leaks = shared.leaks or row.method == "topological_gold"
        return replace(shared, label=row.label or name, tables=row.tables or [], leaks=leaks)

    def _outside(self, name: str, row: OutsideRow) -> System:
        where = f"outside.{name}.files"
        for path in row.files.values():
            if not Path(path).expanduser().is_file():
                raise ConfigError(where, f"there is no file {path}")
        tests = [self._corpus(corpus, "ordering", where) for corpus in row.files]
        seeds = self.config.seeds
        return System(row.label or name, row.tables or [], "ordering", tests, seeds, [], False)

    def _vote(self, name: str, row: VoteRow) -> System:
        for member in row.weights:
            _find("member", member, dict.fromkeys(row.members), f"votes.{name}.weights")
        shared = self._shared(row.members, f"votes.{name}.members")
        return replace(shared, label=row.label or name, tables=row.tables or [])

    def _shared(self, names: list[str], where: str) -> System:
        """An unnamed row over the corpora and seeds that these orderers have in common."""
        members = [_find("row", name, self.every, where) for name in names]
        if any(member.task != "ordering" for member in members):
            raise ConfigError(where, "only orderers can stand here")
        tests = [test for test in members[0].tests if all(test in m.tests for m in members)]
        seeds = [seed for seed in members[0].seeds if all(seed in m.seeds for m in members)]
        if not tests or not seeds:
            raise ConfigError(where, f"the members share no {'seed' if tests else 'test corpus'}")
        return System("", [], "ordering", tests, seeds, names, any(m.leaks for m in members))


def _find(kind: str, name: str, valid: Mapping[str, Value], where: str) -> Value:
    if name not in valid:
        raise ConfigError(where, unknown(kind, name, valid))
    return valid[name]
