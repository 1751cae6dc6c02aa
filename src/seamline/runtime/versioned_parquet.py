"""Parquet files that carry their kind and format version."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from seamline.errors import DamagedFileError
from seamline.runtime.atomic import atomic
from seamline.runtime.batching import batched
from seamline.runtime.versioned import Format, Row

ROWS_AT_A_TIME = 2048


class ParquetFormat(Format):
    """A kind of stored Parquet file with its schema. The stamp lies in the file's metadata."""

    def __init__(self, kind: str, version: int, schema: pa.Schema) -> None:
        super().__init__(kind, version)
        self.schema = schema

    def write_rows(self, path: Path, rows: Iterable[Row], about: Row | None = None) -> None:
        """Stream rows to Parquet; `about` describes the file as a whole."""
        batches = batched(rows, ROWS_AT_A_TIME)
        self.write_tables(
            path, (pa.Table.from_pylist(batch, self.schema) for batch in batches), about
        )

    def write_tables(
        self, path: Path, tables: Iterable[pa.Table], about: Row | None = None, **layout: Any
    ) -> None:
        """Write each table as a row group. `layout` goes to Arrow's writer."""
        header = json.dumps(self.stamp | (about or {}))
        schema = pa.schema(self.schema, metadata={"seamline": header})
        with (
            atomic(path) as partial,
            pq.ParquetWriter(partial, schema, write_page_checksum=True, **layout) as writer,
        ):
            for table in tables:
                writer.write_table(table)

    def read_about(self, path: Path) -> Row:
        """Return what a file says about itself, after checking its kind and version."""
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
        """Return the rows whose `key` is one of these, reading only the row groups with any."""
        self.read_about(path)
        with _parquet_errors(path), pq.ParquetFile(path, page_checksum_verification=True) as file:
            if len(keys) == file.metadata.num_rows:
                return file.read()
            is_wanted = [key in keys for key in file.read(["key"])["key"].to_pylist()]
            sizes = [file.metadata.row_group(n).num_rows for n in range(file.num_row_groups)]
            group_of_row = np.arange(len(sizes)).repeat(sizes)
            groups = np.unique(group_of_row[is_wanted])
            table = file.read_row_groups(groups.tolist())
            return table.filter([key in keys for key in table["key"].to_pylist()])


@contextmanager
def _parquet_errors(path: Path) -> Iterator[None]:
    """Turn Arrow's complaints about a file's content into a DamagedFileError."""
    try:
        yield
    except (pa.ArrowInvalid, OSError) as error:
        if getattr(error, "errno", None):  # the system's fault, not the content's
            raise
        raise DamagedFileError(f"{path} is damaged: {error}") from error
