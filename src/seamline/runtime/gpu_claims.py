"""Giving each job on a machine a GPU of its own. Snakemake counts them but assigns none."""

import os
import re
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

_HELD: list[BaseFileLock] = []  # until the process ends, however it ends


def visible_cards() -> list[str]:
    """Return the GPUs as CUDA_VISIBLE_DEVICES names them, without importing torch."""
    listed = os.environ.get("CUDA_VISIBLE_DEVICES")
    if listed is not None:
        return [card.strip() for card in listed.split(",") if card.strip()]
    try:
        listing = subprocess.run(["nvidia-smi", "-L"], capture_output=True, text=True).stdout
    except OSError:
        return []
    return re.findall(r"^GPU (\d+):", listing, re.M)


@cache
def claim_card(count: int) -> int:
    """Lock the first free one of `count` GPUs and return its index. If none is free, share one."""
    names = visible_cards() if "CUDA_VISIBLE_DEVICES" in os.environ else map(str, range(count))
    for number, name in zip(range(count), names, strict=False):
        # On the machine's own disk, where locks are safe.
        stem = f"seamline-{Path.home().name}-gpu-{name.replace('/', '-')}"
        lock = FileLock(Path(tempfile.gettempdir()) / f"{stem}.lock")
        try:
            lock.acquire(blocking=False)
        except (Timeout, PermissionError):
            continue
        _HELD.append(lock)
        return number
    return os.getpid() % count
