"""The converted networks in the user's cache. A file's name ends with its checksum."""

import hashlib
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import xxhash
from filelock import FileLock

from seamline.runtime.atomic import atomic


@dataclass(frozen=True)
class Converted:
    folder: Path
    name: str  # which changes with anything that would change the file
    convert: Callable[[Path], None]

    def fetch(self) -> None:
        """Convert it now if it is missing, so that no later answer needs the network."""
        if not self._files():
            self.path()

    def path(self) -> Path:
        """Of a whole file."""
        if found := self._whole():
            return found
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / f"{self.name}.lock"):
            if found := self._whole():  # another process got there first
                return found
            for damaged in (*self._files(), *self.folder.glob(f".{self.name}.*.partial")):
                damaged.unlink()
            unchecked = self.folder / f"{self.name}.new"
            with atomic(unchecked) as partial:
                self.convert(partial)
            return unchecked.replace(self.folder / f"{self.name}-{_checksum(unchecked)}.onnx")

    def _files(self) -> list[Path]:
        return list(self.folder.glob(f"{self.name}-*.onnx"))

    def _whole(self) -> Path | None:
        try:
            return next((p for p in self._files() if p.stem.endswith(_checksum(p))), None)
        except FileNotFoundError:  # another process is replacing a damaged one
            return None


def remove_all_but(folder: Path, names: Collection[str]) -> None:
    """Delete the converted networks of other names, as an upgrade leaves them behind."""
    for file in folder.glob("*-*.onnx"):
        if file.name.partition("-")[0] not in names:
            with suppress(OSError):  # on Windows, another process may hold it open
                file.unlink()


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxhash.xxh3_64).hexdigest()
