"""Every row of a config, with every override applied and every name checked."""

from seamline.config.loading import built_in
from seamline.config.schema import Config, ExperimentRow
from seamline.models.preparation import Preparation
from seamline.planning.derived_rows import resolve_decoding, resolve_vote
from seamline.planning.experiment_rows import resolve_experiments
from seamline.planning.outside_rows import resolve_outside
from seamline.planning.quoted_figures import quoted_figures
from seamline.planning.recipes import recipe_of
from seamline.planning.systems import System
from seamline.planning.targets import Targets, find
from seamline.runtime.settings import ConfigError


class Catalogue(Targets):
    """A config's rows, of every kind, beside its targets.

    `every` holds all the rows, each after those that it is made of. `experiments` holds the rows
    that have a model, and also the points of their sweeps, which are no rows.
    """

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        for model in config.models:  # so that bad defaults are refused even if no row has them
            recipe_of(config, ExperimentRow(model=model), f"models.{model}")
        self.experiments = resolve_experiments(self)
        self.every: dict[str, System] = {
            name: self.experiments[name] for name in config.experiments
        }
        for name in config.decodings:
            self._add("decodings", name, resolve_decoding(name, self, self.experiments, self.every))
        for name in config.outside:
            self._add("outside", name, resolve_outside(name, self))
        for name in config.votes:
            self._add("votes", name, resolve_vote(name, self, self.every))
        self.published = quoted_figures(config, self.every)
        self._check_audit()

    def preparation_for(self, name: str, target: str) -> Preparation:
        """Return how an experiment's input is prepared for the task of a target."""
        return self.experiments[name].preparations[self.task_of(target)]

    def points_of(self, name: str) -> list[str]:
        """Return the experiments of which one is the row's run: its sweep's, or else itself."""
        return list(self.experiments[name].candidates) or [name]

    def _add(self, section: str, name: str, row: System) -> None:
        if name in self.every:
            raise ConfigError(f"{section}.{name}", "another row has the same name")
        self.every[name] = row

    def _check_audit(self) -> None:
        """Raise an error if a line of the audit names an unknown row, or rows of two tasks."""
        removed = built_in("experiments", "decodings", "votes") - self.every.keys()
        for name, comparison in self.config.audit.items():
            shared_tasks = {"ordering", "insertion"}
            for side in (comparison.row, comparison.against):
                if side not in removed:  # the line of a row that the user removed goes with it
                    shared_tasks &= set(find("row", side, self.every, f"audit.{name}").tasks)
            if not shared_tasks:
                raise ConfigError(f"audit.{name}", "an orderer cannot be compared with an inserter")
