"""Whether the time for a document grows no faster than its length."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Agreement, Ratio, race
from benchmarks.processes import Ran, seamline
from benchmarks.texts import Texts
from seamline.exams.insertion import insertion_questions
from seamline.exams.ordering import ordering_questions
from seamline.inputs.passages import passage_of
from seamline.records.settings import Reading

WORDS, SPACES = 3000, 2000
TIMES = 10  # that the longer input is as long
LEAST_RATIO = 1 / 12


def ratios(texts: Texts) -> Iterator[Ratio]:
    with TemporaryDirectory() as folder:
        yield _check(Path(folder), texts.abstracts(40))
    timed = race(partial(_read, SPACES), partial(_read, TIMES * SPACES))
    agreement = Agreement(timed.theirs == timed.ours, "the same sentences")
    work = f"Reading a run of {TIMES * SPACES:,} spaces"
    yield timed.ratio(work, f"one of {SPACES:,}", LEAST_RATIO, agreement)


def _check(folder: Path, paragraphs: list[list[str]]) -> Ratio:
    """The long draft is the short one over again, so that only their lengths differ."""
    chapter, words = ["# A chapter"], 0
    for sentences in cycle(paragraphs):
        if words >= WORDS:
            break
        chapter.append(" ".join(sentences))
        words += len(chapter[-1].split())
    drafts = {"warming": chapter[:2], "short": chapter, "long": chapter * TIMES}
    for name, blocks in drafts.items():
        (folder / f"{name}.md").write_text("\n\n".join(blocks), encoding="utf-8")
    seamline("check", folder / "warming.md")
    short, long = (partial(seamline, "check", folder / name) for name in ("short.md", "long.md"))
    timed = race(short, long, rounds=1)
    few, many = _findings(timed.theirs), _findings(timed.ours)
    agreement = Agreement(many == TIMES * few, f"{many} findings against {few}")
    work = f"`check` of {TIMES * words:,} words"
    return timed.ratio(work, "a tenth of them", LEAST_RATIO, agreement)


def _findings(ran: Ran) -> int:
    return sum(len(json.loads(line)["findings"]) for line in ran.lines)


def _read(spaces: int) -> list[list[list[str]]]:
    """Read it as each command does before it loads a model, in each format that is typed."""
    text = f"It rained.{' ' * spaces}The river{' ' * spaces}rose.\nWe left."
    insertion_questions(text)
    ordering_questions(text)
    formats = (Reading(format=name) for name in ("text", "markdown", "html", "latex"))
    passages = (passage_of(0, {"text": text}, reading) for reading in formats)
    return [[sentence.split() for sentence in passage.sentences] for passage in passages]
