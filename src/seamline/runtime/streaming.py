"""Working through a corpus a window at a time, so that memory does not grow with its text."""

from collections.abc import Iterable, Iterator
from itertools import compress
from typing import TypeVar

import numpy as np

from seamline.runtime.batching import batched
from seamline.runtime.sharding import Shard

Item = TypeVar("Item")

# Documents. A cache stores a window's texts together, so a later stage reads few shards for each.
WINDOW = 2048


def windows(documents: Iterable[Item]) -> Iterator[list[Item]]:
    """Yield the documents in lists of WINDOW. The last may be shorter."""
    return batched(documents, WINDOW)


def new_texts(documents: Iterable[Iterable[str]], shard: Shard | None) -> Iterator[list[str]]:
    """Yield, for each window, the shard's texts that no earlier window had."""
    seen = np.empty(0, np.int64)  # sorted hashes, in a tenth of the room of a set
    for window in windows(documents):
        texts = sorted({text for document in window for text in document})
        hashes = np.fromiter(map(hash, texts), np.int64)
        times_seen = seen.searchsorted(hashes, "right") - seen.searchsorted(hashes, "left")
        is_new = times_seen == 0
        seen = np.sort(np.concatenate([seen, hashes[is_new]]), kind="stable")
        texts = list(compress(texts, is_new))
        yield shard.own(texts) if shard else texts
