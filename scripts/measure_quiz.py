"""Measure how fair `quiz`'s insertion questions are, by a solver that took no part in choosing.

The unfiltered questions are the workflow's own, of the paragraphs that `quiz` is given.

Usage: python scripts/measure_quiz.py results/full/corpora [--split validation] [--every 3]
"""

import argparse
from collections import Counter
from pathlib import Path

from prose_sample import percent, sample

import seamline
from seamline.corpora.questions import question_of
from seamline.corpora.records import read_answers, stream_puzzles
from seamline.models.remembered import remembering
from seamline.text.question import Question, slot_label
from seamline.tool.models import load


def main(corpora: Path, split: str, every: int, cache_dir: Path) -> None:
    paragraphs = sample(corpora / "prose", split)[::every]
    solver = remembering(load("likelihood", "insertion", "auto"), cache_dir)
    made = seamline.quiz([each.sentences for each in paragraphs])
    kept = [each for each in made if isinstance(each, seamline.InsertionQuestion)]
    sources = [paragraphs[int(each.id.partition("#")[0])] for each in kept]
    placed = solver.place([Question(each.segments, each.sentence) for each in kept])
    for name in ("", "easier", "harder"):
        own = [
            (found.slot == asked.answer, source.document)
            for asked, found, source in zip(kept, placed, sources, strict=True)
            if name in asked.difficulty
        ]
        print(
            f"kept, {name or 'all'}: right (%)", percent([a for a, _ in own], [b for _, b in own])
        )
    print("keys:", dict(sorted(Counter(slot_label(each.answer) for each in kept).items())))
    yields = [each in sources for each in paragraphs]
    print("paragraphs with a question (%)", percent(yields, [each.document for each in paragraphs]))

    folder, ids = corpora / "prose_questions", {each.id for each in paragraphs}
    slots = {each.id: each.slot for each in read_answers(folder / "answers.parquet", [split])}
    puzzles = [
        p for p in stream_puzzles(folder / "puzzles.parquet") if p.id.rpartition("#")[0] in ids
    ]
    placed = solver.place(list(map(question_of, puzzles)))
    right = [found.slot == slots[p.id] for p, found in zip(puzzles, placed, strict=True)]
    print("unfiltered: right (%)", percent(right, [each.group for each in puzzles]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--every", type=int, default=1, help="take every so-manyth paragraph")
    parser.add_argument("--cache-dir", type=Path, default=Path("results/cache"))
    main(**vars(parser.parse_args()))
