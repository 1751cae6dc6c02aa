"""What jobs may use of a machine."""

import os

from seamline.runtime.cores import present_cores

MOST_THREADS = 8
CLUSTER_THREADS = 4
LEAST_MEMORY_MB = 8000


def heavy_threads(setting: int | None, cores: int | None, on_cluster: bool) -> int:
    """Return a heavy job's threads: `setting`, or else half of the cores, so that two jobs fit.

    `--cores 8` on a smaller machine must not start more threads than there are processors:
    PyTorch's threads spin while they wait for each other. A cluster's nodes are unknown here, so
    its jobs get a fixed number.
    """
    if setting or on_cluster:
        return setting or CLUSTER_THREADS
    usable = min(cores or 2 * MOST_THREADS, present_cores())
    return max(1, min(usable // 2, MOST_THREADS))


def memory_budget() -> int:
    """Return the MB that all running jobs may use together: half of the machine's, or a floor."""
    installed = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // 10**6
    return max(LEAST_MEMORY_MB, installed // 2)
