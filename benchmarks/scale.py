"""Each stage's time per story and peak memory, on a corpus and on one ten times as large."""

import json
import re
import subprocess
import sys
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import yaml

from benchmarks.texts import Texts
from seamline.errors import SeamlineError
from seamline.evaluation.markdown import table

FACTOR = 10
MOST_GROWTH = 0.2  # of the time per story; also of a stage's memory, if it is to count as flat
MOST_MEGABYTES = 6 * 1024

STREAMING = ("filter", "split_sentences", "make_puzzles", "parse", "resolve", "embed", "graphs")
STAGES = (*STREAMING, "train", "predict", "evaluate")
# These take seconds and fill no cache, so they are timed again; from the last, to rerun no other.
BRIEF = ("predict", "graphs", "resolve")
REPEATS = 2
COMMAND = "`seamline order`"
_USAGE = re.compile(r"took ([\d.]+) s and held (\d+) MB")
_ORDER = """
import atexit, sys, time
from seamline import cli
from seamline.runtime import memory
from seamline.inference.onnx_backend import sessions

started = time.monotonic()
atexit.register(lambda: print(
    f"took {time.monotonic() - started:.2f} s and held {memory.peak_megabytes():.0f} MB",
    file=sys.stderr,
))
cli.main()
"""


class Usage(NamedTuple):
    seconds: float  # after the imports, which would hide growth
    megabytes: float


def scale_table(texts: Texts, most: int, threads: int) -> str:
    """Return each stage's time and memory on `most` stories and on a tenth of them, as a table."""
    stories = texts.every_story(most)
    few = most // FACTOR
    small, large = _measure(stories, few, threads)
    headings = [
        "Stage",
        *(f"ms a story, of {count:,}" for count in (few, most)),
        f"Growth (at most {MOST_GROWTH:.0%})",
        *(f"MB, for {count:,}" for count in (few, most)),
        "Memory target",
    ]
    rows = [_row(stage, small[stage], large[stage], few, most) for stage in small]
    return table(headings, rows)


def _row(stage: str, small: Usage, large: Usage, few: int, most: int) -> list[str]:
    """Return a stage's cells in the table."""
    small_per_story = small.seconds / few
    large_per_story = large.seconds / most
    growth = large_per_story / small_per_story - 1
    if stage in (*STREAMING, COMMAND):
        memory_target = "flat"
        memory_limit = min(MOST_MEGABYTES, small.megabytes * (1 + MOST_GROWTH))
    else:
        memory_target = "6 GB"
        memory_limit = MOST_MEGABYTES
    return [
        stage,
        f"{1000 * small_per_story:.3g}",
        f"{1000 * large_per_story:.3g}",
        _flagged(f"{growth:+.0%}", is_missed=growth > MOST_GROWTH),
        f"{small.megabytes:,.0f}",
        f"{large.megabytes:,.0f}",
        _flagged(memory_target, is_missed=large.megabytes > memory_limit),
    ]


def _flagged(cell: str, is_missed: bool) -> str:
    return f"{cell}, **missed**" if is_missed else cell


def _measure(stories: list[list[str]], few: int, threads: int) -> list[dict[str, Usage]]:
    """Return each stage's usage on the few stories, and on all of them.

    The few run both before and after, as a machine's speed drifts.
    """
    with TemporaryDirectory() as name:
        before, large, after = (Path(name, run) for run in ("before", "large", "after"))
        runs = {
            folder: _first_run(folder, stories if folder == large else stories[:few], threads)
            for folder in (before, large, after)
        }
        for stage in BRIEF:
            for folder in (before, large) * REPEATS:
                _workflow(folder, threads, "--forcerun", stage, "--until", stage)
                runs[folder][stage].append(_logged(folder, stage))
    small = {stage: usages + runs[after][stage] for stage, usages in runs[before].items()}
    return [_overall(small), _overall(runs[large])]


def _overall(by_stage: dict[str, list[Usage]]) -> dict[str, Usage]:
    """Return each stage's mean time and highest memory."""
    overall = {}
    for stage, usages in by_stage.items():
        seconds = fmean(usage.seconds for usage in usages)
        megabytes = max(usage.megabytes for usage in usages)
        overall[stage] = Usage(seconds, megabytes)
    return overall


def _first_run(folder: Path, stories: list[list[str]], threads: int) -> dict[str, list[Usage]]:
    """Return the usage of each stage of the real workflow, and then of the tool.

    The workflow trains Pruned Graph for one epoch, from empty caches.
    """
    config = {
        "preset": "laptop",
        "device": "cpu",
        "threads": threads,
        "rows": ["scaled"],
        "corpora": {"stories": {"task": "ordering", "path": "stories.jsonl"}},
        "experiments": {
            "scaled": {"model": "pruned_graph", "train": "stories", "training": {"epochs": 1}}
        },
    }
    folder.mkdir()
    (folder / "config.yaml").write_text(yaml.dump(config))
    lines = (json.dumps({"sentences": story}) + "\n" for story in stories)
    (folder / "stories.jsonl").write_text("".join(lines))
    _workflow(folder, threads)
    order = "order", "stories.jsonl", "--model", "fast", "--device", "cpu", "--json"
    threading = f"import os; os.environ['OMP_NUM_THREADS'] = '{threads}'"
    ordering = _usage(_python(folder, "-c", threading + _ORDER, *order))
    return {stage: [_logged(folder, stage)] for stage in STAGES} | {COMMAND: [ordering]}


def _workflow(folder: Path, threads: int, *flags: str) -> None:
    _python(folder, "-m", "seamline", "run", "results/tables.md", "--cores", str(threads), *flags)


def _logged(folder: Path, stage: str) -> Usage:
    """Return the usage that a stage's log in this working folder reports."""
    logs = folder / "results/laptop/logs"
    log = next(path for path in logs.rglob("*.log") if _stage_of(path, logs) == stage)
    return _usage(log.read_text())


def _usage(log: str) -> Usage:
    """Return the last time and memory that a log reports."""
    seconds, megabytes = _USAGE.findall(log)[-1]
    return Usage(float(seconds), float(megabytes))


def _stage_of(log: Path, logs: Path) -> str:
    return log.relative_to(logs).parts[0].removesuffix(".log")


def _python(folder: Path, *arguments: str) -> str:
    """Run Python in the folder, and return its standard error."""
    ended = subprocess.run([sys.executable, *arguments], cwd=folder, text=True, capture_output=True)
    if ended.returncode:
        raise SeamlineError(f"the scale benchmark failed:\n{ended.stderr[-3000:]}")
    return ended.stderr
