"""Measure what 8-bit weights cost the shipped models, on a corpus's validation puzzles.

Usage: python scripts/measure_rounding.py results/full/corpora/prose best fast [--every 3]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from seamline.corpora.questions import question_of
from seamline.corpora.records import Puzzle, read_answers, stream_puzzles
from seamline.decoding.tau import kendall_tau
from seamline.evaluation.intervals import mean
from seamline.evaluation.markdown import table
from seamline.inference.answers import Shuffled
from seamline.inference.loading import Core, load, load_on
from seamline.inference.orderer import Orderer
from seamline.inference.torch_backend.networks import TorchBackend
from seamline.models.core_solver import as_inserter
from seamline.models.remembered import remembering
from seamline.runtime.batching import batched
from seamline.runtime.device import choose_device
from seamline.runtime.run_folder import SHIPPED


def answers_of(core: Core, puzzles: list[Puzzle], cache_dir: Path) -> Iterator[Any]:
    for part in batched(puzzles, 32):
        if isinstance(core, Orderer):
            rankings = remembering(core, cache_dir).rank([Shuffled(each.parts) for each in part])
            yield from (ranking.orders[0] for ranking in rankings)
        else:
            inserter = remembering(as_inserter(core), cache_dir)
            yield from (each.slot for each in inserter.place(list(map(question_of, part))))


def main(corpus: Path, rows: list[str], every: int, cache_dir: Path) -> None:
    truth = {a.id: a.value for a in read_answers(corpus / "answers.parquet", ["validation"])}
    puzzles = [each for each in stream_puzzles(corpus / "puzzles.parquet") if each.id in truth]
    puzzles = puzzles[::every]
    lines = []
    for row in rows:
        cores = (
            load(SHIPPED / row, TorchBackend(choose_device("auto"))),
            load_on(SHIPPED / row, "cpu"),
        )
        found = [list(answers_of(core, puzzles, cache_dir)) for core in cores]
        measure: Any = kendall_tau if isinstance(cores[0], Orderer) else int.__eq__
        exact, rounded = (
            np.array([measure(a, truth[p.id]) for a, p in zip(own, puzzles, strict=True)], float)
            for own in found
        )
        change = mean(rounded - exact, [puzzle.group for puzzle in puzzles], 1)
        changed = sum(a != b for a, b in zip(*found, strict=True))
        figures = [
            f"{exact.mean():.3f}",
            f"{rounded.mean():.3f}",
            "{:+.3f} [{:+.3f}, {:+.3f}]".format(*change),
        ]
        lines.append([f"`{row}`", *figures, f"{changed} of {len(puzzles)}"])
    print(table(["Row", "float32", "8 bits", "Change", "Answers changed"], lines))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("rows", nargs="+")
    parser.add_argument("--every", type=int, default=1, help="take every so-manyth puzzle")
    parser.add_argument("--cache-dir", type=Path, default=Path("results/cache"))
    main(**vars(parser.parse_args()))
