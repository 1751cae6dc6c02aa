"""What the planner knows of a row."""

from dataclasses import dataclass, field
from pathlib import Path

from seamline.config.schema import Recipe
from seamline.models.preparation import Preparation
from seamline.runtime.choices import Task


@dataclass(frozen=True)
class System:
    """A row of the tables."""

    label: str
    tables: list[str]
    tasks: tuple[Task, ...]  # that it can be scored on; an experiment trains on the first
    tests: list[str]
    seeds: list[int]
    members: list[str]  # the rows whose predictions it is made of
    leaks: bool  # whether the true order reaches it
    protocols: list[str]
    is_fixed: bool  # whether it learns nothing here, and so is the same under every protocol
    without: list[str]  # its optional corpora whose files are missing
    is_sampled: bool = field(default=False, kw_only=True)  # fixed, but different for each seed

    @property
    def task(self) -> Task:
        return self.tasks[0]

    @property
    def depends_on_seed(self) -> bool:
        return self.is_sampled or not self.is_fixed


@dataclass(frozen=True)
class Experiment(System):
    """A row that has a model, or one point of such a row's sweep."""

    recipe: Recipe
    preparations: dict[Task, Preparation]
    train: tuple[str, ...]  # the corpora that are read to make its run
    uses: list[str]
    start_from: str | Path | None  # a row, or the folder of a run
    shipped: Path | None
    candidates: dict[str, str]  # of its sweep: each one's name, and its settings in words

    @property
    def preparation(self) -> Preparation:
        """How its input is prepared for the task that it trains on."""
        return self.preparations[self.task]

    @property
    def builds_on(self) -> list[str]:
        """The rows whose runs it needs: those that it uses, and the one that it starts from."""
        if isinstance(self.start_from, str):
            return [*self.uses, self.start_from]
        return self.uses
