"""Measure `fill` on prose paragraphs with five gaps and seven candidates, evenly by genre.

No two gaps are neighbours. The two spare sentences are of other paragraphs of the same document.

Usage: python scripts/measure_fill.py DATA_DIR [--split validation] [--per-genre 8]
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from prose_sample import UNSEEN, documents, percent

import seamline
from seamline.corpora.splits import split_of

GAPS, SPARE = 5, 2


class Gapped(NamedTuple):
    document: str
    segments: list[str]
    candidates: list[str]  # the true ones first, in order; `fill` is blind to that


def questions(data_dir: Path, split: str, per_genre: int) -> Iterator[Gapped]:
    rng, made = random.Random(0), Counter[str]()
    for name, records in rng.sample(sorted(documents(data_dir).items()), len(documents(data_dir))):
        genre = records[0]["genre"]
        if made[genre] == per_genre or split != ("test" if genre == UNSEEN else split_of(name)):
            continue
        paragraphs = [seamline.split(record["text"]) for record in records[:200]]
        long = [each for each in paragraphs if 2 * GAPS <= len(each) <= 20]
        if long and len(paragraphs) > 1:
            sentences = rng.choice(long)
            others = sorted({s for each in paragraphs for s in each} - set(sentences))
            drawn = sorted(rng.sample(range(1, len(sentences) - GAPS + 1), GAPS))
            gaps = [place + number for number, place in enumerate(drawn)]
            segments = [
                " ".join(sentences[a + 1 : b]) for a, b in pairwise([-1, *gaps, len(sentences)])
            ]
            if len(others) >= SPARE:
                made[genre] += 1
                yield Gapped(
                    name, segments, [*(sentences[g] for g in gaps), *rng.sample(others, SPARE)]
                )


def main(data_dir: Path, split: str, per_genre: int, model: str | None) -> None:
    asked = list(questions(data_dir, split, per_genre))
    chosen = [seamline.fill(each.segments, each.candidates, model=model).chosen for each in asked]
    groups = [each.document for each in asked]
    right = [index == gap for own in chosen for gap, index in enumerate(own)]
    print("gaps right (%):", percent(right, [group for group in groups for _ in range(GAPS)]))
    print("texts wholly right (%):", percent([own == list(range(GAPS)) for own in chosen], groups))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_dir", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--per-genre", type=int, default=8)
    parser.add_argument("--model")
    main(**vars(parser.parse_args()))
