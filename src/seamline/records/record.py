"""What a reader yields."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from seamline.errors import InputError


@dataclass(frozen=True)
class Record:
    """One item of a file: its `fields`, named as in Columns, or else the `fault` in it."""

    path: Path
    line: int  # its first; in Parquet, its row
    fields: dict[str, Any] = field(default_factory=dict)
    raw: object = None  # as it stood in the file, for the rejects
    fault: str | None = None
    unit: str = "line"  # what `line` counts, for messages

    def error(self, cause: str) -> InputError:
        """Return an error that names the record's file and place, for the caller to raise."""
        return InputError(self.path, self.line, cause, self.unit)
