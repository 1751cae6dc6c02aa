"""Why jobs failed, from their logs."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

_ENTRY = re.compile(r"^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d,\d+ ", re.M)
_STOPPED = "the job was stopped before it ended, perhaps for want of memory or time"


class Logs:
    """The planned jobs' logs. One that does not change after this is of an earlier run."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._before = {Path(path): _modified_at(Path(path)) for path in paths}

    def is_untouched(self, path: str) -> bool:
        """Return whether a log is still as an earlier run left it, so that its job never began.

        A missing log does not count, since Snakemake removes a job's log as it starts the job.
        """
        stamp = _modified_at(Path(path))
        return stamp is not None and stamp == self._before.get(Path(path))

    def causes(self) -> Iterator[str]:
        """Yield each cause once, with the first log that holds it."""
        first_logs: dict[str, Path] = {}
        for path, stamp in sorted(self._before.items()):
            was_written = _modified_at(path) not in (stamp, None)
            cause = _cause(path) if was_written else None
            if cause:
                first_logs.setdefault(cause, path)
        for cause, path in first_logs.items():
            yield f"{path} ends with:\nerror: {cause}"


def _modified_at(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.exists() else None


def _cause(path: Path) -> str | None:
    """Return the error that a job's log reports, or None if the job did not fail.

    A step ends its log with its time or its error. A shell command writes only an error.
    """
    text = path.read_text(encoding="utf-8", errors="replace")
    if not _ENTRY.match(text):
        return text.strip() or None
    for entry in reversed(_ENTRY.split(text)):
        if entry.startswith("took "):
            return None
        if entry.startswith("error: "):
            return entry.removeprefix("error: ").strip()
        if entry.startswith("unexpected error"):
            return entry.strip().splitlines()[-1]
    return _STOPPED
