"""Any trained run, as a model of the tool. Only this module reaches into the workflow's code."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from seamline.config.loading import read_recipe
from seamline.corpora.records import Puzzle
from seamline.errors import SeamlineError
from seamline.inference.answers import Placement, Ranking, Shuffled
from seamline.models.registry import lookup
from seamline.runtime.choices import Task
from seamline.runtime.paths import model_dir
from seamline.runtime.run_folder import DESCRIPTION
from seamline.text.question import Question

if TYPE_CHECKING:
    from seamline.inference.loading import Core
    from seamline.training.pipeline import Pipeline


def checked(folder: Path, task: Task) -> Path:
    name = read_recipe(folder / DESCRIPTION).model
    if lookup(name).task and task not in lookup(name).tasks:
        raise SeamlineError(f"{folder} holds a model for {lookup(name).task}, not for {task}")
    # It may give no answer, and a stranger's run could send a key to any address.
    if name.startswith("chat_"):
        raise SeamlineError(f"{folder} holds a chat model, which runs only in the workflow")
    return folder


def load(folder: Path, task: Task, device: str) -> "Core | _ThroughGraphs":
    """Return its core if it is one of Seamline's own models."""
    from seamline.models.core_solver import CoreSolver
    from seamline.training.pipeline import Pipeline

    pipeline = Pipeline(folder, task, device, model_dir(None))
    if not isinstance(model := pipeline.run.model.eval(), CoreSolver):
        return _ThroughGraphs(pipeline)
    return model.core


@dataclass(frozen=True)
class _ThroughGraphs:
    pipeline: "Pipeline"

    def rank(self, documents: Sequence[Shuffled], top: int = 1) -> list[Ranking]:
        if top > 1 or any(each != Shuffled(each.sentences) for each in documents):
            raise SeamlineError(
                "this model gives one order, and cannot keep a sentence in place or choose among "
                "options; `best` and `fast` can"
            )
        puzzles = [Puzzle("", "", "", list(each.sentences)) for each in documents]
        return [Ranking([each.answer], [each.confidence]) for each in self.pipeline.solve(puzzles)]

    def place(self, questions: Sequence[Question]) -> list[Placement]:
        guesses = self.pipeline.solve([Puzzle("", "", "", *each) for each in questions])
        return [Placement(each.answer, each.probabilities, each.fits) for each in guesses]
