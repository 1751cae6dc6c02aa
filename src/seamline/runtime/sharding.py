"""Dividing a stage's work between jobs."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from seamline.runtime.hashing import unit_hash


class Shard(NamedTuple):
    """One of the `of` jobs that share a stage's work."""

    number: int  # from 0
    of: int

    def own(self, texts: Iterable[str]) -> list[str]:
        """Return the texts that fall to this shard.

        They are divided by content, so two jobs never share a text, whichever corpus they meet it
        in.
        """
        return [text for text in texts if int(unit_hash("shard", text) * self.of) == self.number]


def read_parts(listing: Path | None) -> list[Path]:
    """Return the files that a stage's shards wrote, or none if it was not divided."""
    return list(map(Path, listing.read_text(encoding="utf-8").split())) if listing else []
