"""A folder of Parquet shards that remembers one row for each text."""

import errno
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import pyarrow as pa
from tqdm import tqdm

from seamline.errors import DamagedFileError
from seamline.runtime.hashing import text_hash, value_hash
from seamline.runtime.versioned import Row
from seamline.runtime.versioned_parquet import ParquetFormat

log = logging.getLogger(__name__)

SHARD_TEXTS = 2048
GROUP_ROWS = 128  # so that a text that recurs late in a corpus does not cost its whole shard
SHARD_CHARACTERS = 150_000  # a few minutes of a base-sized encoder on one core
_OPEN: dict[tuple[str, ...], "TextCache | NoCache"] = {}


class TextCache:
    """Computes a row for a text once, for whatever `identity` describes (model, revision, ...).

    Shards are never changed and appear by an atomic rename, so jobs share a cache without locks
    and a killed job loses one shard at most. The format's first column is `key`, the text's hash.
    """

    def __init__(self, root: Path, stored: ParquetFormat, identity: Row) -> None:
        self.folder = root / stored.kind / value_hash(identity)[:16]
        self.stored, self.identity = stored, identity
        self._shard_of: dict[str, Path] = {}
        self._indexed: set[Path] = set()

    def fill(self, texts: Iterable[str], compute: Callable[[list[str]], Row]) -> int:
        """Store what is missing and return how many texts that was.

        `compute` returns columns. It is handed texts of similar length, which batch well.
        """
        missing = sorted(self._missing(set(texts)), key=lambda text: (len(text), text))
        computed = 0
        with tqdm(
            total=len(missing),
            desc=self.stored.kind,
            disable=None if missing else True,
            leave=False,
        ) as bar:
            for planned in _in_shards(missing):
                if shard := self._missing(planned):  # another job may have got there first
                    keys = [text_hash(text) for text in shard]
                    table = pa.table({"key": keys} | compute(shard), self.stored.schema)
                    path = self.folder / f"{value_hash(keys)}.parquet"
                    groups = (table.slice(n, GROUP_ROWS) for n in range(0, len(table), GROUP_ROWS))
                    # A dictionary of a group's numbers would be larger than they are.
                    self.stored.write_tables(path, groups, self.identity, use_dictionary=False)
                    computed += len(shard)
                bar.update(len(planned))
        return computed

    def get(self, texts: Sequence[str], compute: Callable[[list[str]], Row]) -> pa.Table:
        """One row for each text, in order, computing those that are missing or damaged."""
        if not texts:
            return pa.schema(self.stored.schema).empty_table()
        keys = [text_hash(text) for text in texts]
        while True:
            if computed := self.fill(texts, compute):
                log.info("computed %s for %d of %d texts", self.stored.kind, computed, len(keys))
            if self._missing(texts):  # a shard vanished meanwhile
                continue
            by_shard = defaultdict(set)
            for key in keys:
                by_shard[self._shard_of[key]].add(key)
            tables = [self._read(shard, wanted) for shard, wanted in by_shard.items()]
            if all(table is not None for table in tables):
                break
        found = pa.concat_tables(tables)
        row_of = {key: row for row, key in reversed(list(enumerate(found["key"].to_pylist())))}
        return found.take([row_of[key] for key in keys])

    def _missing(self, texts: Iterable[str]) -> list[str]:
        self._refresh()
        return [text for text in texts if text_hash(text) not in self._shard_of]

    def _refresh(self) -> None:
        for shard in sorted(set(self.folder.glob("*.parquet")) - self._indexed):
            if (table := self._read(shard)) is not None:
                self._indexed.add(shard)
                for key in table["key"].to_pylist():
                    self._shard_of.setdefault(key, shard)

    def _read(self, shard: Path, keys: set[str] | None = None) -> pa.Table | None:
        """The rows with these keys, or else the column of all keys."""
        try:
            if keys is None:
                return self.stored.read_table(shard, ["key"])
            return self.stored.read_keyed(shard, keys)
        except DamagedFileError as error:
            log.warning("%s; its texts will be computed again", error)
            shard.unlink(missing_ok=True)
        except OSError as error:
            # Another job removed it, or on a network file system replaced it with its own copy.
            if not isinstance(error, FileNotFoundError) and error.errno != errno.ESTALE:
                raise
        self._indexed.discard(shard)
        if shard in self._shard_of.values():  # another shard may hold some of its texts too
            self._shard_of, self._indexed = {}, set()
        return None


def _in_shards(texts: Iterable[str]) -> Iterator[list[str]]:
    shard: list[str] = []
    characters = 0
    for text in texts:
        shard.append(text)
        characters += len(text)
        if len(shard) == SHARD_TEXTS or characters >= SHARD_CHARACTERS:
            yield shard
            shard, characters = [], 0
    if shard:
        yield shard


class NoCache:
    """Keeps nothing, for text that is not to be written to disk."""

    def __init__(self, stored: ParquetFormat) -> None:
        self.stored = stored

    def fill(self, texts: Iterable[str], compute: Callable[[list[str]], Row]) -> int:
        return 0

    def get(self, texts: Sequence[str], compute: Callable[[list[str]], Row]) -> pa.Table:
        return pa.table(
            {"key": list(map(text_hash, texts))} | compute(list(texts)), self.stored.schema
        )


def open_cache(root: Path | None, stored: ParquetFormat, identity: Row) -> TextCache | NoCache:
    return TextCache(root, stored, identity) if root else NoCache(stored)


def remembered(
    root: Path | None,
    stored: ParquetFormat,
    identity: Row,
    texts: Sequence[str],
    compute: Callable[[list[str]], Row],
) -> Row:
    """`compute`'s columns for `texts`, through the cache under `root` if there is one."""
    key = str(root and root.resolve()), stored.kind, value_hash(identity)
    if key not in _OPEN:  # opening reads every shard's keys
        _OPEN[key] = open_cache(root, stored, identity)
    return _OPEN[key].get(texts, compute).to_pydict()
