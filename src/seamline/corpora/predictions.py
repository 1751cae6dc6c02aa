"""Per-puzzle predictions: the record that votes, metrics and tables derive from."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

from seamline.runtime.versioned_parquet import ParquetFormat

SCORED_SPLITS = ("validation", "test")

PREDICTIONS = ParquetFormat(
    "predictions",
    1,
    pa.schema(
        [
            ("id", pa.string()),
            ("order", pa.list_(pa.int32())),
            ("slot", pa.int32()),
            ("confidence", pa.float64()),
            ("probabilities", pa.list_(pa.float64())),
            ("precedence", pa.list_(pa.list_(pa.float64()))),
            ("has_cycle", pa.bool_()),
            ("reply", pa.string()),
            ("answered_by", pa.string()),
        ]
    ),
)


@dataclass(frozen=True)
class Prediction:
    id: str
    order: list[int] | None = None
    slot: int | None = None
    confidence: float | None = None  # the model's probability of its answer
    probabilities: list[float] | None = None  # of each slot
    precedence: list[list[float]] | None = None  # [i][j]: the probability that i comes before j
    has_cycle: bool | None = None  # whether a vote's majorities contradict each other
    reply: str | None = None  # a chat model's words; it has no slot if they name none
    answered_by: str | None = None

    @property
    def value(self) -> Any:
        """The predicted order, or else the predicted slot."""
        return self.slot if self.order is None else self.order


def write_predictions(
    path: Path,
    predictions: Sequence[Prediction],
    hardware: str | None = None,
    doubt: str | None = None,
) -> None:
    """Write predictions to a file that also names the models that answered.

    `doubt` says why an outside system's file may have been misread.
    """
    answering = sorted(
        {prediction.answered_by for prediction in predictions if prediction.answered_by}
    )
    PREDICTIONS.write_rows(
        path,
        map(vars, predictions),
        {"hardware": hardware, "answered_by": answering, "doubt": doubt},
    )


def join_predictions(path: Path, parts: Sequence[Path]) -> None:
    """Write the predictions of several files as one."""
    hardware = sorted({PREDICTIONS.read_about(part)["hardware"] for part in parts})
    predictions = [prediction for part in parts for prediction in read_predictions(part).values()]
    write_predictions(path, predictions, "; ".join(hardware))


def read_predictions(path: Path) -> dict[str, Prediction]:
    """Return a file's predictions by their puzzle's id."""
    return {row["id"]: Prediction(**row) for row in PREDICTIONS.read_rows(path)}
