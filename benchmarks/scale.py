"""Each stage's time per story and peak memory, on a corpus and on one ten times as large."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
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
    stories, few = texts.every_story(most), most // FACTOR
    small, large = _measure(stories, few, threads)
    headings = [
        "Stage",
        *(f"ms a story, of {count:,}" for count in (few, most)),
        f"Growth (at most {MOST_GROWTH:.0%})",
        *(f"MB, for {count:,}" for count in (few, most)),
        "Memory target",
    ]
    return table(headings, (list(_cells(s, small[s], large[s], few, most)) for s in small))


def _cells(stage: str, small: Usage, large: Usage, few: int, most: int) -> Iterator[str]:
    before, after = small.seconds / few, large.seconds / most
    yield from (stage, f"{1000 * before:.3g}", f"{1000 * after:.3g}")
    growth = after / before - 1
    yield f"{growth:+.0%}" + ", **missed**" * (growth > MOST_GROWTH)
    yield from (f"{usage.megabytes:,.0f}" for usage in (small, large))
    streams = stage in (*STREAMING, COMMAND)
    limit = min(MOST_MEGABYTES, small.megabytes * (1 + MOST_GROWTH)) if streams else MOST_MEGABYTES
    yield ("flat" if streams else "6 GB") + ", **missed**" * (large.megabytes > limit)


def _measure(stories: list[list[str]], few: int, threads: int) -> list[dict[str, Usage]]:
    """Of the few stories and of all. The few run before and after, as a machine's speed drifts."""
    with TemporaryDirectory() as name:
        before, large, after = (Path(name, each) for each in ("before", "large", "after"))
        runs = {
            folder: _first_run(folder, stories if folder == large else stories[:few], threads)
            for folder in (before, large, after)
        }
        for stage in BRIEF:
            for folder in (before, large) * REPEATS:
                _workflow(folder, threads, "--forcerun", stage, "--until", stage)
                runs[folder][stage].append(_logged(folder, stage))
    small = {stage: usages + runs[after][stage] for stage, usages in runs[before].items()}
    return [{stage: _overall(own) for stage, own in run.items()} for run in (small, runs[large])]


def _overall(usages: list[Usage]) -> Usage:
    return Usage(fmean(each.seconds for each in usages), max(each.megabytes for each in usages))


def _first_run(folder: Path, stories: list[list[str]], threads: int) -> dict[str, list[Usage]]:
    """One epoch of Pruned Graph through the real workflow, from empty caches; then the tool."""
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
    logs = folder / "results/laptop/logs"
    return _usage(next(p for p in logs.rglob("*.log") if _stage_of(p, logs) == stage).read_text())


def _usage(log: str) -> Usage:
    return Usage(*map(float, _USAGE.findall(log)[-1]))


def _stage_of(log: Path, logs: Path) -> str:
    return log.relative_to(logs).parts[0].removesuffix(".log")


def _python(folder: Path, *arguments: str) -> str:
    ended = subprocess.run([sys.executable, *arguments], cwd=folder, text=True, capture_output=True)
    if ended.returncode:
        raise SeamlineError(f"the scale benchmark failed:\n{ended.stderr[-3000:]}")
    return ended.stderr
