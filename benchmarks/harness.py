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
    target: float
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

    def ratio(self, work: str, baseline: str, target: float, agreement: Agreement) -> Ratio:
        return Ratio(work, baseline, target, self.seconds, agreement)


def race(baseline: Callable[[], Any], ours: Callable[[], Any], rounds: int = 3) -> Timed:
    """They take turns, so that both meet the same machine, and each keeps its best time."""
    best, results = [np.inf, np.inf], [None, None]
    for _ in range(rounds):
        for side, work in enumerate((baseline, ours)):
            gc.collect()
            started = time.perf_counter()
            results[side] = work()
            best[side] = min(best[side], time.perf_counter() - started)
    return Timed((best[0], best[1]), *results)
