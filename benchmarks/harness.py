"""Timing two ways to do the same work."""

import gc
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np


class Agreement(NamedTuple):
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
    seconds: tuple[float, float]
    theirs: Any
    ours: Any

    def within(self, tolerance: float) -> Agreement:
        gap = float(np.abs(np.asarray(self.theirs) - np.asarray(self.ours)).max())
        return Agreement(gap <= tolerance, f"largest difference {gap:.0e}")

    def ratio(self, work: str, baseline: str, target: float | None, agreement: Agreement) -> Ratio:
        return Ratio(work, baseline, target, self.seconds, agreement)


def race(baseline: Callable[[], Any], ours: Callable[[], Any], rounds: int = 5) -> Timed:
    """They take turns, and the round with the median ratio counts.

    A shared machine's speed comes and goes, so each side's best time would compare their luck.
    """
    seconds, results = np.zeros((rounds, 2)), [None, None]
    for turn in seconds:
        for side, work in enumerate((baseline, ours)):
            gc.collect()
            started = time.perf_counter()
            results[side] = work()
            turn[side] = time.perf_counter() - started
    theirs, own = sorted(seconds.tolist(), key=lambda turn: turn[0] / turn[1])[rounds // 2]
    return Timed((theirs, own), *results)
