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
    """Return `folder`, or raise an error if the tool cannot use its run for the task."""
    name = read_recipe(folder / DESCRIPTION).model
    entry = lookup(name)
    if entry.task and task not in entry.tasks:
        raise SeamlineError(f"{folder} holds a model for {entry.task}, not for {task}")
    # It may give no answer, and a stranger's run could send a key to any address.
    if name.startswith("chat_"):
        raise SeamlineError(f"{folder} holds a chat model, which runs only in the workflow")
    return folder


def load(folder: Path, task: Task, device: str) -> "Core | _ThroughGraphs":
    """Return a run's core if it is one of Seamline's own models, or else its whole pipeline."""
    from seamline.models.core_solver import CoreSolver
    from seamline.training.pipeline import Pipeline

    pipeline = Pipeline(folder, task, device, model_dir(None))
    model = pipeline.run.model.eval()
    if not isinstance(model, CoreSolver):
        return _ThroughGraphs(pipeline)
    return model.core


@dataclass(frozen=True)
class _ThroughGraphs:
    """Answers through the workflow's stages, for a model that reads graphs."""

    pipeline: "Pipeline"

    def rank(self, documents: Sequence[Shuffled], top: int = 1) -> list[Ranking]:
        """Return the one order that the model gives each document. It takes no constraints."""
        has_constraints = any(document != Shuffled(document.sentences) for document in documents)
        if top > 1 or has_constraints:
            raise SeamlineError(
                "this model gives one order, and cannot keep a sentence in place or choose among "
                "options; `best` and `fast` can"
            )
        puzzles = [Puzzle("", "", "", list(document.sentences)) for document in documents]
        guesses = self.pipeline.solve(puzzles)
        return [Ranking([guess.answer], [guess.confidence]) for guess in guesses]

    def place(self, questions: Sequence[Question]) -> list[Placement]:
        """Return the slot that the model chooses for each question's missing sentence."""
        puzzles = [Puzzle("", "", "", segments, missing) for segments, missing in questions]
        guesses = self.pipeline.solve(puzzles)
        return [Placement(guess.answer, guess.probabilities, guess.fits) for guess in guesses]
