"""Splitting and sampling by a hash of the document's id.

No preset, task or other document enters either hash. A document therefore stays on its side
however the corpus grows, and a small sample is part of every larger one.
"""

from collections.abc import Iterable
from typing import TypeVar

from seamline.corpora.records import Answer, Puzzle
from seamline.runtime.hashing import unit_hash

Record = TypeVar("Record", Puzzle, Answer)

SPLITS = ("train", "validation", "test")


def split_of(group: str, seed: int | None = None) -> str:
    """Return a group's split: 80% fall to train, 10% to validation and 10% to test."""
    position = unit_hash("split" if seed is None else f"split {seed}", group)
    if position < 0.8:
        return "train"
    return "validation" if position < 0.9 else "test"


def sampling_rank(group: str) -> float:
    """Return a group's fixed rank. A sample of k takes the k lowest."""
    return unit_hash("sample", group)


def sampled(records: Iterable[Record], split: str, limit: int | None) -> list[Record]:
    """Return the records, with only a sample of `limit` from `split`.

    Puzzles and their answers lose the same ones.
    """
    records = list(records)
    in_split = [record for record in records if record.split == split]
    ranked = sorted((sampling_rank(record.group), record.id) for record in in_split)
    kept = {key for _, key in ranked[:limit]}
    return [record for record in records if record.split != split or record.id in kept]
