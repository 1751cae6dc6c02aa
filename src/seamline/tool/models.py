"""From what `--model` says to a model that is loaded, and stays so."""

import os
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

from seamline.errors import SeamlineError, unknown
from seamline.runtime.choices import Task
from seamline.runtime.run_folder import DESCRIPTION, SHIPPED, WEIGHTS, run_in

if TYPE_CHECKING:
    from seamline.inference.inserter import Inserter

Model = str | os.PathLike[str] | None

# The shipped runs that serve each task. The first is the default.
NAMES: dict[Task, tuple[str, ...]] = {
    "ordering": ("best", "fast"),
    "insertion": ("best", "fast", "likelihood"),
}
# By folder, task and device: the times of a model's files when it was loaded, and the model.
_KEPT: dict[tuple[Path, Task, str], tuple[object, Any]] = {}
_LOADING = Lock()


def find_run(model: Model, task: Task) -> Path:
    """Return the folder of a shipped model's name, or of a trained run that can do the task."""
    if model is None:
        model = NAMES[task][0]
    if isinstance(model, str) and model in NAMES[task]:
        return SHIPPED / model
    folder = Path(model).expanduser()
    if not folder.is_dir():
        advice = unknown("model", str(model), NAMES[task])
        raise SeamlineError(f"there is no run folder {folder}; {advice}")
    from seamline.tool import trained_runs

    return trained_runs.checked(run_in(folder), task)


def load(model: Model, task: Task, device: str) -> Any:
    """Return a model that `Orders` or `Inserts`. It stays loaded until it is trained again."""
    folder = find_run(model, task)
    file_times = tuple((folder / name).stat().st_mtime_ns for name in (DESCRIPTION, WEIGHTS))
    key = folder.resolve(), task, device
    with _LOADING:  # so that threads which ask together load it once
        kept_times, loaded = _KEPT.get(key, (None, None))
        if kept_times != file_times:
            loaded = _load_from_disk(*key)
            _KEPT[key] = file_times, loaded
        return loaded


def load_scorers(model: Model, device: str) -> "Inserter":
    """Return a model that has both an orderer and a judge, as some commands need."""
    inserter = load_filler(model, device)
    if not (inserter.orderer and inserter.judge):
        raise SeamlineError("this command needs an orderer and a judge, as `best` has")
    return inserter


def load_filler(model: Model, device: str) -> "Inserter":
    """Return a model of Seamline's own kinds, since only those can fill gaps."""
    from seamline.inference.inserter import Inserter

    inserter = load(model, "insertion", device)
    if not isinstance(inserter, Inserter):
        raise SeamlineError("this command needs a model of the shipped kinds, such as `best`")
    return inserter


def _load_from_disk(folder: Path, task: Task, device: str) -> Any:
    """Return the model in a run's folder, ready for the task."""
    from seamline.inference.inserter import as_inserter
    from seamline.inference.loading import Core, load_on

    core: object
    if folder.is_relative_to(SHIPPED) and folder.name in NAMES[task]:
        core = load_on(folder, device)
    else:
        from seamline.tool import trained_runs

        core = trained_runs.load(folder, task, device)
    if task == "insertion" and isinstance(core, Core):
        return replace(as_inserter(core), folder=folder)
    return core
