"""The small JSON files in which stages say what they did, for later stages and the tables."""

import pyarrow as pa

from seamline.runtime.versioned import Format
from seamline.runtime.versioned_parquet import ParquetFormat

SELECTION = Format("selection", 1)  # files, kept, dropped
PIPELINE = Format("pipeline", 1)  # the name of a fetched spaCy or Stanza pipeline
EMBEDDING = Format("embedding", 1)  # encoder, pooling, reads, texts, truncated
SPEEDS = Format("speeds", 1)  # hardware, and each row's puzzles a second on each corpus

# Every figure of the tables, one a row. Version 1 has no `spread` and no `genre`.
METRICS = ParquetFormat(
    "metrics",
    2,
    pa.schema(
        [
            *((name, pa.string()) for name in ("kind", "corpus", "split", "row", "metric")),
            *((name, pa.float64()) for name in ("value", "low", "high")),
            ("n", pa.int64()),
            *((name, pa.float64()) for name in ("published", "spread")),
            ("genre", pa.string()),
        ]
    ),
)
