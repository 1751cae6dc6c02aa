"""Working through a corpus a window at a time, so that memory does not grow with its text."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from seamline.sharding import Shard
from seamline.storage import batched

Item = TypeVar("Item")

# Documents. A cache stores a window's texts together, so a later stage reads few shards for each.
WINDOW = 2048


def windows(documents: Iterable[Item]) -> Iterator[list[Item]]:
    return batched(documents, WINDOW)


def new_texts(documents: Iterable[Iterable[str]], shard: Shard | None) -> Iterator[list[str]]:
    """Of each window, the shard's texts that no earlier window had."""
    seen: set[int] = set()
    for window in windows(documents):
        texts = sorted({text for each in window for text in each if hash(text) not in seen})
        seen.update(map(hash, texts))
        yield shard.own(texts) if shard else texts
