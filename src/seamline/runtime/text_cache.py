"""A folder of Parquet shards that remembers one row for each text."""

import errno
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import pyarrow as pa
from tqdm import tqdm

from seamline.errors import DamagedFileError, SeamlineError
from seamline.runtime.cache_checks import Verdicts, rows_agree, sample_of
from seamline.runtime.hashing import text_hash, value_hash
from seamline.runtime.versioned import Row
from seamline.runtime.versioned_parquet import ParquetFormat

log = logging.getLogger(__name__)

SHARD_TEXTS = 2048
GROUP_ROWS = 128  # so that a text that recurs late in a corpus does not cost its whole shard
SHARD_CHARACTERS = 150_000  # a few minutes of a base-sized encoder on one core
# The entries of a shard that are computed again, when other code wrote it.
SAMPLE_OF_CHEAP = 32
SAMPLE_OF_COSTLY = 4
_OPEN: dict[tuple[str, ...], "TextCache | NoCache"] = {}


class TextCache:
    """Computes a row for a text once, for whatever `identity` describes (model, revision, ...).

    Shards are never changed and appear by an atomic rename, so jobs share a cache without locks
    and a killed job loses one shard at most. The format's first column is `key`, the text's hash.

    A shard that other code or other libraries wrote is trusted only after `sample_size` of its
    entries have been computed again, with the same result.
    """

    def __init__(
        self, root: Path, stored: ParquetFormat, identity: Row, sample_size: int = SAMPLE_OF_CHEAP
    ) -> None:
        self.folder = root / stored.kind / value_hash(identity)[:16]
        self.stored, self.identity = stored, identity
        self._sample_size = sample_size
        self._verdicts = Verdicts(self.folder)
        self._checked_keys: set[tuple[Path, str]] = set()
        self._shard_of: dict[str, Path] = {}
        self._shard_sizes: dict[Path, int] = {}  # of the shards that `_shard_of` covers

    def fill(self, texts: Iterable[str], compute: Callable[[list[str]], Row]) -> int:
        """Store what is missing or outdated, and return how many texts that was.

        `compute` returns columns. It is handed texts of similar length, which batch well.
        """
        distinct = set(texts)
        self._check(distinct, compute)
        missing = sorted(self._missing(distinct), key=lambda text: (len(text), text))
        computed = 0
        with tqdm(
            total=len(missing),
            desc=self.stored.kind,
            disable=None if missing else True,
            leave=False,
        ) as bar:
            for planned in _in_shards(missing):
                still_missing = self._missing(planned)  # another job may have got there first
                if still_missing:
                    self._write_shard(_computed(self.stored, still_missing, compute))
                    computed += len(still_missing)
                bar.update(len(planned))
        return computed

    def get(self, texts: Sequence[str], compute: Callable[[list[str]], Row]) -> pa.Table:
        """Return one row for each text, in order, computing any that is missing or damaged."""
        if not texts:
            return pa.schema(self.stored.schema).empty_table()
        keys = [text_hash(text) for text in texts]
        while True:
            computed = self.fill(texts, compute)
            if computed:
                log.info("computed %s for %d of %d texts", self.stored.kind, computed, len(keys))
            if self._missing(texts) or self._unchecked(texts):  # another job came between
                continue
            by_shard = defaultdict(set)
            for key in keys:
                by_shard[self._shard_of[key]].add(key)
            tables = [self._read(shard, wanted) for shard, wanted in by_shard.items()]
            if all(table is not None for table in tables):
                break
        rows = pa.concat_tables(tables)
        row_of: dict[str, int] = {}
        for row, key in enumerate(rows["key"].to_pylist()):
            row_of.setdefault(key, row)
        return rows.take([row_of[key] for key in keys])

    def _write_shard(self, table: pa.Table) -> None:
        """Store rows in a new shard, which is named by their keys and by today's code."""
        name = value_hash(table["key"].to_pylist())
        path = self.folder / f"{name}-{self._verdicts.signature}.parquet"
        groups = (table.slice(start, GROUP_ROWS) for start in range(0, len(table), GROUP_ROWS))
        # A dictionary of a group's numbers would be larger than they are.
        self.stored.write_tables(path, groups, self.identity, use_dictionary=False)

    def _check(self, texts: set[str], compute: Callable[[list[str]], Row]) -> None:
        """Compute a sample again from each shard that holds some of `texts` and is not trusted."""
        self._refresh()
        while unchecked := self._unchecked(texts):
            for shard, texts_in_shard in unchecked.items():
                is_in_use = shard in self._shard_sizes and not self._verdicts.is_outdated(shard)
                if is_in_use and self._sample_size:
                    self._check_shard(shard, texts_in_shard, compute)
            self._refresh()

    def _check_shard(
        self, shard: Path, texts: list[str], compute: Callable[[list[str]], Row]
    ) -> None:
        """Compute a sample of a shard's texts again, and record whether the rows agree."""
        sample = sample_of(texts, self._sample_size)
        stored = self._read(shard, set(map(text_hash, sample)))
        if stored is None:
            return
        kind = self.stored.kind
        try:
            computed = _computed(self.stored, sample, compute)
        except SeamlineError as error:  # such as a cache that was copied here without its model
            log.warning("warning: the cached %s are used unchecked, since %s", kind, error)
            self._sample_size = 0
            return
        if not rows_agree(stored, computed):
            log.warning("the cached %s are outdated, and will be computed again", kind)
            self._verdicts.mark_outdated(shard)
        elif len(sample) == min(self._sample_size, self._shard_sizes[shard]):
            self._verdicts.mark_right(shard)
        else:  # too few were asked for to vouch for the rest
            self._checked_keys |= {(shard, text_hash(text)) for text in sample}

    def _unchecked(self, texts: Iterable[str]) -> dict[Path, list[str]]:
        """Return the texts whose entries are not trusted yet, by the shard that holds them."""
        untrusted = {shard for shard in self._shard_sizes if not self._verdicts.is_right(shard)}
        if not untrusted or not self._sample_size:
            return {}
        by_shard = defaultdict(list)
        for text in set(texts):
            key = text_hash(text)
            shard = self._shard_of.get(key)
            if shard in untrusted and (shard, key) not in self._checked_keys:
                by_shard[shard].append(text)
        return by_shard

    def _missing(self, texts: Iterable[str]) -> list[str]:
        """Return the texts that no shard holds, after looking for new shards."""
        self._refresh()
        return [text for text in texts if text_hash(text) not in self._shard_of]

    def _refresh(self) -> None:
        """Index the shards that have appeared since the last look, and forget outdated ones."""
        self._verdicts.refresh()
        if any(map(self._verdicts.is_outdated, self._shard_sizes)):
            self._shard_of, self._shard_sizes = {}, {}
        new = sorted(set(self.folder.glob("*.parquet")) - self._shard_sizes.keys())
        # Of two shards that hold a text, the one that needs no check serves it.
        for shard in sorted(new, key=self._verdicts.is_right, reverse=True):
            table = None if self._verdicts.is_outdated(shard) else self._read(shard)
            if table is not None:
                self._shard_sizes[shard] = len(table)
                for key in table["key"].to_pylist():
                    self._shard_of.setdefault(key, shard)

    def _read(self, shard: Path, keys: set[str] | None = None) -> pa.Table | None:
        """Return a shard's rows with these keys, or else its column of keys.

        If the shard is damaged or gone, it is forgotten and the result is None.
        """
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
        self._shard_sizes.pop(shard, None)
        if shard in self._shard_of.values():  # another shard may hold some of its texts too
            self._shard_of, self._shard_sizes = {}, {}
        return None


def _computed(
    stored: ParquetFormat, texts: list[str], compute: Callable[[list[str]], Row]
) -> pa.Table:
    """Compute the texts' rows, and return them as a table with each text's hash as its `key`."""
    return pa.table({"key": list(map(text_hash, texts))} | compute(texts), stored.schema)


def _in_shards(texts: Iterable[str]) -> Iterator[list[str]]:
    """Yield the texts in lists that each fill one shard."""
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
        return _computed(self.stored, list(texts), compute)


def open_cache(
    root: Path | None, stored: ParquetFormat, identity: Row, sample_size: int = SAMPLE_OF_CHEAP
) -> TextCache | NoCache:
    """Return the cache under `root`, or one that keeps nothing if there is no root."""
    return TextCache(root, stored, identity, sample_size) if root else NoCache(stored)


def remembered(
    root: Path | None,
    stored: ParquetFormat,
    identity: Row,
    texts: Sequence[str],
    compute: Callable[[list[str]], Row],
    sample_size: int = SAMPLE_OF_COSTLY,
) -> Row:
    """Return `compute`'s columns for `texts`, through the cache under `root` if it is set.

    The cache stays open for the rest of the process.
    """
    key = str(root and root.resolve()), stored.kind, value_hash(identity)
    if key not in _OPEN:  # opening reads every shard's keys
        _OPEN[key] = open_cache(root, stored, identity, sample_size)
    return _OPEN[key].get(texts, compute).to_pydict()
