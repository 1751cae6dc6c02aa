"""Running a command as a whole process, and taking its peak memory."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch

from benchmarks.harness import Agreement
from seamline.errors import SeamlineError
from seamline.runtime.paths import ROOT

_PROGRAM = """
import atexit, re, runpy, sys
status = lambda: re.findall(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[0]
atexit.register(lambda: print(status() if sys.platform == "linux" else 0, file=sys.stderr))
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""


class Ran(NamedTuple):
    lines: list[str]
    megabytes: float


def run(module: str, *arguments: str | Path, checkout: Path = ROOT) -> Ran:
    """Run a module in a new process, and return its output and its peak memory."""
    settings = {
        "PYTHONPATH": f"{checkout / 'src'}{os.pathsep}{ROOT}",
        "CUDA_VISIBLE_DEVICES": "",
        "OMP_NUM_THREADS": str(torch.get_num_threads()),
    }
    command = [sys.executable, "-c", _PROGRAM, module, *arguments]
    ended = subprocess.run(command, env=os.environ | settings, text=True, capture_output=True)
    if ended.returncode:
        raise SeamlineError(f"{module} {arguments[0]} failed:\n{ended.stderr[-2000:]}")
    return Ran(ended.stdout.splitlines(), int(ended.stderr.split()[-1]) / 1024)


def seamline(*arguments: str | Path) -> Ran:
    """Run a command of `seamline` with --json, and return its output and its peak memory."""
    return run("seamline", *arguments, "--json")


def records_file(path: Path, records: Sequence[object]) -> Path:
    """Write the records to `path` as JSON Lines, and return the path."""
    path.write_text("\n".join(map(json.dumps, records)))
    return path


def memory_agreement(theirs: Ran, ours: Ran) -> Agreement:
    """Return whether both gave as many answers, with the memory of each as the evidence.

    Their arithmetic differs, so the answers themselves may.
    """
    memory = f"{ours.megabytes:,.0f} MB against {theirs.megabytes:,.0f}"
    answered_all = bool(ours.lines) and len(ours.lines) == len(theirs.lines)
    return Agreement(answered_all, memory)
