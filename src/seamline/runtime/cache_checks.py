"""Telling whether a cache's entries are what today's code and libraries would compute."""

import logging
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

import numpy as np
import pyarrow as pa

from seamline.runtime import precision
from seamline.runtime.hashing import file_sha256, value_hash
from seamline.runtime.paths import PACKAGE, ROOT, visible_files

log = logging.getLogger(__name__)

# Another processor or another batch moves a result by less than this share of its largest number.
TOLERANCE = 1e-3
MIXED_TOLERANCE = 3e-2  # under mixed precision
_UNSIGNED = "unsigned"  # stands for the code of releases that did not sign their shards


@cache
def code_signature() -> str:
    """Return a hash of Seamline's source, its learnt text rules and every library's version."""
    files = [*sorted(PACKAGE.rglob("*.py")), *visible_files(ROOT / "resources" / "text")]
    libraries = {f"{library.name} {library.version}" for library in distributions()}
    return value_hash([list(map(file_sha256, files)), sorted(libraries)])[:12]


def signature_of(shard: Path) -> str:
    """Return the signature of the code that wrote a shard, with which its name ends."""
    return shard.stem.partition("-")[2] or _UNSIGNED


class Verdicts:
    """What today's code has learnt about the shards that other code wrote in one folder.

    A verdict is an empty file, so that later jobs need not load a model to reach it again.
    No shard is deleted, since the code that wrote it may share the cache, or come back.
    """

    def __init__(self, cache_folder: Path) -> None:
        self.signature = code_signature()
        self._folder = cache_folder / "checked" / self.signature
        self._names: set[str] = set()

    def refresh(self) -> None:
        """Read the verdicts that have been recorded since the last look, also by other jobs."""
        self._names |= {path.name for path in self._folder.glob("*")}

    def is_right(self, shard: Path) -> bool:
        """Say whether today's code wrote this shard, or has checked it."""
        return signature_of(shard) == self.signature or f"right-{shard.stem}" in self._names

    def is_outdated(self, shard: Path) -> bool:
        """Say whether the code that wrote this shard has been found to give other results."""
        return f"outdated-{signature_of(shard)}" in self._names

    def mark_right(self, shard: Path) -> None:
        self._record(f"right-{shard.stem}")

    def mark_outdated(self, shard: Path) -> None:
        """Record that every shard here from this shard's code is outdated.

        A change of code may show in few of the samples, so one mismatch counts for all.
        """
        self._record(f"outdated-{signature_of(shard)}")

    def _record(self, name: str) -> None:
        self._names.add(name)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / name).touch()
        except OSError as error:  # a cache that is only read still serves
            log.info("the next job will check the cache again: %s", error)


def sample_of(texts: Sequence[str], size: int) -> list[str]:
    """Return at most `size` texts, spread evenly from the longest to the shortest."""
    by_length = sorted(texts, key=lambda text: (len(text), text), reverse=True)
    places = np.linspace(0, len(texts) - 1, min(size, len(texts))).round()
    return [by_length[int(place)] for place in places]


def rows_agree(stored: pa.Table, computed: pa.Table) -> bool:
    """Say whether two tables hold the same row for each key, but for rounding."""
    stored_rows = {row["key"]: row for row in stored.to_pylist()}
    return all(
        _values_agree(stored_rows[row["key"]][column], value)
        for row in computed.to_pylist()
        for column, value in row.items()
    )


def _values_agree(stored: object, computed: object) -> bool:
    """Say whether two cells are equal: floats within the tolerance, and anything else exactly."""
    if not _holds_floats(stored):
        return stored == computed
    old, new = np.asarray(stored, float), np.asarray(computed, float)
    if old.shape != new.shape:
        return False
    share = MIXED_TOLERANCE if precision.is_mixed() else TOLERANCE
    largest = np.abs(old[np.isfinite(old)]).max(initial=1.0)
    return np.allclose(new, old, rtol=0, atol=share * largest, equal_nan=True)


def _holds_floats(value: object) -> bool:
    if isinstance(value, list):
        return any(map(_holds_floats, value))
    return isinstance(value, float)
