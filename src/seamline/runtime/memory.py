"""How much memory this process has needed."""

import re
import resource
from pathlib import Path


def peak_megabytes() -> float:
    """Return the most resident memory that this process has held so far."""
    # On Linux, getrusage would count the process that started this one.
    status = Path("/proc/self/status")
    if status.exists():
        return int(re.findall(r"VmHWM:\s*(\d+)", status.read_text())[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024**2  # macOS counts bytes
