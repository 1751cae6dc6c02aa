"""The rows under `experiments`: what each one trains on, builds on and is scored on."""

from collections import Counter
from pathlib import Path

from seamline.config.chat_options import ChatOptions
from seamline.config.loading import built_in
from seamline.config.schema import ExperimentRow, Recipe
from seamline.linguistics.resolver_kinds import LEAKING
from seamline.models.preparation import preparation_of
from seamline.models.registry import lookup, options_of
from seamline.planning.recipes import recipe_of, shipped_folder, stored_start, sweep_points
from seamline.planning.systems import Experiment
from seamline.planning.targets import Targets, find
from seamline.runtime.choices import Task
from seamline.runtime.hashing import value_hash
from seamline.runtime.settings import ConfigError


def resolve_experiments(targets: Targets) -> dict[str, Experiment]:
    """Return every experiment of the config by name, and one for each point of their sweeps."""
    resolver = _Resolver(targets)
    for name in targets.config.experiments:
        resolver.resolve(name, "experiments")
    return resolver.experiments


class _Resolver:
    """Resolves each experiment once, after those that it uses or starts from."""

    def __init__(self, targets: Targets) -> None:
        self.experiments: dict[str, Experiment] = {}
        self._targets = targets
        self._config = targets.config
        self._begun: set[str] = set()

    def resolve(self, name: str, where: str) -> Experiment:
        """Return the experiment that the setting `where` names. A cycle of rows is an error."""
        row = find("experiment", name, self._config.experiments, where)
        if name not in self.experiments:
            if name in self._begun:
                raise ConfigError(where, f"{name} would have to be trained before itself")
            self._begun.add(name)
            self.experiments[name] = self._experiment(name, row)
        return self.experiments[name]

    def _experiment(self, name: str, row: ExperimentRow) -> Experiment:
        """Return a row as an experiment, or raise an error if its settings do not fit together."""
        where = f"experiments.{name}"
        start, start_recipe = self._start(name, row)
        recipe = recipe_of(self._config, row, where, start_recipe)
        options = options_of(recipe)
        tasks = self._tasks(row, recipe, where)
        train, tests = self._corpora(row, recipe, tasks, where)
        protocols = self._targets.protocols_of(row, tasks[0])

        shipped = None
        if row.shipped and not self._config.retrain:
            shipped = shipped_folder(name, where)
            train = []
        is_fixed = bool(shipped) or not options.trains
        if is_fixed:
            tests += [self._targets.corpus_of(protocol) for protocol in protocols]
            if not tests:
                raise ConfigError(f"{where}.test", "the row needs a corpus to be scored on")
        elif protocols and (start or row.uses):
            raise ConfigError(f"{where}.tables", "a protocol trains a row alone and from nothing")
        uses = self._partners(row, recipe.model, bool(shipped), f"{where}.uses")

        corpora = dict.fromkeys([*train, *tests])
        absent = [corpus for corpus in corpora if corpus in self._targets.absent]
        if train and all(corpus in absent for corpus in train):  # so it cannot be trained
            tests, protocols = [], []
        seeds = row.seeds or self._config.seeds
        if is_fixed and not options.samples:
            seeds = seeds[:1]
        candidates = self._add_sweep(name, row)
        recipes = [self.experiments[key].recipe for key in candidates] or [recipe]
        return Experiment(
            label=row.label or name,
            tables=row.tables or [],
            tasks=tasks,
            tests=[corpus for corpus in dict.fromkeys(tests) if corpus not in absent],
            seeds=seeds,
            members=[],
            leaks=any(_reads_the_true_order(point, tasks[0]) for point in recipes),
            protocols=protocols,
            is_fixed=is_fixed,
            is_sampled=options.samples,
            without=absent,
            recipe=recipe,
            preparations={task: preparation_of(recipe, task) for task in tasks},
            train=tuple(corpus for corpus in train if corpus not in absent),
            uses=uses,
            start_from=start,
            shipped=shipped,
            candidates=candidates,
        )

    def _start(self, name: str, row: ExperimentRow) -> tuple[str | Path | None, Recipe | None]:
        """Return the row or the run's folder that `start_from` names, if any, and its recipe.

        A row that names itself means the weights that are shipped for it.
        """
        start = row.start_from
        if not start:
            return None, None
        where = f"experiments.{name}.start_from"
        if start == name or start not in self._config.experiments:
            return stored_start(start, self._config.experiments, where)
        earlier = self.resolve(start, where)
        for key in earlier.candidates:
            if self.experiments[key].recipe.features != earlier.recipe.features:
                raise ConfigError(where, f"{start} sweeps its features; name its run's folder")
        return start, earlier.recipe

    def _tasks(self, row: ExperimentRow, recipe: Recipe, where: str) -> tuple[Task, ...]:
        """Return the tasks that a row can be scored on. It trains on the first."""
        corpora = self._config.corpora
        options = options_of(recipe)
        if isinstance(options, ChatOptions):
            tests = [find("corpus", name, corpora, f"{where}.test") for name in row.test or []]
            asked = [corpus.task for corpus in tests if corpus.task in options.tasks]
            return tuple(dict.fromkeys(asked)) or options.tasks[:1]
        if lookup(recipe.model).tasks:
            return lookup(recipe.model).tasks
        # A user's own model is for the task of its corpus.
        first_corpus = row.train[0] if row.train else "null"
        return (find("corpus", first_corpus, corpora, f"{where}.train").task,)

    def _corpora(
        self, row: ExperimentRow, recipe: Recipe, tasks: tuple[Task, ...], where: str
    ) -> tuple[list[str], list[str]]:
        """Return the corpora that a row trains on, and those that it is scored on."""
        checked = self._targets.checked_corpus
        train = [checked(name, tasks[:1], f"{where}.train") for name in row.train or []]
        for name in train:
            splits = self._config.corpora[name].splits
            if "train" not in splits or "validation" not in splits:
                raise ConfigError(f"{where}.train", f"{name} lacks a train or a validation split")
        tests = [checked(name, tasks, f"{where}.test") for name in row.test or row.train or []]

        is_in_a_table = any(table in self._targets.columns for table in row.tables or [])
        runs_under_protocols_only = tasks[0] == "insertion" and is_in_a_table and not tests
        needs_a_corpus = options_of(recipe).trains and not runs_under_protocols_only
        if not train and (row.sweep or needs_a_corpus):
            raise ConfigError(f"{where}.train", f"{recipe.model} needs a corpus to train on")
        return list(dict.fromkeys(train)), tests

    def _partners(self, row: ExperimentRow, model: str, is_shipped: bool, where: str) -> list[str]:
        """Return the rows that this one `uses`, once they are found to be of the right models."""
        names = row.uses or []
        if is_shipped:  # its folder holds what it needs of a row that the user removed
            removed = built_in("experiments") - self._config.experiments.keys()
            names = [name for name in names if name not in removed]
        models = {name: self.resolve(name, where).recipe.model for name in names}
        allowed = lookup(model).uses
        surplus = Counter(models.values()) - Counter(allowed)
        if surplus:
            kinds = " and ".join(f"one {kind} row" for kind in allowed) or "no other row"
            raise ConfigError(where, f"a {model} row uses {kinds}")
        if model == "fusion" and not models:
            raise ConfigError(where, "a fusion needs a row to use")
        return list(models)

    def _add_sweep(self, name: str, row: ExperimentRow) -> dict[str, str]:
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


def _reads_the_true_order(recipe: Recipe, task: Task) -> bool:
    """Return whether the recipe's pronouns are resolved with the sentences in their true order."""
    resolution = preparation_of(recipe, task).graphs.resolution
    return str(resolution).endswith(LEAKING)
