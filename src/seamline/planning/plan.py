"""The rows that a config asks to be run, and what they need."""

from pathlib import Path

from seamline.config.loading import DEFAULTS, built_in, read_yaml
from seamline.config.schema import Config
from seamline.errors import SeamlineError
from seamline.models.registry import options_of
from seamline.planning.catalogue import Catalogue, find
from seamline.planning.recipes import check_shipped
from seamline.planning.systems import Experiment, System
from seamline.runtime.choices import Task
from seamline.runtime.settings import ConfigError


class Plan(Catalogue):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.references = self._references()
        self.rows, self.skipped = self._select()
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
        """Those that the selected rows read."""
        return list(dict.fromkeys(name for row in self.rows for name in self.read_by(row)))

    def stored_runs(self, name: str) -> list[Path]:
        """Those behind a row that the workflow does not make, and whose data it does not know."""
        row = self.experiments.get(name)
        if row is None:
            return [run for member in self.every[name].members for run in self.stored_runs(member)]
        if row.shipped:
            return [row.shipped]
        start = [row.start_from] if isinstance(row.start_from, Path) else []
        return [*start, *(run for earlier in row.builds_on for run in self.stored_runs(earlier))]

    def read_by(self, name: str) -> list[str]:
        row = self.every[name]
        trained = row.train if isinstance(row, Experiment) else ()
        return [*trained, *row.tests, *map(self.corpus_of, row.protocols)]

    def predicted_as(self, name: str, seed: int, target: str) -> tuple[int, str]:
        """The seed and the target whose predictions stand for these."""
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
        """Return, by corpus, the orderer that stands in where the default reference is not."""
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

    def _select(self) -> tuple[dict[str, System], dict[str, str | None]]:
        """The rows to run, and the others, each with the settings that it lacks if that is why."""
        lacking: dict[str, str] = {}
        for name, row in self.every.items():  # members come before what is made of them
            if isinstance(row, Experiment) and options_of(row.recipe).lacks:
                keys = options_of(row.recipe).lacks
                lacking[name] = f"{keys} under `models.{row.recipe.model}.options`"
            for member in lacking.keys() & row.members:
                lacking[name] = lacking[member]
        scored = (n for n, row in self.every.items() if row.tests or row.protocols or row.without)
        costly = {name for name, row in self.config.experiments.items() if row.only_if_named}
        by_default = [name for name in scored if name not in lacking and name not in costly]
        wanted = list(self.config.rows or by_default)
        for name in wanted:  # grows as it goes
            wanted += find("row", name, self.every, "rows").members
            if name in lacking:
                raise ConfigError("rows", f"{name} needs {lacking[name]}")
        skipped = {name: lacking.get(name) for name in self.every if name not in wanted}
        chosen = {name: row for name, row in self.every.items() if name in wanted}
        self.incomplete = {name: row.without for name, row in chosen.items() if row.without}
        rows = {
            n: row for n, row in chosen.items() if row.tests or row.protocols or not row.without
        }
        if chosen and not rows:
            raise SeamlineError(self.absent[next(iter(self.incomplete.values()))[0]])
        return rows, skipped

    def _references(self) -> dict[Task, str]:
        """An orderer that also inserts is the reference for both, unless an inserter is named."""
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
