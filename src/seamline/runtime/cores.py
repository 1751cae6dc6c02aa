"""How many threads this process may keep busy."""

import math
import os
from pathlib import Path

CGROUP = Path("/sys/fs/cgroup")


def present_cores() -> int:
    """Return how many cores this process may run on, or fewer if a container limits its time."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    cores = cores or 1
    quota = _quota()
    return min(cores, quota) if quota else cores


def _quota() -> int | None:
    """Return how many cores' time a container allows, or None if there is no limit.

    Linux gives it as so many microseconds in each period, in one file or in two older ones.
    """
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        try:
            quota, period = " ".join((CGROUP / name).read_text() for name in names).split()
        except (OSError, ValueError):
            continue
        if quota.isdecimal():  # else it is "max" or -1
            return math.ceil(int(quota) / int(period))
    return None


def usable_cores() -> int:
    """Return the job's share of the cores if OMP_NUM_THREADS gives one, and else all of them.

    Snakemake and cluster schedulers set that variable.
    """
    share = os.environ.get("OMP_NUM_THREADS", "")
    if share.isdecimal() and int(share) > 0:
        return int(share)
    return present_cores()
