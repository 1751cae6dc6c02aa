"""From what `--model` says to a run's folder."""

import os
from pathlib import Path

from seamline.config.schema import Task
from seamline.errors import SeamlineError, unknown
from seamline.models.registry import lookup
from seamline.training.run_files import DESCRIPTION, SHIPPED, read_recipe, run_in

# The shipped run that each name means. A task's first is its default.
NAMES: dict[Task, dict[str, str]] = {
    "ordering": {"best": "best", "fast": "fast"},
    "insertion": {"best": "fused_judge", "fast": "insert_fast", "judge": "insert_best"}
    | {name: name for name in ("likelihood", "fused_fast", "fused_best")},
}


def find_run(model: str | os.PathLike[str] | None, task: Task) -> Path:
    model = next(iter(NAMES[task])) if model is None else model
    if isinstance(model, str) and model in NAMES[task]:
        return SHIPPED / NAMES[task][model]
    folder = Path(model).expanduser()
    if not folder.is_dir():
        named = unknown("model", str(model), NAMES[task])
        raise SeamlineError(f"there is no run folder {folder}; {named}")
    folder = run_in(folder)
    name = read_recipe(folder / DESCRIPTION).model
    if lookup(name).task not in (task, None):
        raise SeamlineError(f"{folder} holds a model for {lookup(name).task}, not for {task}")
    # It may give no answer, and a stranger's run could send a key to any address.
    if name.startswith("chat_"):
        raise SeamlineError(f"{folder} holds a chat model, which runs only in the workflow")
    return folder
