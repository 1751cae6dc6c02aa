"""The file of findings that a writer has dismissed.

An entry names a file and a sentence, and no line, so it survives any edit but one of that sentence.
"""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from seamline.documents.account import counted
from seamline.errors import DamagedFileError, SeamlineError, shortened
from seamline.inputs.passages import FileSet
from seamline.runtime.hashing import text_hash
from seamline.runtime.versioned import Format
from seamline.text.layout import plain_text
from seamline.tool.findings import Located, located, located_in
from seamline.tool.results import Checked

BASELINE = Format("check baseline", 1)


class Baseline:
    """The dismissed findings that one baseline file lists."""

    def __init__(self, path: Path, may_be_new: bool = False) -> None:
        self.path = path
        self._dismissed: dict[str, dict[str, str]] = {}  # by file, each sentence's hash and opening
        self._dismissed_count = 0
        if path.exists():
            self._dismissed = _read_dismissed(path)
        elif not may_be_new:
            raise SeamlineError(f"there is no baseline {path}; --update-baseline makes one")

    def without_dismissed(self, file_set: FileSet, results: Iterable[Checked]) -> Iterator[Checked]:
        """Yield the results of the set's passages, without the findings that are dismissed."""
        for (file, passage), result in zip(file_set.passages_with_files, results, strict=True):
            kept = []
            for finding in located(file, passage, result):
                if self._is_dismissed(finding):
                    self._dismissed_count += 1
                else:
                    kept.append(finding.finding)
            yield replace(result, findings=kept)

    def summary(self) -> str:
        """Return a line that says how many findings have been left out so far."""
        return f"{self.path}: dismissed {counted(self._dismissed_count, 'finding')}"

    def update(self, file_set: FileSet, results: Iterable[Checked]) -> None:
        """Make these findings the only entries of the set's files. Other files keep theirs."""
        dismissed = dict(self._dismissed)
        for file in file_set.files:
            dismissed[self._stored_name(file.name)] = {}
        for finding in located_in(file_set, results):
            entries = dismissed[self._stored_name(finding.file.name)]
            entries[_sentence_hash(finding)] = shortened(finding.sentence)
        self._dismissed = {name: dismissed[name] for name in sorted(dismissed) if dismissed[name]}
        BASELINE.write_json(self.path.resolve(), {"dismissed": self._dismissed})

    def _is_dismissed(self, finding: Located) -> bool:
        entries = self._dismissed.get(self._stored_name(finding.file.name), {})
        return _sentence_hash(finding) in entries

    def _stored_name(self, file: str) -> str:
        """Return a file's path from the baseline's folder, which is the same in every checkout."""
        path = Path(file)
        if not path.is_file():  # such as standard input
            return file
        try:
            name = Path(os.path.relpath(path.resolve(), self.path.resolve().parent)).as_posix()
        except ValueError:  # on Windows, it is on another drive
            name = path.resolve().as_posix()
        return name.encode(errors="backslashreplace").decode()


def _sentence_hash(finding: Located) -> str:
    return text_hash(plain_text(finding.sentence))[:16]


def _read_dismissed(path: Path) -> dict[str, dict[str, str]]:
    try:
        dismissed = BASELINE.read_json(path)["dismissed"]
        return {name: dict(entries) for name, entries in dismissed.items()}
    except (KeyError, AttributeError, TypeError, ValueError):
        raise DamagedFileError(f"{path} is damaged: it has no list of dismissed findings") from None
