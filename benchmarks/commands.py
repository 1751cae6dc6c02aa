"""One answer from the command line, start-up and all, with warm caches."""

import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Ratio, race
from benchmarks.processes import memory_agreement, records_file, run, seamline
from benchmarks.texts import Texts, puzzles_of
from seamline.errors import SeamlineError
from seamline.runtime.paths import ROOT

QUESTIONS = 20


def ratios(texts: Texts, commit: str | None = None) -> Iterator[Ratio]:
    """The baseline is the same weights in PyTorch, or else Seamline as it was at `commit`."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        baseline = partial(run, "benchmarks.in_pytorch")
        if commit:
            _unpack(commit, folder)
            baseline = partial(run, "seamline", checkout=folder)
        [puzzle], _ = puzzles_of(texts.stories(1), "ordering")
        story = records_file(folder / "story.jsonl", [{"sentences": puzzle.parts}])
        puzzles, _ = puzzles_of(texts.abstracts(QUESTIONS), "insertion")
        asked = [{"segments": puzzle.parts, "sentence": puzzle.missing} for puzzle in puzzles]
        question = records_file(folder / "question.jsonl", asked[:1])
        questions = records_file(folder / "questions.jsonl", asked)

        for side in (seamline, baseline):  # which warms its caches
            side("order", story, "--model", "fast")
            side("insert", question)
        works: list[tuple[str, list[str | Path], int]] = [
            ("One story with `fast`", ["order", story, "--model", "fast"], 3),
            ("One story with `best`", ["order", story], 3),
            (f"{len(asked)} four-slot questions", ["insert", questions], 1),
        ]
        for work, arguments, rounds in works:
            theirs, ours = partial(baseline, *arguments, "--json"), partial(seamline, *arguments)
            timed = race(theirs, ours, rounds)
            agreement = memory_agreement(timed.theirs, timed.ours)
            yield timed.ratio(work, commit or "the same in PyTorch", None, agreement)


def _unpack(commit: str, folder: Path) -> None:
    archive = subprocess.run(
        ["git", "archive", "--end-of-options", commit], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        raise SeamlineError(f"this checkout has no commit {commit}")
    subprocess.run(["tar", "x"], input=archive.stdout, cwd=folder, check=True)
