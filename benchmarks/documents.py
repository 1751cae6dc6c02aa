"""Whether the time for a document grows no faster than its length, and what the cache saves."""

import json
import os
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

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
PARAGRAPHS, LEAST_SAVING = 30, 5


def ratios(texts: Texts) -> Iterator[Ratio]:
    paragraphs = texts.abstracts(40)
    with TemporaryDirectory() as name:
        folder = Path(name)
        warming = _draft(folder / "warming.md", [" ".join(paragraphs[0][::-1])])
        seamline("check", warming, "--no-cache")
        yield _edited(folder, paragraphs)
        yield _longer(folder, paragraphs)
    timed = race(partial(_read, SPACES), partial(_read, TIMES * SPACES))
    agreement = Agreement(timed.theirs == timed.ours, "the same sentences")
    work = f"Reading a run of {TIMES * SPACES:,} spaces"
    yield timed.ratio(work, f"one of {SPACES:,}", LEAST_RATIO, agreement)


def _longer(folder: Path, paragraphs: list[list[str]]) -> Ratio:
    """The long draft has the short one's chapter ten times, so that only their lengths differ.

    No two sentences are the same, or else the later chapters would need no reading.
    """
    chapter, words = [], 0
    for sentences in cycle(paragraphs):
        if words >= WORDS:
            break
        chapter.append(sentences)
        words += sum(len(sentence.split()) + 1 for sentence in sentences)
    chapters = [_numbered(chapter, number) for number in range(TIMES)]
    short = _draft(folder / "short.md", chapters[0])
    long = _draft(folder / "long.md", [block for blocks in chapters for block in blocks])
    check = partial(seamline, "check", "--no-cache")
    timed = race(partial(check, short), partial(check, long), rounds=1)
    few, many = len(timed.theirs.lines), len(timed.ours.lines)
    findings = f"{_findings(timed.ours)} findings against {_findings(timed.theirs)}"
    agreement = Agreement(many == TIMES * few, f"{many} paragraphs against {few}; {findings}")
    work = f"`check` of {TIMES * words:,} words"
    return timed.ratio(work, "a tenth of them", LEAST_RATIO, agreement)


def _numbered(chapter: list[list[str]], number: int) -> list[str]:
    """Return its blocks, with a citation of its own in each paragraph's sentences."""
    blocks = [f"# Chapter {number + 1}"]
    for index, sentences in enumerate(chapter, number * len(chapter) + 1):
        blocks.append(" ".join(f"{text[:-1]} [{index}]{text[-1]}" for text in sentences))
    return blocks


def _edited(folder: Path, paragraphs: list[list[str]]) -> Ratio:
    """The first check starts with an empty cache, and the second has what the first left."""
    blocks = [" ".join(sentences) for sentences in islice(cycle(paragraphs), PARAGRAPHS)]
    first = _draft(folder / "first.md", blocks)
    middle = PARAGRAPHS // 2
    blocks[middle] = blocks[middle].replace(" the ", " that ").replace(" a ", " one ")
    second = _draft(folder / "second.md", blocks)
    with patch.dict(os.environ, SEAMLINE_CHECK_CACHE=str(folder)):
        check = partial(seamline, "check")
        timed = race(partial(check, first), partial(check, second), rounds=1)
    afresh = seamline("check", second, "--no-cache")
    agreement = Agreement(timed.ours.lines == afresh.lines, "the same as without the cache")
    work = f"`check` after one paragraph of {PARAGRAPHS} is edited"
    return timed.ratio(work, "the first check", LEAST_SAVING, agreement)


def _draft(path: Path, blocks: list[str]) -> Path:
    path.write_text("\n\n".join(blocks), encoding="utf-8")
    return path


def _findings(ran: Ran) -> int:
    return sum(len(json.loads(line)["findings"]) for line in ran.lines)


def _read(spaces: int) -> list[list[list[str]]]:
    """Read it as each command does before it loads a model, in each format that is typed."""
    between = " " * spaces
    inside = " " * (spaces // 4)  # the whole run would put the sentence past its limit
    text = f"It rained.{between}The river{inside}rose.\nWe left."
    insertion_questions(text)
    ordering_questions(text)
    formats = (Reading(format=name) for name in ("text", "markdown", "html", "latex"))
    passages = (passage_of(0, {"text": text}, reading) for reading in formats)
    return [[sentence.split() for sentence in passage.sentences] for passage in passages]
