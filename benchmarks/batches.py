"""Many stories in one command, and many slots in one question."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Agreement, Ratio, race
from benchmarks.processes import memory_agreement, records_file, run, seamline
from benchmarks.texts import Texts, puzzles_of

STORIES = 1000


def ratios(texts: Texts) -> Iterator[Ratio]:
    with TemporaryDirectory() as folder:
        yield _many_stories(Path(folder), texts.stories(STORIES))
        abstracts = texts.abstracts(20)
        yield _many_slots(Path(folder), [sentence for part in abstracts for sentence in part])


def _many_stories(folder: Path, stories: list[list[str]]) -> Ratio:
    """Time `order --model fast` on all the stories against BERT-base on their pairs."""
    records = [{"sentences": puzzle.parts} for puzzle in puzzles_of(stories, "ordering")[0]]
    warming = records_file(folder / "warming.jsonl", records[:1])
    many = records_file(folder / "many.jsonl", records)
    run("benchmarks.pairs", warming)
    seamline("order", warming, "--model", "fast")
    ours = partial(seamline, "order", many, "--model", "fast")
    timed = race(partial(run, "benchmarks.pairs", many), ours, rounds=1)
    work, baseline = f"{len(stories):,} stories with `fast`", "BERT-base over the ten pairs"
    return timed.ratio(work, baseline, None, memory_agreement(timed.theirs, timed.ours))


def _many_slots(folder: Path, sentences: list[str]) -> Ratio:
    """Time a hundred slots in one text against a hundred in ten texts."""

    def question(start: int, slots: int) -> dict[str, object]:
        missing, *rest = sentences[start : start + slots]
        return {"sentences": rest, "sentence": missing}

    short = records_file(
        folder / "short.jsonl", [question(start, 10) for start in range(0, 100, 10)]
    )
    long = records_file(folder / "long.jsonl", [question(0, 100)])
    seamline("insert", records_file(folder / "warming.jsonl", [question(0, 3)]))
    timed = race(partial(seamline, "insert", short), partial(seamline, "insert", long), 1)
    slots = [
        sum(len(json.loads(line)["probabilities"]) for line in ran.lines)
        for ran in (timed.theirs, timed.ours)
    ]
    agreement = Agreement(slots == [100, 100], f"{slots[1]} slots, {timed.ours.megabytes:,.0f} MB")
    return timed.ratio("One insertion with 100 slots", "ten with 10", 0.67, agreement)
