"""What jobs may use of a machine."""

import os

from seamline.runtime.cores import present_cores

MOST_THREADS = 8
CLUSTER_THREADS = 4
LEAST_MEMORY_MB = 8000


def heavy_threads(setting: int | None, cores: int | None, on_cluster: bool) -> int:
    """Half of the cores, so that two heavy jobs run side by side.

    `--cores 8` on a smaller machine must not start more threads than there are processors:
    PyTorch's threads spin while they wait for each other. A cluster's nodes are unknown here.
    """
    if setting or on_cluster:
        return setting or CLUSTER_THREADS
    usable = min(cores or 2 * MOST_THREADS, present_cores())
    return max(1, min(usable // 2, MOST_THREADS))


def memory_budget() -> int:
    """For all running jobs together, in MB."""
    installed = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // 10**6
    return max(LEAST_MEMORY_MB, installed // 2)
