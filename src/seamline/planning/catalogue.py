"""Every row of a config, with every override applied and every name checked."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from seamline.config.chat_options import ChatOptions
from seamline.config.loading import built_in
from seamline.config.schema import (
    Config,
    DecodingRow,
    ExperimentRow,
    OutsideRow,
    Protocol,
    Published,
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
        self.published = self._published()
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

    def points_of(self, name: str) -> list[str]:
        """Return the experiments of which one is the row's run: its sweep's, or else itself."""
        return list(self.experiments[name].candidates) or [name]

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
            points = [self.experiments[key] for key in earlier.candidates]
            if any(point.recipe.features != earlier.recipe.features for point in points):
                raise ConfigError(where, f"{setting} sweeps its features; name its run's folder")
            return setting, earlier.recipe
        return stored_start(setting, self.config.experiments, where)

    def _partners(self, names: Iterable[str], model: str, where: str) -> list[str]:
        partners = {name: self._named(name, where).recipe.model for name in names}
        allowed = lookup(model).uses
        if Counter(partners.values()) - Counter(allowed):
            kinds = " and ".join(f"one {kind} row" for kind in allowed) or "no other row"
            raise ConfigError(where, f"a {model} row uses {kinds}")
        if model == "fusion" and not partners:
            raise ConfigError(where, "a fusion needs a row to use")
        return list(partners)

    def _tasks(self, row: ExperimentRow, recipe: Recipe, where: str) -> tuple[Task, ...]:
        """Return the tasks that a row can be scored on. It trains on the first."""
        corpora, options = self.config.corpora, options_of(recipe)
        if isinstance(options, ChatOptions):
            tests = [find("corpus", name, corpora, f"{where}.test") for name in row.test or []]
            asked = [corpus.task for corpus in tests if corpus.task in options.tasks]
            return tuple(dict.fromkeys(asked)) or options.tasks[:1]
        if lookup(recipe.model).tasks:
            return lookup(recipe.model).tasks
        # A user's own model is for the task of its corpus.
        return (find("corpus", (row.train or ["null"])[0], corpora, f"{where}.train").task,)

    def _training_corpora(self, row: ExperimentRow, task: Task, where: str) -> list[str]:
        names = [self._corpus(name, [task], where) for name in row.train or []]
        for name in names:
            if not {"train", "validation"} <= set(self.config.corpora[name].splits):
                raise ConfigError(where, f"{name} lacks a train or a validation split")
        return list(dict.fromkeys(names))

    def _experiment(self, name: str, row: ExperimentRow) -> Experiment:
        where, config = f"experiments.{name}", self.config
        start, earlier = self._start(name, row.start_from) if row.start_from else (None, None)
        recipe = recipe_of(config, row, where, earlier)
        options = options_of(recipe)
        tasks = self._tasks(row, recipe, where)
        task = tasks[0]
        train = self._training_corpora(row, task, f"{where}.train")
        tests = [self._corpus(test, tasks, f"{where}.test") for test in row.test or row.train or []]
        protocols = self._protocols_of(row, task)

        in_a_table = task == "insertion" and self.columns.keys() & set(row.tables or [])
        runs_under_protocols_only = in_a_table and not tests
        if not train and (row.sweep or (options.trains and not runs_under_protocols_only)):
            raise ConfigError(f"{where}.train", f"{recipe.model} needs a corpus to train on")
        shipped = shipped_folder(name, where) if row.shipped and not config.retrain else None
        is_fixed = bool(shipped) or not options.trains
        if is_fixed:
            tests += map(self.corpus_of, protocols)
            if not tests:
                raise ConfigError(f"{where}.test", "the row needs a corpus to be scored on")
        elif protocols and (start or row.uses):
            raise ConfigError(f"{where}.tables", "a protocol trains a row alone and from nothing")

        partners = row.uses or []
        if shipped:  # its folder holds what it needs of a row that the user removed
            train = []
            removed = built_in("experiments") - config.experiments.keys()
            partners = [partner for partner in partners if partner not in removed]
        uses = self._partners(partners, recipe.model, f"{where}.uses")

        without = [corpus for corpus in dict.fromkeys([*train, *tests]) if corpus in self.absent]
        if train and set(train) <= set(without):  # it cannot be made
            tests, protocols = [], []
        seeds = row.seeds or config.seeds
        if is_fixed and not options.samples:
            seeds = seeds[:1]
        candidates = self._candidates(name, row)
        recipes = [self.experiments[key].recipe for key in candidates] or [recipe]
        resolutions = [preparation_of(point, task).graphs.resolution for point in recipes]
        return Experiment(
            label=row.label or name,
            tables=row.tables or [],
            tasks=tasks,
            tests=[corpus for corpus in dict.fromkeys(tests) if corpus not in without],
            seeds=seeds,
            members=[],
            leaks=any(str(resolution).endswith("nearest_gold") for resolution in resolutions),
            protocols=protocols,
            is_fixed=is_fixed,
            is_sampled=options.samples,
            without=without,
            recipe=recipe,
            preparations={task: preparation_of(recipe, task) for task in tasks},
            train=tuple(corpus for corpus in train if corpus not in without),
            uses=uses,
            start_from=start,
            shipped=shipped,
            candidates=candidates,
        )

    def _candidates(self, name: str, row: ExperimentRow) -> dict[str, str]:
        """Add an experiment for each point of a row's sweep, and return their settings by name."""
        candidates = {}
        for words, point in sweep_points(row, f"experiments.{name}"):
            candidate = self._experiment(name, point)
            if candidate.is_fixed:
                raise ConfigError(f"experiments.{name}.sweep", "it needs a model that is trained")
            # Named by content, so that a wider grid trains only its new points.
            key = f"{name}-{value_hash(words)[:8]}"
            self.experiments[key] = candidate
            candidates[key] = words
        return candidates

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
        return System(
            label=row.label or name,
            tables=row.tables or [],
            tasks=(task,),
            tests=[corpus for corpus in tests if corpus not in self.absent],
            seeds=self.config.seeds,
            members=[],
            leaks=False,
            protocols=[],
            is_fixed=False,
            without=[corpus for corpus in tests if corpus in self.absent],
        )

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
        seeded = [member for member in members if member.depends_on_seed]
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
            listings = [
                f"{key}: {member.tests if seeds else member.seeds}"
                for key, member in zip(names, members, strict=True)
            ]
            raise ConfigError(where, f"the members share no {lacking} ({'; '.join(listings)})")
        return System(
            label=row.label or name,
            tables=row.tables or [],
            tasks=(task,),
            tests=tests,
            seeds=seeds,
            members=names,
            leaks=any(member.leaks for member in members),
            protocols=protocols,
            is_fixed=all(member.is_fixed for member in members),
            is_sampled=any(member.is_sampled for member in members),
            without=without,
        )

    def _published(self) -> dict[str, Published]:
        """Return the figures that the config quotes, by row, once their corpora are checked."""
        config, published = self.config, {}
        sections: dict[str, Mapping[str, TableRow | Published]] = {
            "experiments": config.experiments,
            "decodings": config.decodings,
            "outside": config.outside,
            "votes": config.votes,
            "quoted": config.quoted,
        }
        for section, rows in sections.items():
            for name, row in rows.items():
                if section == "quoted" and name in self.every:
                    raise ConfigError(f"quoted.{name}", "another row has the same name")
                quotation = row if isinstance(row, Published) else row.published
                if quotation:
                    self._check_figures(quotation, f"{section}.{name}")
                    published[name] = Published(source=quotation.source, figures=quotation.figures)
        return published

    def _check_figures(self, quotation: Published, where: str) -> None:
        for corpus, figures in quotation.figures.items():
            task = find("corpus", corpus, self.config.corpora, where).task
            for metric in figures:
                if (metric == "accuracy") != (task == "insertion"):
                    raise ConfigError(where, f"{corpus} is for {task}, which has no {metric}")


def find(kind: str, name: str, valid: Mapping[str, Value], where: str) -> Value:
    if name not in valid:
        raise ConfigError(where, unknown(kind, name, valid))
    return valid[name]
