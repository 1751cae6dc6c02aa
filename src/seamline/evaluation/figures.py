"""metrics.parquet: every figure of the tables, one a row."""

from dataclasses import dataclass

import pyarrow as pa

from seamline.storage import Format

RANDOM = "(random)"  # no row of the config can have this name
HUMANS = "(humans)"

METRICS = Format(
    "metrics",
    1,
    pa.schema(
        [
            *((name, pa.string()) for name in ("kind", "corpus", "split", "row", "metric")),
            *((name, pa.float64()) for name in ("value", "low", "high")),
            ("n", pa.int64()),
            ("published", pa.float64()),
        ]
    ),
)


@dataclass(frozen=True)
class Figure:
    kind: str  # docs/architecture.md lists them
    corpus: str  # or a protocol
    split: str | None
    row: str | None
    metric: str  # for a drop its reason, for a truncation its encoder
    value: float
    low: float | None = None
    high: float | None = None
    n: int | None = None  # puzzles scored, or texts encoded
    published: float | None = None
