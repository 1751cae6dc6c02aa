"""The file that `check --output` writes: a report, records, Word comments or a mended draft."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from seamline.errors import SeamlineError
from seamline.inputs.passages import FileSet, ReadFile
from seamline.tool import mending
from seamline.tool.coverage import summary_of
from seamline.tool.findings import located_in
from seamline.tool.output import TEXTS, Output
from seamline.tool.results import Checked


class CheckOutput:
    """Writes the output of `check`. With `is_fixed`, that is the draft with its mends applied."""

    def __init__(self, path: Path, is_fixed: bool) -> None:
        self._is_fixed = is_fixed
        if is_fixed and path.suffix.lower() in (".html", ".tex", ".json", ".jsonl", ".ndjson"):
            raise SeamlineError("--fix writes Word, Markdown or plain text, in the draft's format")
        self._output = Output(path, TEXTS if is_fixed else [".html", ".docx"])

    def validate(self, file_set: FileSet, inputs: Sequence[str], baseline: Path | None) -> None:
        """Raise an error if the output cannot be made from these files, or would destroy one."""
        is_word = self._output.suffix == ".docx"
        if baseline and baseline.resolve() == self._output.path.resolve():
            raise SeamlineError(f"{baseline} is the baseline, and would be lost; name another file")
        if not self._is_fixed:
            self._output.refuse_to_replace([*inputs, *file_set.paths])
            if is_word and _only_file(file_set, "a copy with comments").format != "docx":
                raise SeamlineError("comments need a Word draft; name an .html file for a report")
            return
        file = _only_file(file_set, "--fix")
        reason = mending.why_unwritable(file)
        if reason:
            raise SeamlineError(f"{file.name} cannot be mended: {reason}")
        if is_word != (file.format == "docx"):
            suffix = {"docx": ".docx", "markdown": ".md", "text": ".txt"}[file.format]
            raise SeamlineError(f"a draft is written back in its own format; name a {suffix} file")

    def save(
        self, file_set: FileSet, results: list[Checked], paragraph_count: int
    ) -> mending.Mended | None:
        """Write the file. If it is the mended draft, return which findings were applied."""
        from seamline.tool.check_report import report_page

        findings = located_in(file_set, results)
        if self._is_fixed:
            mended = mending.mended(file_set.files[0], findings)
            if mended.content:
                self._output.write(mended.content)
            else:
                self._output.note_not_written()
            return mended
        if self._output.is_json:
            self._output.write_records([asdict(result) for result in results])
        elif self._output.suffix == ".docx":
            self._output.write(mending.commented(file_set.files[0], findings))
        elif any(document.blocks for file in file_set.files for document in file.documents):
            page = report_page(file_set, results, summary_of(len(findings), paragraph_count))
            self._output.write(page.encode(errors="replace"))
        else:
            self._output.note_not_written()
        return None


def _only_file(file_set: FileSet, purpose: str) -> ReadFile:
    """Return the one file that was given, or raise an error that `purpose` needs exactly one."""
    if len(file_set.files) != 1 or file_set.errors or file_set.paths:
        raise SeamlineError(f"{purpose} is for one file; --diff gives the mends of several")
    return file_set.files[0]
