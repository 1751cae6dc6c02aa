"""The file that `check --output` writes: a report, records, Word comments or a mended draft."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from seamline.errors import SeamlineError
from seamline.inputs.passages import ReadFile, Shelf
from seamline.tool import mending
from seamline.tool.coverage import summary_of
from seamline.tool.findings import located_in
from seamline.tool.output import TEXTS, Output
from seamline.tool.results import Checked


class CheckOutput:
    def __init__(self, path: Path, is_fixed: bool) -> None:
        """`is_fixed` says that it is to be the draft, with the findings applied."""
        self._is_fixed = is_fixed
        if is_fixed and path.suffix.lower() in (".html", ".tex", ".json", ".jsonl", ".ndjson"):
            raise SeamlineError("--fix writes Word, Markdown or plain text, in the draft's format")
        self._output = Output(path, TEXTS if is_fixed else [".html", ".docx"])

    def accept(self, shelf: Shelf, inputs: Sequence[str], baseline: Path | None) -> None:
        """Refuse, before any work, what it cannot be written from or would destroy."""
        is_word = self._output.suffix == ".docx"
        if baseline and baseline.resolve() == self._output.path.resolve():
            raise SeamlineError(f"{baseline} is the baseline, and would be lost; name another file")
        if not self._is_fixed:
            self._output.spare([*inputs, *shelf.paths])
            if is_word and _only_file(shelf, "a copy with comments").format != "docx":
                raise SeamlineError("comments need a Word draft; name an .html file for a report")
            return
        file = _only_file(shelf, "--fix")
        if reason := mending.why_unwritable(file):
            raise SeamlineError(f"{file.name} cannot be mended: {reason}")
        if is_word != (file.format == "docx"):
            suffix = {"docx": ".docx", "markdown": ".md", "text": ".txt"}[file.format]
            raise SeamlineError(f"a draft is written back in its own format; name a {suffix} file")

    def save(self, shelf: Shelf, results: list[Checked], paragraphs: int) -> mending.Mended | None:
        """Return what was mended, if that was asked for."""
        from seamline.tool.check_report import report_page

        findings = located_in(shelf, results)
        if self._is_fixed:
            mended = mending.mended(shelf.files[0], findings)
            if mended.content:
                self._output.write(mended.content)
            else:
                self._output.leave()
            return mended
        if self._output.is_json:
            self._output.write_records([asdict(result) for result in results])
        elif self._output.suffix == ".docx":
            self._output.write(mending.commented(shelf.files[0], findings))
        elif any(document.blocks for file in shelf.files for document in file.documents):
            page = report_page(shelf, results, summary_of(len(findings), paragraphs))
            self._output.write(page.encode(errors="replace"))
        else:
            self._output.leave()
        return None


def _only_file(shelf: Shelf, what: str) -> ReadFile:
    if len(shelf.files) != 1 or shelf.errors or shelf.paths:
        raise SeamlineError(f"{what} is for one file; --diff gives the mends of several")
    return shelf.files[0]
