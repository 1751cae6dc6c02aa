"""Threads for the heavy jobs."""

import os

MOST_THREADS = 8


def heavy_threads(setting: int | None, cores: int | None) -> int:
    """Half of the cores, so that two heavy jobs run side by side.

    `--cores 8` on a smaller machine must not start more threads than there are processors:
    PyTorch's threads spin while they wait for each other.
    """
    present = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    usable = min(cores or 2 * MOST_THREADS, present or 1)
    return setting or max(1, min(usable // 2, MOST_THREADS))
