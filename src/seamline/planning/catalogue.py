"""Every row of a config, with every override applied and every name checked."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from seamline.config.loading import built_in
from seamline.config.schema import (
    Config,
    DecodingRow,
    ExperimentRow,
    OutsideRow,
    Protocol,
    Recipe,
    TableRow,
    Training,
    VoteRow,
)
from seamline.errors import unknown
from seamline.models.preparation import Preparation, preparation_of
from seamline.models.registry import lookup, options_of
from seamline.planning.files import absent_corpora
from seamline.planning.recipes import (
    recipe_of,
    shipped_folder,
    stored_start,
    sweep_points,
)
from seamline.planning.systems import Experiment, System
from seamline.runtime.choices import Task
from seamline.runtime.hashing import value_hash
from seamline.runtime.settings import ConfigError, validate

Value = TypeVar("Value")


class Catalogue:
    """Corpus names here are those that are really read, after `stand_ins`.

    A target is what predictions are made on: a corpus or a protocol.
    """

    def __init__(self, config: Config) -> None:
        self.config = config
        for name, stand_in in config.stand_ins.items():
            find("corpus", name, config.corpora, "stand_ins")
            find("corpus", stand_in or name, config.corpora, f"stand_ins.{name}")
        self.absent = absent_corpora(config)
        for model in config.models:
            recipe_of(config, ExperimentRow(model=model), f"models.{model}")
        self.protocols = {name: self._protocol(name, p) for name, p in config.protocols.items()}
        self.columns = {name: self._columns(name) for name in config.insertion_tables}

        # With the sweeps' candidates, which are no rows.
        self.experiments: dict[str, Experiment] = {}
        self._begun: set[str] = set()
        self.every: dict[str, System] = {
            n: self._named(n, "experiments") for n in config.experiments
        }
        for name, decoding in config.decodings.items():
            self._add("decodings", name, self._decoding(name, decoding))
        for name, outside in config.outside.items():
            self._add("outside", name, self._outside(name, outside))
        for name, vote in config.votes.items():
            self._add("votes", name, self._vote(name, vote))
        for name, comparison in config.audit.items():
            tasks = {"ordering", "insertion"}
            for side in (comparison.row, comparison.against):
                if side not in self.every and side in built_in("experiments", "decodings", "votes"):
                    continue  # the user removed it, and the line goes with it
                tasks &= set(find("row", side, self.every, f"audit.{name}").tasks)
            if not tasks:
                raise ConfigError(f"audit.{name}", "an orderer cannot be compared with an inserter")

    def really_read(self, corpus: str) -> str:
        return self.config.stand_ins.get(corpus) or corpus

    def corpus_of(self, target: str) -> str:
        return self.protocols[target].corpus if target in self.protocols else target

    def task_of(self, target: str) -> Task:
        return self.config.corpora[self.corpus_of(target)].task

    def preparation_for(self, name: str, target: str) -> Preparation:
        return self.experiments[name].preparations[self.task_of(target)]

    def _add(self, section: str, name: str, row: System) -> None:
        if self.every.setdefault(name, row) is not row:
            raise ConfigError(f"{section}.{name}", "another row has the same name")

    def _protocol(self, name: str, protocol: Protocol) -> Protocol:
        where = f"protocols.{name}"
        if name in self.config.corpora:
            raise ConfigError(where, "a corpus has the same name")
        validate(
            Training, self.config.training.model_dump() | protocol.training, f"{where}.training"
        )
        corpus = self._corpus(protocol.corpus, ["insertion"], f"{where}.corpus")
        return protocol.model_copy(update={"corpus": corpus})

    def _columns(self, table: str) -> list[str]:
        """A built-in protocol that was removed takes its columns with it."""
        removed = built_in("protocols") - self.protocols.keys()
        return [
            name
            if name in self.protocols
            else self._corpus(name, ["insertion"], f"insertion_tables.{table}")
            for name in self.config.insertion_tables[table].columns
            if name not in removed
        ]

    def _protocols_of(self, row: TableRow, task: Task) -> list[str]:
        columns = {name for table in row.tables or [] for name in self.columns.get(table, [])}
        return [name for name in self.protocols if name in columns and task == "insertion"]

    def _named(self, name: str, where: str) -> Experiment:
        row = find("experiment", name, self.config.experiments, where)
        if name not in self.experiments:
            if name in self._begun:
                raise ConfigError(where, f"{name} would have to be trained before itself")
            self._begun.add(name)
            self.experiments[name] = self._experiment(name, row)
        return self.experiments[name]

    def _start(self, name: str, setting: str) -> tuple[str | Path, Recipe]:
        """A row's own name means the weights that are shipped for it."""
        where = f"experiments.{name}.start_from"
        if setting != name and setting in self.config.experiments:
            earlier = self._named(setting, where)
            return setting, earlier.recipe
        return stored_start(setting, self.config.experiments, where)

    def _partners(self, names: Iterable[str], model: str, where: str) -> list[str]:
        partners = {name: self._named(name, where).recipe.model for name in names}
        if Counter(partners.values()) - Counter(allowed := lookup(model).uses):
            kinds = " and ".join(f"one {each} row" for each in allowed) or "no other row"
            raise ConfigError(where, f"a {model} row uses {kinds}")
        if model == "fusion" and not partners:
            raise ConfigError(where, "a fusion needs a row to use")
        return list(partners)

    def _experiment(self, name: str, row: ExperimentRow) -> Experiment:
        where, config = f"experiments.{name}", self.config
        start, earlier = self._start(name, row.start_from) if row.start_from else (None, None)
        recipe = recipe_of(config, row, where, earlier)
        task = lookup(recipe.model).task
        if task is None:
            task = find("corpus", (row.train or ["null"])[0], config.corpora, f"{where}.train").task
        train = [self._corpus(corpus, [task], f"{where}.train") for corpus in row.train or []]
        for corpus in train:
            if not {"train", "validation"} <= set(config.corpora[corpus].splits):
                raise ConfigError(f"{where}.train", f"{corpus} lacks a train or a validation split")
        tasks = lookup(recipe.model).tasks or (task,)
        tests = [self._corpus(test, tasks, f"{where}.test") for test in row.test or row.train or []]
        protocols, trains = self._protocols_of(row, task), options_of(recipe).trains
        in_a_table = task == "insertion" and self.columns.keys() & set(row.tables or [])
        if not train and (row.sweep or (trains and (tests or not in_a_table))):
            raise ConfigError(f"{where}.train", f"{recipe.model} needs a corpus to train on")
        shipped = shipped_folder(name, where) if row.shipped and not config.retrain else None
        if is_fixed := bool(shipped) or not trains:
            tests += map(self.corpus_of, protocols)
            if not tests:
                raise ConfigError(f"{where}.test", "the row needs a corpus to be scored on")

        if (start or row.uses) and protocols and not is_fixed:
            raise ConfigError(f"{where}.tables", "a protocol trains a row alone and from nothing")
        removed = built_in("experiments") - config.experiments.keys() if shipped else set()
        uses = self._partners(
            (n for n in row.uses or [] if n not in removed), recipe.model, f"{where}.uses"
        )

        train = [] if shipped else train
        without = [corpus for corpus in dict.fromkeys([*train, *tests]) if corpus in self.absent]
        if train and not (train := [corpus for corpus in train if corpus not in without]):
            tests, protocols = [], []  # it cannot be made
        tests = [corpus for corpus in tests if corpus not in without]
        preparation = preparation_of(recipe, task)
        return Experiment(
            row.label or name,
            row.tables or [],
            tasks,
            list(dict.fromkeys(tests)),
            (row.seeds or config.seeds)[: 1 if is_fixed else None],
            members=[],
            leaks=str(preparation.graphs.resolution).endswith("nearest_gold"),
            protocols=protocols,
            is_fixed=is_fixed,
            without=without,
            recipe=recipe,
            preparations={task: preparation_of(recipe, task) for task in tasks},
            train=tuple(dict.fromkeys(train)),
            uses=uses,
            start_from=start,
            shipped=shipped,
            candidates=self._candidates(name, row, preparation),
        )

    def _candidates(
        self, name: str, row: ExperimentRow, preparation: Preparation
    ) -> dict[str, str]:
        found = {}
        for words, point in sweep_points(row, f"experiments.{name}"):
            candidate = self._experiment(name, point)
            if candidate.preparation != preparation or candidate.is_fixed:
                raise ConfigError(
                    f"experiments.{name}.sweep", "it needs trained models that share their input"
                )
            # Named by content, so that a wider grid trains only its new points.
            key = f"{name}-{value_hash(words)[:8]}"
            self.experiments[key], found[key] = candidate, words
        return found

    def _corpus(self, name: str, tasks: Sequence[Task], where: str) -> str:
        find("corpus", name, self.config.corpora, where)
        name = self.really_read(name)
        corpus = self.config.corpora[name]
        if corpus.task not in tasks:
            raise ConfigError(
                where, f"the model is for {tasks[0]}, but {name} is for {corpus.task}"
            )
        if corpus.splits == ["train"]:
            raise ConfigError(where, f"{name} has no validation or test split to score")
        return name

    def _decoding(self, name: str, row: DecodingRow) -> System:
        where = f"decodings.{name}.scores"
        model = find("experiment", row.scores, self.experiments, where).recipe.model
        if not lookup(model).scores_pairs:
            raise ConfigError(where, f"{model} stores no pairwise scores; b_tsort does")
        shared = self._made_of(name, row, [row.scores], where)
        return replace(shared, leaks=shared.leaks or row.method == "topological_gold")

    def _outside(self, name: str, row: OutsideRow) -> System:
        where = f"outside.{name}.files"
        for path in row.files.values():
            if not Path(path).expanduser().is_file():
                raise ConfigError(where, f"there is no file {path}")
        task = find("corpus", next(iter(row.files)), self.config.corpora, where).task
        tests = [self._corpus(corpus, [task], where) for corpus in row.files]
        label, tables = row.label or name, row.tables or []
        without = [corpus for corpus in tests if corpus in self.absent]
        tests, seeds = [corpus for corpus in tests if corpus not in without], self.config.seeds
        return System(label, tables, (task,), tests, seeds, [], False, [], False, without)

    def _vote(self, name: str, row: VoteRow) -> System:
        for member in row.weights:
            find("member", member, dict.fromkeys(row.members), f"votes.{name}.weights")
        return self._made_of(name, row, row.members, f"votes.{name}.members")

    def _made_of(self, name: str, row: TableRow, names: list[str], where: str) -> System:
        """A row over the targets and seeds that these rows have in common."""
        members = [find("row", member, self.every, where) for member in names]
        shared = [task for task in members[0].tasks if all(task in m.tasks for m in members)]
        if not shared:
            raise ConfigError(where, "the members must be only orderers or only inserters")
        task = shared[0]
        seeded = [member for member in members if not member.is_fixed]
        tests = [
            test
            for test in members[0].tests
            if self.task_of(test) == task and all(test in member.tests for member in members)
        ]
        seeds = [
            seed for seed in (seeded or members)[0].seeds if all(seed in m.seeds for m in seeded)
        ]
        protocols = [
            protocol
            for protocol in self._protocols_of(row, task)
            if all(
                self.corpus_of(protocol) in m.tests if m.is_fixed else protocol in m.protocols
                for m in members
            )
        ]
        without = [
            corpus
            for corpus in self.absent
            if self.task_of(corpus) == task and all(corpus in member.without for member in members)
        ]
        # One of ours that nobody asked for may lose its members' corpora to the user's own.
        is_idle = name in built_in("votes") and name not in (self.config.rows or [])
        if not (tests or protocols or without or is_idle) or not seeds:
            lacking = "test corpus" if seeds else "seed"
            own = (
                f"{n}: {m.tests if seeds else m.seeds}" for n, m in zip(names, members, strict=True)
            )
            raise ConfigError(where, f"the members share no {lacking} ({'; '.join(own)})")
        leaks = any(member.leaks for member in members)
        return System(
            row.label or name,
            row.tables or [],
            (task,),
            tests,
            seeds,
            names,
            leaks,
            protocols,
            not seeded,
            without,
        )


def find(kind: str, name: str, valid: Mapping[str, Value], where: str) -> Value:
    if name not in valid:
        raise ConfigError(where, unknown(kind, name, valid))
    return valid[name]
