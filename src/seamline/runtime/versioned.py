"""Stored files carry their kind and format version."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from seamline.errors import DamagedFileError, SeamlineError
from seamline.runtime.atomic import write_text

Row = dict[str, Any]


class Format:
    """A kind of stored file. Raise `version` only together with a migration from the old one."""

    def __init__(self, kind: str, version: int) -> None:
        self.kind, self.version = kind, version

    @property
    def stamp(self) -> Row:
        return {"format": self.kind, "version": self.version}

    def check(self, path: Path, stamp: object) -> None:
        """Refuse a file whose stamp is of another kind, or of a newer version."""
        if not isinstance(stamp, Mapping) or stamp.get("format") != self.kind:
            raise SeamlineError(f"{path} is not a Seamline {self.kind} file")
        if stamp["version"] > self.version:
            raise SeamlineError(
                f"{path} has {self.kind} format version {stamp['version']}, but this release "
                f"reads up to {self.version}; upgrade Seamline"
            )

    def write_json(self, path: Path, content: Row) -> None:
        write_text(path, json.dumps(self.stamp | content, indent=1, ensure_ascii=False) + "\n")

    def read_json(self, path: Path) -> Row:
        """Return a file's content without its stamp, after checking its kind and version."""
        try:
            content = json.loads(path.read_text(encoding="utf-8"))
        except ValueError as error:
            raise DamagedFileError(f"{path} is damaged: {error}") from error
        self.check(path, content)
        return {key: value for key, value in content.items() if key not in self.stamp}
