"""Measure what bfloat16 sentence vectors cost a trained orderer, on a corpus's validation puzzles.

The same weights order the same puzzles twice, so that no noise of training enters the difference.

Usage: python scripts/measure_precision.py results/full/corpora/rocstories RUN_FOLDER [PUZZLES]
"""

import sys
from itertools import islice
from pathlib import Path

import numpy as np
from tqdm import tqdm

from seamline.corpora.records import Puzzle, read_answers, stream_puzzles
from seamline.decoding.tau import kendall_tau
from seamline.evaluation.intervals import mean
from seamline.evaluation.markdown import table
from seamline.runtime import precision
from seamline.runtime.choices import Precision
from seamline.runtime.paths import model_dir
from seamline.runtime.streaming import windows
from seamline.tool.models import find_run
from seamline.training.pipeline import Pipeline


def orders_in(arithmetic: Precision, run: Path, puzzles: list[Puzzle]) -> list[list[int]]:
    precision.use(arithmetic)
    pipeline = Pipeline(run, "ordering", "cpu", model_dir(None))
    batches = tqdm(list(windows(puzzles)), desc=arithmetic, disable=None)
    return [guess.answer for batch in batches for guess in pipeline.solve(batch)]


def main(corpus: Path, run: Path, count: int | None) -> None:
    gold = {a.id: a.value for a in read_answers(corpus / "answers.parquet", ["validation"])}
    held_out = (p for p in stream_puzzles(corpus / "puzzles.parquet") if p.id in gold)
    puzzles = list(islice(held_out, count))
    exact, mixed = orders_in("float32", run, puzzles), orders_in("bfloat16", run, puzzles)
    before, after = (
        np.array([kendall_tau(order, gold[p.id]) for order, p in zip(own, puzzles, strict=True)])
        for own in (exact, mixed)
    )
    change = mean(list(after - before), [p.group for p in puzzles], 2)
    changed = sum(a != b for a, b in zip(exact, mixed, strict=True))
    line = [
        f"{before.mean():.4f}",
        f"{after.mean():.4f}",
        "{:+.4f} [{:+.4f}, {:+.4f}]".format(*change),
        f"{changed:,} of {len(puzzles):,}",
    ]
    print(table(["τ in float32", "τ in bfloat16", "Δτ", "Orders changed"], [line]))


if __name__ == "__main__":
    count = int(sys.argv[3]) if sys.argv[3:] else None
    main(Path(sys.argv[1]), find_run(sys.argv[2], "ordering"), count)
