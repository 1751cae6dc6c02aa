"""A long job's progress, as whole lines, which read well when several jobs share a console."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

log = logging.getLogger(__name__)

Item = TypeVar("Item")
SECONDS = 30.0  # between lines; a shorter job says nothing


class Pace:
    """Logs the time left for work of `total` parts, of which an earlier job finished `done`."""

    def __init__(self, name: str, total: int, done: int = 0) -> None:
        self.name, self.total = name, total
        self._done_at_start = done
        self._started = time.monotonic()
        self._last_logged = self._started

    def report(self, done: int, state: str, may_stop_early: bool = False) -> None:
        """Log `state` and the time left, unless the last line is recent or nothing is done yet."""
        now = time.monotonic()
        if now - self._last_logged < SECONDS or done <= self._done_at_start:
            return
        seconds_left = (now - self._started) * (self.total - done) / (done - self._done_at_start)
        bound = "at most" if may_stop_early else "about"
        log.info("%s: %s; %s %s left", self.name, state, bound, tqdm.format_interval(seconds_left))
        self._last_logged = now


def paced(read: Callable[[], Iterable[Item]], name: str) -> Iterator[Item]:
    """Yield the items of `read()` and log progress. It is called twice, first to count them."""
    pace = Pace(name, sum(1 for _ in read()))
    for done, item in enumerate(read()):
        pace.report(done, f"{done / pace.total:.0%}")
        yield item
