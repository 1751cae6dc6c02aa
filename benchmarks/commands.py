"""One answer from the command line, start-up and all, with warm caches."""

import os
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.harness import Ratio, race
from benchmarks.processes import Ran, memory_agreement, records_file, run, seamline
from benchmarks.texts import Texts, puzzles_of
from seamline.errors import SeamlineError
from seamline.runtime.paths import ROOT

QUESTIONS = 20
DRAFT_WORDS = 3000


class _Work(NamedTuple):
    label: str
    arguments: list[str | Path]
    rounds: int


def ratios(texts: Texts, commit: str | None = None) -> Iterator[Ratio]:
    """The baseline is the same weights in PyTorch, or else Seamline as it was at `commit`."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        baseline = partial(run, "benchmarks.in_pytorch")
        if commit:
            _unpack(commit, folder)
            baseline = partial(run, "seamline", checkout=folder)
        works = _works(texts, folder)
        for side in (seamline, baseline):
            for warming in works[:2]:
                side(*warming.arguments)
        for label, arguments, rounds in works:
            theirs = partial(_without_scores, baseline, *arguments, "--json")
            ours = partial(_without_scores, seamline, *arguments)
            timed = race(theirs, ours, rounds)
            agreement = memory_agreement(timed.theirs, timed.ours)
            yield timed.ratio(label, commit or "the same in PyTorch", None, agreement)


def _works(texts: Texts, folder: Path) -> list[_Work]:
    """Write the inputs, and return the commands on them. The first two load every model."""
    abstracts = texts.abstracts(QUESTIONS)
    [story_puzzle], _ = puzzles_of(texts.stories(1), "ordering")
    story = records_file(folder / "story.jsonl", [{"sentences": story_puzzle.parts}])
    [paragraph_puzzle], _ = puzzles_of(abstracts[:1], "ordering")
    paragraph = records_file(folder / "paragraph.jsonl", [{"sentences": paragraph_puzzle.parts}])
    puzzles, _ = puzzles_of(abstracts, "insertion")
    asked = [{"segments": puzzle.parts, "sentence": puzzle.missing} for puzzle in puzzles]
    question = records_file(folder / "question.jsonl", asked[:1])
    questions = records_file(folder / "questions.jsonl", asked)

    paragraphs, words = [], 0
    for sentences in texts.abstracts(DRAFT_WORDS // 50):
        if words < DRAFT_WORDS:
            paragraphs.append(" ".join(sentences))
            words += len(paragraphs[-1].split())
    draft = folder / "draft.txt"
    draft.write_text("\n\n".join(paragraphs), encoding="utf-8")
    return [
        _Work("One story with `fast`", ["order", story, "--model", "fast"], 3),
        _Work("One four-slot question", ["insert", question], 3),
        _Work("One paragraph's order", ["order", paragraph], 3),
        _Work(f"{len(asked)} four-slot questions", ["insert", questions], 1),
        _Work(f"`check` of {words:,} words", ["check", draft], 1),
    ]


def _without_scores(command: Callable[..., Ran], *arguments: str | Path) -> Ran:
    """Run it with an empty cache of scores, which an earlier commit has no flag for."""
    with TemporaryDirectory() as empty, patch.dict(os.environ, SEAMLINE_CHECK_CACHE=empty):
        return command(*arguments)


def _unpack(commit: str, folder: Path) -> None:
    archive = subprocess.run(
        ["git", "archive", "--end-of-options", commit], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        raise SeamlineError(f"this checkout has no commit {commit}")
    subprocess.run(["tar", "x"], input=archive.stdout, cwd=folder, check=True)
