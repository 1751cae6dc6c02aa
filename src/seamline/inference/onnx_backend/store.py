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
    """One network's ONNX file in the cache, which `convert` writes when it is needed."""

    folder: Path
    name: str  # which changes with anything that would change the file
    convert: Callable[[Path], None]

    def fetch(self) -> None:
        """Convert it now if it is missing, so that no later answer needs the network."""
        if not self._files():
            self.path()

    def path(self) -> Path:
        """Return the converted file's path. Convert it first if it is missing or damaged."""
        intact = self._intact_file()
        if intact:
            return intact
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / f"{self.name}.lock"):
            intact = self._intact_file()
            if intact:  # another process got there first
                return intact
            for damaged in (*self._files(), *self.folder.glob(f".{self.name}.*.partial")):
                damaged.unlink()
            unchecked = self.folder / f"{self.name}.new"
            with atomic(unchecked) as partial:
                self.convert(partial)
            return unchecked.replace(self.folder / f"{self.name}-{_checksum(unchecked)}.onnx")

    def _files(self) -> list[Path]:
        return list(self.folder.glob(f"{self.name}-*.onnx"))

    def _intact_file(self) -> Path | None:
        """Return a file whose content has the checksum in its name, if there is one."""
        with suppress(FileNotFoundError):  # another process is replacing a damaged one
            for file in self._files():
                if file.stem.endswith(_checksum(file)):
                    return file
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
