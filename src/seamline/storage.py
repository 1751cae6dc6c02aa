"""Files that are whole or absent, stamped with their kind and format version."""

import errno
import json
import os
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from seamline.errors import DamagedFileError, SeamlineError

Item = TypeVar("Item")
Row = dict[str, Any]

ROWS_AT_A_TIME = 2048
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Format:
    """A kind of stored file. Raise `version` only together with a migration from the old one."""

    def __init__(self, kind: str, version: int, schema: pa.Schema | None = None) -> None:
        self.kind, self.version, self.schema = kind, version, schema

    @property
    def stamp(self) -> Row:
        return {"format": self.kind, "version": self.version}

    def check(self, path: Path, found: object) -> None:
        if not isinstance(found, Mapping) or found.get("format") != self.kind:
            raise SeamlineError(f"{path} is not a Seamline {self.kind} file")
        if found["version"] > self.version:
            raise SeamlineError(
                f"{path} has {self.kind} format version {found['version']}, but this release "
                f"reads up to {self.version}; upgrade Seamline"
            )

    def write_json(self, path: Path, content: Row) -> None:
        write_text(path, json.dumps(self.stamp | content, indent=1, ensure_ascii=False) + "\n")

    def read_json(self, path: Path) -> Row:
        try:
            content = json.loads(path.read_text(encoding="utf-8"))
        except ValueError as error:
            raise DamagedFileError(f"{path} is damaged: {error}") from error
        self.check(path, content)
        return {key: value for key, value in content.items() if key not in self.stamp}

    def write_rows(self, path: Path, rows: Iterable[Row], about: Row | None = None) -> None:
        """Stream rows to Parquet; `about` describes the file as a whole."""
        batches = batched(rows, ROWS_AT_A_TIME)
        self.write_tables(path, (pa.Table.from_pylist(b, self.schema) for b in batches), about)

    def write_tables(
        self, path: Path, tables: Iterable[pa.Table], about: Row | None = None, **layout: Any
    ) -> None:
        """Each table is a row group. `layout` goes to Arrow's writer."""
        header = json.dumps(self.stamp | (about or {}))
        schema = pa.schema(self.schema, metadata={"seamline": header})
        with (
            atomic(path) as partial,
            pq.ParquetWriter(partial, schema, write_page_checksum=True, **layout) as writer,
        ):
            for table in tables:
                writer.write_table(table)

    def read_about(self, path: Path) -> Row:
        with _parquet_errors(path):
            metadata = pq.read_schema(path).metadata or {}
        about: Row = json.loads(metadata.get(b"seamline", "{}"))
        self.check(path, about)
        return about

    def read_rows(self, path: Path) -> Iterator[Row]:
        self.read_about(path)
        # Arrow would otherwise fetch the whole file ahead of the first row.
        options = {"page_checksum_verification": True, "pre_buffer": False}
        with _parquet_errors(path), pq.ParquetFile(path, **options) as file:
            for batch in file.iter_batches(ROWS_AT_A_TIME):
                yield from batch.to_pylist()

    def read_table(self, path: Path, columns: list[str] | None = None) -> pa.Table:
        self.read_about(path)
        with _parquet_errors(path), pq.ParquetFile(path, page_checksum_verification=True) as file:
            return file.read(columns)

    def read_keyed(self, path: Path, keys: set[str]) -> pa.Table:
        """The rows with one of these in the column `key`. Row groups without any are not read."""
        self.read_about(path)
        with _parquet_errors(path), pq.ParquetFile(path, page_checksum_verification=True) as file:
            if len(keys) == file.metadata.num_rows:
                return file.read()
            holds = [key in keys for key in file.read(["key"])["key"].to_pylist()]
            sizes = [file.metadata.row_group(n).num_rows for n in range(file.num_row_groups)]
            groups = np.unique(np.arange(len(sizes)).repeat(sizes)[holds])
            table = file.read_row_groups(groups.tolist())
            return table.filter([key in keys for key in table["key"].to_pylist()])


@contextmanager
def _parquet_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowInvalid, OSError) as error:
        if getattr(error, "errno", None):  # the system's fault, not the content's
            raise
        raise DamagedFileError(f"{path} is damaged: {error}") from error


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a temporary path, which replaces `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{uuid.uuid4().hex}.partial")
    try:
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    except (OSError, RuntimeError) as error:
        # torch hides the system's error behind one of its own.
        for cause in (error, error.__context__):
            if isinstance(cause, OSError) and cause.errno in _NO_ROOM:
                raise SeamlineError(
                    f"cannot write {path}: {os.strerror(cause.errno)}. What was stored is whole; "
                    "make room, and run the same command again"
                ) from None
        raise
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as partial:
        partial.write_text(text, encoding="utf-8")


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
