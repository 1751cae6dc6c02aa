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
_GLANCE = 0.3  # seconds between two reports
_BAR = re.compile(r"(\d+)%\|.*\| *([\d.]+[kMG]?)B?/ *([\d.]+[MG])")  # of a large file
_LOADING = progress("Loading the models")


class Preparation:
    """All the tabs that need the models wait for one process."""

    def __init__(self, device: str) -> None:
        self.device = device
        self._attempt: _Attempt | None = None
        self._lock = threading.Lock()

    def wait(self) -> Iterator[Event]:
        """Yield its progress until the models are on disk. After a failure it tries again."""
        with self._lock:
            if self._attempt is None or self._attempt.has_failed:
                self._attempt = _Attempt(self.device)
            attempt = self._attempt
        while not attempt.ended.is_set():
            attempt.wanted_at = time.monotonic()
            yield attempt.progress
            attempt.ended.wait(_GLANCE)
        if attempt.has_failed:
            raise SeamlineError(attempt.cause)

    def stop(self) -> None:
        if self._attempt:
            self._attempt.stop()


class _Attempt:
    def __init__(self, device: str) -> None:
        self.progress = _LOADING
        self.cause = "the models could not be prepared; the computer may be short of memory"
        self.has_failed = False
        self.wanted_at = time.monotonic()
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
        if self.ended.is_set():
            return
        self.has_failed, self.cause = True, "the download was stopped"
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(PATIENCE)
        self._process.kill()

    def _stop_if_unwanted(self) -> None:
        while not self.ended.wait(1):
            if time.monotonic() - self.wanted_at > PATIENCE:
                self.stop()

    def _follow(self) -> None:
        assert self._process.stderr
        with self._process.stderr as lines:
            for line in lines:
                self._read(line.strip())
        self.has_failed = self._process.wait() != 0
        self.ended.set()

    def _read(self, line: str) -> None:
        if bar := _BAR.search(line):
            done, size = (re.sub(r"([kMG]?)$", r" \1B", part, count=1) for part in bar.groups()[1:])
            words = f"Downloading a model, once: {done} of {size}{self._total}"
            self.progress = progress(words, int(bar[1]) / 100)
            return
        if total := re.match(r"downloading .* \((.+ MB)\);", line):
            self._total = f" (all the models: {total[1]})"
            self.progress = progress(f"Downloading the models, once: {total[1]}")
        elif line.startswith("preparing "):
            self.progress = progress("Preparing a model for this computer, once: about a minute")
        elif line.startswith("error: "):
            self.cause = line.removeprefix("error: ")
        if line and "%|" not in line:
            print(line, file=sys.stderr)


def _prepare(device: str) -> None:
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
