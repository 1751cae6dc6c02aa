"""The rows that a config asks to be run, and what they need."""

from pathlib import Path

from seamline.config.loading import DEFAULTS, built_in, read_yaml
from seamline.config.schema import Config
from seamline.errors import SeamlineError
from seamline.models.registry import options_of
from seamline.planning.catalogue import Catalogue
from seamline.planning.recipes import check_shipped
from seamline.planning.systems import Experiment, System
from seamline.planning.targets import find
from seamline.runtime.choices import Task
from seamline.runtime.settings import ConfigError


class Plan(Catalogue):
    """A catalogue, with the choice of rows to run.

    `rows` holds those that run. `skipped` holds those that are not selected, each with the settings
    that it lacks, if any. `incomplete` has the absent corpora of each selected row that has some.
    `references` names, by task, the row that the others are compared with.
    """

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.references = self._references()
        lacking = self._lacking_settings()
        selected = self._selected(lacking)
        self.skipped = {name: lacking.get(name) for name in self.every if name not in selected}
        self.incomplete = {name: row.without for name, row in selected.items() if row.without}
        self.rows = self._runnable(selected)
        for name, row in self.needed.items():
            if row.shipped:
                check_shipped(row.shipped, row.recipe, row.uses, f"experiments.{name}")

    @property
    def needed(self) -> dict[str, Experiment]:
        """The selected experiments, with those that they use or start from."""
        names = [name for name in self.rows if name in self.experiments]
        for name in names:  # grows as it goes
            names += self.experiments[name].builds_on
        return {name: self.experiments[name] for name in names}

    @property
    def corpora(self) -> list[str]:
        """The corpora that the selected rows read."""
        return list(dict.fromkeys(name for row in self.rows for name in self.read_by(row)))

    def stored_runs(self, name: str) -> list[Path]:
        """Return the folders of the runs behind a row that the workflow does not make.

        They are shipped or named by `start_from`, and the workflow does not know their data.
        """
        row = self.experiments.get(name)
        if row is None:
            return [run for member in self.every[name].members for run in self.stored_runs(member)]
        if row.shipped:
            return [row.shipped]
        start = [row.start_from] if isinstance(row.start_from, Path) else []
        return [*start, *(run for earlier in row.builds_on for run in self.stored_runs(earlier))]

    def read_by(self, name: str) -> list[str]:
        """Return the corpora that a row is trained or scored on, perhaps with repeats."""
        row = self.every[name]
        trained = row.train if isinstance(row, Experiment) else ()
        return [*trained, *row.tests, *map(self.corpus_of, row.protocols)]

    def predicted_as(self, name: str, seed: int, target: str) -> tuple[int, str]:
        """Return the seed and the target under which a row's predictions for these are stored.

        A fixed row predicts a protocol's corpus, and only with its first seed unless it samples.
        """
        row = self.every[name]
        if not row.is_fixed:
            return seed, target
        if row.is_sampled and int(seed) in row.seeds:
            return seed, self.corpus_of(target)
        return row.seeds[0], self.corpus_of(target)

    @property
    def has_default_reference(self) -> bool:
        return self.config.reference == read_yaml(DEFAULTS)["reference"]

    def references_by_corpus(self) -> dict[str, str]:
        """Return a reference row for each ordering corpus that the default one is not scored on.

        It is the first row scored there that does not leak. A user's own reference gets no
        stand-in.
        """
        if not self.has_default_reference:
            return {}
        stand_ins = {}
        for corpus in self.corpora:
            scored = [name for name, row in self.rows.items() if corpus in row.tests]
            honest = [name for name in scored if not self.rows[name].leaks]
            is_missing = self.references.get("ordering") not in scored
            if self.task_of(corpus) == "ordering" and is_missing and honest:
                stand_ins[corpus] = honest[0]
        return stand_ins

    def _lacking_settings(self) -> dict[str, str]:
        """Return, by row, the settings that it or a member needs and the config leaves unset."""
        lacking: dict[str, str] = {}
        for name, row in self.every.items():  # members come before what is made of them
            if isinstance(row, Experiment) and options_of(row.recipe).lacks:
                keys = options_of(row.recipe).lacks
                lacking[name] = f"{keys} under `models.{row.recipe.model}.options`"
            for member in lacking.keys() & row.members:
                lacking[name] = lacking[member]
        return lacking

    def _selected(self, lacking: dict[str, str]) -> dict[str, System]:
        """Return the rows that the config names, or else the default ones, with their members."""
        scored = [
            name for name, row in self.every.items() if row.tests or row.protocols or row.without
        ]
        costly = {name for name, row in self.config.experiments.items() if row.only_if_named}
        by_default = [name for name in scored if name not in lacking and name not in costly]
        wanted = list(self.config.rows or by_default)
        for name in wanted:  # grows as it goes
            wanted += find("row", name, self.every, "rows").members
            if name in lacking:
                raise ConfigError("rows", f"{name} needs {lacking[name]}")
        return {name: row for name, row in self.every.items() if name in wanted}

    def _runnable(self, selected: dict[str, System]) -> dict[str, System]:
        """Return the rows without those that absent corpora leave nothing to be scored on.

        If that leaves no row, raise an error that says how to get the first absent corpus.
        """
        rows = {
            name: row
            for name, row in selected.items()
            if row.tests or row.protocols or not row.without
        }
        if selected and not rows:
            first_row = next(iter(selected.values()))
            raise SeamlineError(self.absent[first_row.without[0]])
        return rows

    def _references(self) -> dict[Task, str]:
        """Return, by task, the row that the others are compared with.

        An orderer that also inserts is the reference for both, unless an inserter is named.
        """
        references: dict[Task, str] = {}
        for name in self.config.reference or []:
            if name in self.every or name not in built_in("experiments"):
                task = find("row", name, self.every, "reference").task
                if references.setdefault(task, name) != name:
                    both = f"{references[task]} and {name}"
                    raise ConfigError("reference", f"{both} are both for {task}")
        for name in list(references.values()):
            for task in self.every[name].tasks:
                references.setdefault(task, name)
        return references
