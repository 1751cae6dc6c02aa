"""How many threads this process may keep busy."""

import math
import os
from pathlib import Path

CGROUP = Path("/sys/fs/cgroup")


def present_cores() -> int:
    """Return the cores that it may run on, or fewer if a container limits its time on them."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _quota() or cores or 1)


def _quota() -> int | None:
    """Linux gives it as so many microseconds in each period, in one file or in two older ones."""
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        try:
            quota, period = " ".join((CGROUP / name).read_text() for name in names).split()
        except (OSError, ValueError):
            continue
        if quota.isdecimal():  # else it is "max" or -1
            return math.ceil(int(quota) / int(period))
    return None


def usable_cores() -> int:
    """Snakemake and cluster schedulers give a job's share as OMP_NUM_THREADS."""
    share = os.environ.get("OMP_NUM_THREADS", "")
    return (share.isdecimal() and int(share)) or present_cores()
