"""Each stage's time per story and peak memory, on a corpus and on one ten times as large."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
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
COMMAND = "`seamline order`"
_USAGE = re.compile(r"took ([\d.]+) s and held (\d+) MB")
_ORDER = """
import atexit, sys, time
from seamline import cli, memory
from seamline.tool import solving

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
    small, large = (_measure(stories[:count], threads) for count in (few, most))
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


def _measure(stories: list[list[str]], threads: int) -> dict[str, Usage]:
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
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "config.yaml").write_text(yaml.dump(config))
        lines = (json.dumps({"sentences": story}) + "\n" for story in stories)
        (folder / "stories.jsonl").write_text("".join(lines))
        _python(folder, "-m", "seamline", "run", "results/tables.md", "--cores", str(threads))
        logs = folder / "results/laptop/logs"
        texts = {
            stage: next(p for p in logs.rglob("*.log") if _stage_of(p, logs) == stage).read_text()
            for stage in STAGES
        }
        order = "order", "stories.jsonl", "--model", "fast", "--device", "cpu", "--json"
        threading = f"import torch; torch.set_num_threads({threads})"
        texts[COMMAND] = _python(folder, "-c", threading + _ORDER, *order)
    return {stage: Usage(*map(float, _USAGE.findall(text)[-1])) for stage, text in texts.items()}


def _stage_of(log: Path, logs: Path) -> str:
    return log.relative_to(logs).parts[0].removesuffix(".log")


def _python(folder: Path, *arguments: str) -> str:
    ended = subprocess.run([sys.executable, *arguments], cwd=folder, text=True, capture_output=True)
    if ended.returncode:
        raise SeamlineError(f"the scale benchmark failed:\n{ended.stderr[-3000:]}")
    return ended.stderr
