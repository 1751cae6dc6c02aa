"""Keeping results current or absent.

Snakemake takes an output that exists for current when the files between it and a change are
missing, as they are after a failure or a kill. So before any job starts, all that the planned jobs
outdate is moved out of the way. Nothing is deleted until it has been made again.
"""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from seamline.errors import DamagedFileError
from seamline.runtime.versioned import Format

LEDGER = Format("ledger", 1)
RESULTS = "results"
OUTDATED = f"{RESULTS}/outdated"
# People read these without asking Snakemake, so only their own job brings them back.
_READ_BY_PEOPLE = {"tables", "tabular", "metrics", "report", "figures"}


class Job(NamedTuple):
    inputs: Sequence[str]  # those whose change reruns it
    outputs: Sequence[str]
    is_planned: bool


class Ledger:
    """What each output was made from, in every invocation, as a later one may ask for less."""

    def __init__(self, workdir: Path) -> None:
        self.workdir, self.path = workdir, workdir / RESULTS / ".ledger.json"
        try:
            stored = LEDGER.read_json(self.path)
        except (FileNotFoundError, DamagedFileError):
            stored = {"made_from": {}, "waiting": []}
        self.made_from: dict[str, list[str]] = stored["made_from"]
        # Outputs that follow from a planned job but were not asked for. Once their inputs are
        # back, Snakemake can tell again whether they are current.
        self.waiting: set[str] = set(stored["waiting"])

    def set_aside(self, jobs: Sequence[Job]) -> None:
        """Record the jobs' inputs, and move what the planned ones outdate to results/outdated."""
        for job in jobs:
            self.made_from |= {path: list(job.inputs) for path in job.outputs}
        planned = {path for job in jobs if job.is_planned for path in job.outputs}
        current = {path for job in jobs if not job.is_planned for path in job.outputs}
        following = {path for path in self._following(planned, current) if self._exists(path)}
        not_asked_for = (self.waiting | following) - planned
        self.waiting = {path for path in not_asked_for if not _is_read_by_people(path)}
        self._write()
        # Tables first, so that a kill in between leaves none.
        for path in sorted(planned | following, key=lambda path: not _is_read_by_people(path)):
            if self._exists(path):
                _move(self.workdir / path, self._aside(path))

    def bring_back(self, unstarted: Iterable[str] = ()) -> None:
        """Restore each waiting output that has all its inputs. Snakemake tells if it is current.

        `unstarted` are the outputs of planned jobs that never began, which now wait too.
        """
        for path in unstarted:
            if self._aside(path).exists() and not _is_read_by_people(path):
                self.waiting.add(path)
        while ready := self._ready():
            for path in ready:
                if self._aside(path).exists() and not self._exists(path):
                    _move(self._aside(path), self.workdir / path)
            self.waiting -= set(ready)
        self._write()

    def settle(self) -> None:
        """Delete the copies of what was made again, after a run in which no job failed."""
        self.bring_back()
        for path in filter(self._exists, self.made_from):
            _remove(self._aside(path))
        for folder in sorted((self.workdir / OUTDATED).glob("**/"), reverse=True):
            if not any(folder.iterdir()):
                folder.rmdir()

    def _ready(self) -> list[str]:
        """Return the waiting outputs whose inputs are all there."""
        return [path for path in self.waiting if all(map(self._exists, self.made_from[path]))]

    def _following(self, changed: Iterable[str], current: set[str]) -> set[str]:
        """Return the outputs made from `changed`, at any remove, stopping at `current` ones."""
        readers = defaultdict(list)
        for output, inputs in self.made_from.items():
            for path in inputs:
                readers[path].append(output)
        following: set[str] = set()
        queue = list(changed)
        for path in queue:  # grows as it goes
            new = set(readers.pop(path, [])) - following - current
            queue += new
            following |= new
        return following

    def _exists(self, path: str) -> bool:
        return (self.workdir / path).exists()

    def _aside(self, path: str) -> Path:
        """Return where a result is kept while it is set aside."""
        return self.workdir / OUTDATED / Path(path).relative_to(RESULTS)

    def _write(self) -> None:
        LEDGER.write_json(self.path, {"made_from": self.made_from, "waiting": sorted(self.waiting)})


def _is_read_by_people(path: str) -> bool:
    """Return whether a path is one of the tables, figures or reports at the top of results."""
    return Path(path).stem in _READ_BY_PEOPLE and len(Path(path).parts) <= 3


def _move(source: Path, target: Path) -> None:
    _remove(target)
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(source, target)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)
