"""The file of findings that a writer has dismissed.

An entry names a file and a sentence, and no line, so it survives any edit but one of that sentence.
"""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from seamline.documents.account import counted
from seamline.errors import DamagedFileError, SeamlineError, shortened
from seamline.inputs.passages import Shelf
from seamline.runtime.hashing import text_hash
from seamline.runtime.versioned import Format
from seamline.text.layout import plain_text
from seamline.tool.findings import Located, located, located_in
from seamline.tool.results import Checked

BASELINE = Format("check baseline", 1)


class Baseline:
    def __init__(self, path: Path, may_be_new: bool = False) -> None:
        self.path = path
        self._dismissed: dict[str, dict[str, str]] = {}  # each file's hashes, with first words
        self._passed_over = 0
        if path.exists():
            self._dismissed = _read(path)
        elif not may_be_new:
            raise SeamlineError(f"there is no baseline {path}; --update-baseline makes one")

    def sifted(self, shelf: Shelf, results: Iterable[Checked]) -> Iterator[Checked]:
        """Yield the results of the shelf's passages without the findings that it holds."""
        for (file, passage), result in zip(shelf.placed_passages, results, strict=True):
            kept = [one.finding for one in located(file, passage, result) if not self._holds(one)]
            self._passed_over += len(result.findings) - len(kept)
            yield replace(result, findings=kept)

    def account(self) -> str:
        return f"{self.path}: dismissed {counted(self._passed_over, 'finding')}"

    def update(self, shelf: Shelf, results: Iterable[Checked]) -> None:
        """Make these findings the only entries of the shelf's files. Other files keep theirs."""
        dismissed = dict(self._dismissed)
        for file in shelf.files:
            dismissed[self._name(file.name)] = {}
        for finding in located_in(shelf, results):
            dismissed[self._name(finding.file.name)][_key(finding)] = shortened(finding.sentence)
        self._dismissed = {name: dismissed[name] for name in sorted(dismissed) if dismissed[name]}
        BASELINE.write_json(self.path.resolve(), {"dismissed": self._dismissed})

    def _holds(self, finding: Located) -> bool:
        return _key(finding) in self._dismissed.get(self._name(finding.file.name), {})

    def _name(self, file: str) -> str:
        """Return its path from the baseline's folder, which is the same in every checkout."""
        path = Path(file)
        if not path.is_file():  # such as standard input
            return file
        try:
            name = Path(os.path.relpath(path.resolve(), self.path.resolve().parent)).as_posix()
        except ValueError:  # on Windows, it is on another drive
            name = path.resolve().as_posix()
        return name.encode(errors="backslashreplace").decode()


def _key(finding: Located) -> str:
    return text_hash(plain_text(finding.sentence))[:16]


def _read(path: Path) -> dict[str, dict[str, str]]:
    try:
        dismissed = BASELINE.read_json(path)["dismissed"]
        return {name: dict(entries) for name, entries in dismissed.items()}
    except (KeyError, AttributeError, TypeError, ValueError):
        raise DamagedFileError(f"{path} is damaged: it has no list of dismissed findings") from None
