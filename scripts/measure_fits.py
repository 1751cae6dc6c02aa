"""Measure how well `fits` tells a corpus's true sentences from those of other documents.

Usage: python scripts/measure_fits.py results/full/corpora/prose_questions [--split validation]
"""

import argparse
import random
from dataclasses import replace
from pathlib import Path

from seamline.corpora.records import read_answers, read_puzzles
from seamline.evaluation.intervals import share
from seamline.graphs.insertion import build_insertion_graphs
from seamline.runtime.device import choose_device
from seamline.tool.models import find_run
from seamline.training.runs import load_run, predict


def main(corpus: Path, split: str, model: str | None, strays: int, cache_dir: Path) -> None:
    """A stray is of another document of the same genre, which is harder than any other text."""
    genre = {each.id: each.genre for each in read_answers(corpus / "answers.parquet", [split])}
    true = [each for each in read_puzzles(corpus / "puzzles.parquet") if each.id in genre]
    rng, strayed = random.Random(0), []
    for asked in rng.sample(true, min(strays, len(true))):
        others = [p for p in true if p.group != asked.group and genre[p.id] == genre[asked.id]]
        strayed.append(replace(asked, missing=rng.choice(others).missing))
    run = load_run(find_run(model, "insertion"), device := choose_device("auto"))
    for name, puzzles in (("true sentences", true), ("strays", strayed)):
        examples = run.examples(build_insertion_graphs(puzzles, "slots"), cache_dir, device)
        guesses = predict(run.model, examples, range(len(puzzles)))
        low = [guess.fits is not None and guess.fits < 0.5 for guess in guesses]
        found = share(low, [1] * len(low), [puzzle.group for puzzle in puzzles])
        print(
            f"{len(low)} {name}: fits is under 0.5 for {{:.1%}} [{{:.1%}}, {{:.1%}}]".format(*found)
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--model")
    parser.add_argument("--strays", type=int, default=150)
    parser.add_argument("--cache-dir", type=Path, default=Path("results/cache"))
    main(**vars(parser.parse_args()))
