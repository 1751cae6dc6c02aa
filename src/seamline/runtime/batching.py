"""Taking items a few at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Yield lists of `size` items. The last may be shorter."""
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
