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
LENGTH_FACTOR = 10  # of the longer input over the shorter
LEAST_RATIO = 1 / 12
PARAGRAPHS, LEAST_SAVING = 30, 5


def ratios(texts: Texts) -> Iterator[Ratio]:
    """Yield the ratios for an edited draft, a longer draft and a longer run of spaces."""
    paragraphs = texts.abstracts(40)
    with TemporaryDirectory() as name:
        folder = Path(name)
        warming = _write_draft(folder / "warming.md", [" ".join(paragraphs[0][::-1])])
        seamline("check", warming, "--no-cache")
        yield _edited(folder, paragraphs)
        yield _longer(folder, paragraphs)
    timed = race(partial(_read_spaces, SPACES), partial(_read_spaces, LENGTH_FACTOR * SPACES))
    agreement = Agreement(timed.theirs == timed.ours, "the same sentences")
    work = f"Reading a run of {LENGTH_FACTOR * SPACES:,} spaces"
    yield timed.ratio(work, f"one of {SPACES:,}", LEAST_RATIO, agreement)


def _longer(folder: Path, paragraphs: list[list[str]]) -> Ratio:
    """Time `check` of a chapter against that of a draft which has the chapter ten times.

    No two sentences are the same, or else the later chapters would need no reading.
    """
    chapter, words = [], 0
    for sentences in cycle(paragraphs):
        if words >= WORDS:
            break
        chapter.append(sentences)
        words += sum(len(sentence.split()) + 1 for sentence in sentences)
    chapters = [_numbered(chapter, number) for number in range(LENGTH_FACTOR)]
    short = _write_draft(folder / "short.md", chapters[0])
    long = _write_draft(folder / "long.md", [block for blocks in chapters for block in blocks])
    check = partial(seamline, "check", "--no-cache")
    timed = race(partial(check, short), partial(check, long), rounds=1)
    few, many = len(timed.theirs.lines), len(timed.ours.lines)
    findings = f"{_finding_count(timed.ours)} findings against {_finding_count(timed.theirs)}"
    evidence = f"{many} paragraphs against {few}; {findings}"
    agreement = Agreement(many == LENGTH_FACTOR * few, evidence)
    work = f"`check` of {LENGTH_FACTOR * words:,} words"
    return timed.ratio(work, "a tenth of them", LEAST_RATIO, agreement)


def _numbered(chapter: list[list[str]], number: int) -> list[str]:
    """Return a chapter's heading and paragraphs, each with its own citation in every sentence."""
    blocks = [f"# Chapter {number + 1}"]
    for index, sentences in enumerate(chapter, number * len(chapter) + 1):
        blocks.append(" ".join(f"{text[:-1]} [{index}]{text[-1]}" for text in sentences))
    return blocks


def _edited(folder: Path, paragraphs: list[list[str]]) -> Ratio:
    """Time a first check, from an empty cache, against a second after one paragraph is edited."""
    blocks = [" ".join(sentences) for sentences in islice(cycle(paragraphs), PARAGRAPHS)]
    first = _write_draft(folder / "first.md", blocks)
    middle = PARAGRAPHS // 2
    blocks[middle] = blocks[middle].replace(" the ", " that ").replace(" a ", " one ")
    second = _write_draft(folder / "second.md", blocks)
    with patch.dict(os.environ, SEAMLINE_CHECK_CACHE=str(folder)):
        check = partial(seamline, "check")
        timed = race(partial(check, first), partial(check, second), rounds=1)
    afresh = seamline("check", second, "--no-cache")
    agreement = Agreement(timed.ours.lines == afresh.lines, "the same as without the cache")
    work = f"`check` after one paragraph of {PARAGRAPHS} is edited"
    return timed.ratio(work, "the first check", LEAST_SAVING, agreement)


def _write_draft(path: Path, blocks: list[str]) -> Path:
    path.write_text("\n\n".join(blocks), encoding="utf-8")
    return path


def _finding_count(ran: Ran) -> int:
    return sum(len(json.loads(line)["findings"]) for line in ran.lines)


def _read_spaces(spaces: int) -> list[list[list[str]]]:
    """Return the words of a text with long runs of spaces, as read in each typed format.

    It does all that a command does with a text before it loads a model.
    """
    between = " " * spaces
    inside = " " * (spaces // 4)  # the whole run would put the sentence past its limit
    text = f"It rained.{between}The river{inside}rose.\nWe left."
    insertion_questions(text)
    ordering_questions(text)
    formats = (Reading(format=name) for name in ("text", "markdown", "html", "latex"))
    passages = (passage_of(0, {"text": text}, reading) for reading in formats)
    return [[sentence.split() for sentence in passage.sentences] for passage in passages]
