"""Reading the zip file in which a download keeps a repository's files."""

import re
from pathlib import PurePosixPath
from zipfile import ZipFile

from seamline.errors import SeamlineError


class Archive:
    def __init__(self, repository: str, file: ZipFile) -> None:
        self.repository = repository  # as owner/name
        self._file = file

    def paths(self) -> list[PurePosixPath]:
        """Return every file's path, with chapter-2 before chapter-10."""
        names = sorted(self._file.namelist(), key=_with_padded_numbers)
        return [PurePosixPath(name) for name in names]

    def text(self, path: PurePosixPath) -> str:
        """Return a file's text. A byte that is not UTF-8 damages only its own paragraph."""
        try:
            content = self._file.read(str(path))
        except KeyError:
            raise SeamlineError(f"the download of {self.repository} has no {path}") from None
        return content.decode(errors="replace").replace("\r\n", "\n")


def _with_padded_numbers(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name)
