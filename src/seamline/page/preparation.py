"""Downloading and converting the models at their first use.

A process of its own does it, since a thread could not be stopped. Run as a program, this module is
that process.
"""

import logging
import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

from seamline.errors import SeamlineError
from seamline.page.events import Event, progress
from seamline.tool import models

PATIENCE = 5.0  # seconds that it goes on with nobody waiting, so that a reload does not stop it
_REPORT_INTERVAL = 0.3  # seconds between two reports
_BAR = re.compile(r"(\d+)%\|.*\| *([\d.]+[kMG]?)B?/ *([\d.]+[MG])")  # of a large file
_LOADING = progress("Loading the models")


class Preparation:
    """Prepares the models in one process, for which all the tabs that need them wait."""

    def __init__(self, device: str) -> None:
        self.device = device
        self._attempt: _Attempt | None = None
        self._lock = threading.Lock()

    def wait(self) -> Iterator[Event]:
        """Yield the progress until the models are on disk. A call after a failure tries again."""
        with self._lock:
            if self._attempt is None or self._attempt.has_failed:
                self._attempt = _Attempt(self.device)
            attempt = self._attempt
        while not attempt.ended.is_set():
            attempt.last_wanted_at = time.monotonic()
            yield attempt.progress
            attempt.ended.wait(_REPORT_INTERVAL)
        if attempt.has_failed:
            raise SeamlineError(attempt.cause)

    def stop(self) -> None:
        if self._attempt:
            self._attempt.stop()


class _Attempt:
    """One run of the process that prepares the models, with what it has reported so far."""

    def __init__(self, device: str) -> None:
        self.progress = _LOADING
        self.cause = "the models could not be prepared; the computer may be short of memory"
        self.has_failed = False
        self.last_wanted_at = time.monotonic()
        self.ended = threading.Event()
        self._total = ""
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, device],
            stdin=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            # The hub's client draws its bars into a pipe only at this position.
            env=os.environ | {"TQDM_POSITION": "-1", "PYTHONIOENCODING": "utf-8"},
        )
        threading.Thread(target=self._follow, daemon=True).start()
        threading.Thread(target=self._stop_if_unwanted, daemon=True).start()

    def stop(self) -> None:
        """End the process if it still runs, and kill it if it does not end in time."""
        if self.ended.is_set():
            return
        self.has_failed = True
        self.cause = "the download was stopped"
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(PATIENCE)
        self._process.kill()

    def _stop_if_unwanted(self) -> None:
        """Watch the process, and stop it once no tab has waited for it for a while."""
        while not self.ended.wait(1):
            if time.monotonic() - self.last_wanted_at > PATIENCE:
                self.stop()

    def _follow(self) -> None:
        """Read the process's standard error to its end, and then record whether it failed."""
        assert self._process.stderr
        with self._process.stderr as lines:
            for line in lines:
                self._read(line.strip())
        self.has_failed = self._process.wait() != 0
        self.ended.set()

    def _read(self, line: str) -> None:
        """Update the progress or the cause of failure from a line, and print it if it is no bar."""
        bar = _BAR.search(line)
        if bar:
            percent, done, size = bar.groups()
            amount = f"{_in_bytes(done)} of {_in_bytes(size)}"
            words = f"Downloading a model, once: {amount}{self._total}"
            self.progress = progress(words, int(percent) / 100)
            return
        total = re.match(r"downloading .* \((.+ MB)\);", line)
        if total:
            self._total = f" (all the models: {total[1]})"
            self.progress = progress(f"Downloading the models, once: {total[1]}")
        elif line.startswith("preparing "):
            self.progress = progress("Preparing a model for this computer, once: about a minute")
        elif line.startswith("error: "):
            self.cause = line.removeprefix("error: ")
        if line and "%|" not in line:
            print(line, file=sys.stderr)


def _in_bytes(size: str) -> str:
    """Return a size from a progress bar with its unit, as "1.5 MB" for "1.5M"."""
    return re.sub(r"([kMG]?)$", r" \1B", size, count=1)


def _prepare(device: str) -> None:
    """Load the default models, which downloads and converts them. Exit with any error."""
    logging.basicConfig(format="%(message)s")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that half a file is cleared away
    try:
        models.load_scorers(None, device)
    except (SeamlineError, OSError) as error:
        sys.exit(f"error: {' '.join(str(error).split())}")
    except KeyboardInterrupt:
        sys.exit(1)


if __name__ == "__main__":
    _prepare(sys.argv[1])
