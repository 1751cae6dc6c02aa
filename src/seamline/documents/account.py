"""Counting the parts of a document that were not read, and saying so."""

from collections import Counter
from collections.abc import Iterable, Mapping

from seamline.documents.blocks import Block, Kind

_PLURALS = {
    Kind.FRAGMENT.value: "lines without a sentence",
    Kind.FIGURE.value: "figures or captions",
    Kind.NOTE.value: "notes or comments",
    Kind.MARKUP.value: "blocks of markup",
}


def kinds_left(blocks: Iterable[Block]) -> Counter[str]:
    """Return how many of the blocks are of each kind, by the kind's name."""
    return Counter(block.kind.value for block in blocks)


def counted(count: int, name: str) -> str:
    """Return a count with its noun, such as "1 list" or "1,200 lists"."""
    plural = _PLURALS.get(name, f"{name}s")
    return f"{count:,} {name if count == 1 else plural}"


def in_words(counts: Mapping[str, int]) -> str:
    """Return "2 headings, 1 list and 1 table", with the most frequent first."""
    ranked = sorted(counts.items(), key=lambda item: -item[1])
    *others, last = [counted(count, name) for name, count in ranked]
    return f"{', '.join(others)} and {last}" if others else last
