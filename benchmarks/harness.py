"""Timing two ways to do the same work."""

import gc
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np


class Agreement(NamedTuple):
    """Whether the two sides gave the same result, and the words that show it."""

    holds: bool
    evidence: str


@dataclass(frozen=True)
class Ratio:
    work: str
    baseline: str
    target: float | None
    seconds: tuple[float, float]  # the baseline's, then ours
    agreement: Agreement

    @property
    def value(self) -> float:
        return self.seconds[0] / self.seconds[1]


@dataclass(frozen=True)
class Timed:
    """The times of the baseline and of our way, and the result of each."""

    seconds: tuple[float, float]
    theirs: Any
    ours: Any

    def within(self, tolerance: float) -> Agreement:
        """Return whether the two results differ by no more than `tolerance` anywhere."""
        gap = float(np.abs(np.asarray(self.theirs) - np.asarray(self.ours)).max())
        return Agreement(gap <= tolerance, f"largest difference {gap:.0e}")

    def ratio(self, work: str, baseline: str, target: float | None, agreement: Agreement) -> Ratio:
        return Ratio(work, baseline, target, self.seconds, agreement)


def race(baseline: Callable[[], Any], ours: Callable[[], Any], rounds: int = 5) -> Timed:
    """Time both in turns, and return the times of the round with the median ratio.

    A shared machine's speed comes and goes, so each side's best time would compare their luck.
    """
    timings = []
    results = [None, None]
    for _ in range(rounds):
        seconds = []
        for side, work in enumerate((baseline, ours)):
            gc.collect()
            started = time.perf_counter()
            results[side] = work()
            seconds.append(time.perf_counter() - started)
        timings.append((seconds[0], seconds[1]))
    timings.sort(key=lambda pair: pair[0] / pair[1])
    return Timed(timings[rounds // 2], *results)
