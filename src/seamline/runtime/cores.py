"""How many threads this process may keep busy."""

import os


def present_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usable_cores() -> int:
    """Snakemake and cluster schedulers give a job's share as OMP_NUM_THREADS."""
    share = os.environ.get("OMP_NUM_THREADS", "")
    return (share.isdecimal() and int(share)) or present_cores()
