"""The command line, as whole processes with warm caches."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import torch

from benchmarks.harness import Agreement, Ratio, race
from benchmarks.texts import Texts, puzzles_of
from seamline.errors import SeamlineError
from seamline.runtime.paths import ROOT

RELEASE = "f801168"
STORIES, DRAFT_WORDS = 1000, 3100
_PROGRAM = """
import atexit, re, runpy, sys
status = lambda: re.findall(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[0]
atexit.register(lambda: print(status() if sys.platform == "linux" else 0, file=sys.stderr))
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""


class Ran(NamedTuple):
    lines: list[str]
    megabytes: float


@dataclass(frozen=True)
class Commands:
    folder: Path

    def file(self, name: str, records: Sequence[object]) -> str:
        (path := self.folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, records)))
        return str(path)

    def run(self, source: Path, module: str, *arguments: str) -> Ran:
        own = {"PYTHONPATH": f"{source / 'src'}{os.pathsep}{ROOT}", "CUDA_VISIBLE_DEVICES": ""}
        own["OMP_NUM_THREADS"] = str(torch.get_num_threads())
        command = [sys.executable, "-c", _PROGRAM, module, *arguments]
        ended = subprocess.run(command, env=os.environ | own, text=True, capture_output=True)
        if ended.returncode:
            raise SeamlineError(f"{module} {arguments[0]} failed:\n{ended.stderr[-2000:]}")
        return Ran(ended.stdout.splitlines(), int(ended.stderr.split()[-1]) / 1024)

    def ours(self, *arguments: str) -> Ran:
        return self.run(ROOT, "seamline", *arguments, "--json")

    def released(self, *arguments: str) -> Ran:
        return self.run(self.folder, "seamline", *arguments, "--json")

    def unpack_the_release(self) -> None:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
        if archive.returncode:
            raise SeamlineError(f"the baseline is the commit {RELEASE}, which this checkout lacks")
        subprocess.run(["tar", "x"], input=archive.stdout, cwd=self.folder, check=True)


def ratios(texts: Texts) -> Iterator[Ratio]:
    has_vnni = any(has for name, has in torch.cpu.get_capabilities().items() if "vnni" in name)
    with TemporaryDirectory() as folder:
        commands = Commands(Path(folder))
        commands.unpack_the_release()
        stories = [
            {"sentences": p.parts} for p in puzzles_of(texts.stories(STORIES), "ordering")[0]
        ]
        abstracts = texts.abstracts(20)
        asked = [
            {"segments": p.parts, "sentence": p.missing}
            for p in puzzles_of(abstracts, "insertion")[0]
        ]
        one, many = commands.file("one", stories[:1]), commands.file("many", stories)
        paragraph = commands.file("paragraph", [{"text": " ".join(abstracts[0])}])
        question, questions = (
            commands.file("question", asked[:1]),
            commands.file("questions", asked),
        )
        for warming in (["order", one], ["order", one, "--model", "fast"], ["insert", question]):
            commands.ours(*warming)
            commands.released(*warming)
        commands.run(ROOT, "benchmarks.pairs", one)

        for work, arguments, target, most, rounds in (
            ("One story with `fast`", ["order", one, "--model", "fast"], 6, 400, 3),
            ("One story with `best`", ["order", one], 4, 1000, 3),
            ("`split` of one paragraph", ["split", paragraph], 3, None, 3),
            (
                f"{len(asked)} four-slot questions",
                ["insert", questions],
                3 if has_vnni else 1.5,
                None,
                1,
            ),
        ):
            timed = race(
                partial(commands.released, *arguments), partial(commands.ours, *arguments), rounds
            )
            yield timed.ratio(work, RELEASE, target, _agreement(timed.theirs, timed.ours, most))

        timed = race(
            partial(commands.run, ROOT, "benchmarks.pairs", many),
            partial(commands.ours, "order", many, "--model", "fast"),
            rounds=1,
        )
        work, baseline = f"{len(stories):,} stories with `fast`", "BERT-base over the ten pairs"
        yield timed.ratio(
            work, baseline, 45 if has_vnni else 25, _agreement(timed.theirs, timed.ours)
        )
        yield _by_slots(commands, [sentence for abstract in abstracts for sentence in abstract])
        yield _by_length(commands, texts.abstracts(40))


def _by_slots(commands: Commands, sentences: list[str]) -> Ratio:
    """The same hundred slots in both, as one text or as ten."""

    def asked(start: int, slots: int) -> dict[str, object]:
        missing, *rest = sentences[start : start + slots]
        return {"sentences": rest, "sentence": missing}

    short = commands.file("short", [asked(start, 10) for start in range(0, 100, 10)])
    long = commands.file("long", [asked(0, 100)])
    timed = race(partial(commands.ours, "insert", short), partial(commands.ours, "insert", long), 1)
    slots = [
        sum(len(json.loads(line)["probabilities"]) for line in r.lines)
        for r in (timed.theirs, timed.ours)
    ]
    agreement = Agreement(slots == [100, 100], f"{slots[1]} slots, {timed.ours.megabytes:,.0f} MB")
    return timed.ratio("One insertion with 100 slots", "ten with 10", 0.67, agreement)


def _by_length(commands: Commands, paragraphs: list[list[str]]) -> Ratio:
    """A draft, against the same in two halves. Linear time would make the ratio 1 or more."""
    totals = accumulate(len(" ".join(each).split()) for each in paragraphs)
    words = [total for total in totals if total <= DRAFT_WORDS]
    records = [{"sentences": each} for each in paragraphs[: len(words)]]
    middle = len(records) // 2
    halves = commands.file("first", records[:middle]), commands.file("second", records[middle:])
    whole = commands.file("draft", [{"text": "\n\n".join(map(" ".join, paragraphs[: len(words)]))}])
    timed = race(
        lambda: [commands.ours("check", half) for half in halves],
        partial(commands.ours, "check", whole),
        1,
    )
    lines = [line for half in timed.theirs for line in half.lines], timed.ours.lines
    apart, together = (sum(len(json.loads(line)["findings"]) for line in own) for own in lines)
    agreement = Agreement(apart == together, f"{together} findings against {apart}")
    return timed.ratio(f"`check` of {words[-1]:,} words", "its two halves", None, agreement)


def _agreement(theirs: Ran, ours: Ran, most_megabytes: int | None = None) -> Agreement:
    """The weights differ, so the answers may."""
    is_small = ours.megabytes < (most_megabytes or float("inf"))
    memory = f"{ours.megabytes:,.0f} MB against {theirs.megabytes:,.0f}"
    return Agreement(len(theirs.lines) == len(ours.lines) > 0 and is_small, memory)
