"""The one writer of the file that `--output` names."""

import io
import json
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from seamline.documents.formats import READ_ONLY, format_by_suffix
from seamline.errors import SeamlineError, note_once
from seamline.inputs.source import Source
from seamline.runtime.atomic import write_over
from seamline.runtime.versioned import Row

JSON = (".json", ".jsonl", ".ndjson")
TEXTS = (".txt", ".md", ".docx")


class Output:
    """Writes the file that `--output` names.

    Make it before any work, so that a name which cannot be written is refused at once. The file
    appears whole or not at all. It keeps its permissions, and a link stays a link.
    """

    def __init__(self, path: Path, suffixes: Sequence[str]) -> None:
        """Refuse a path that cannot be written, or whose suffix is not JSON's or in `suffixes`."""
        self.path = path
        self.suffix = ".md" if format_by_suffix(path) == "markdown" else path.suffix.lower()
        if self.suffix not in (*suffixes, *JSON) or path.suffix.lower() == ".gz":
            valid = ", ".join(dict.fromkeys([*suffixes, ".json", ".jsonl"]))
            raise SeamlineError(f"the name of {path} must end in one of {valid}")
        if path.exists() and not path.is_file():
            raise SeamlineError(f"{path} is a folder or a device, and not a file")
        if not _is_writable(path.resolve()):
            raise SeamlineError(f"cannot write {path}: it or its folder cannot be written to")

    @property
    def is_json(self) -> bool:
        return self.suffix in JSON

    def keeps_the_draft(self, source: Source) -> bool:
        """Return whether the output is the source itself with edits, in the source's format.

        It raises an error for a formatted source that cannot be written under this name.
        """
        if self.is_json:
            return False
        if source.format in READ_ONLY:
            raise SeamlineError(
                f"{READ_ONLY[source.format]} is only read, and never written; name a .json file, "
                "or leave out --output"
            )
        is_word = self.suffix == ".docx"
        if source.is_formatted and is_word != (source.format == "docx"):
            suffix = ".docx" if source.format == "docx" else ".md"
            raise SeamlineError(f"a draft is written back in its own format; name a {suffix} file")
        return source.is_formatted or (source.format == "text" and not is_word)

    def refuse_to_replace(self, inputs: Iterable[str | Path]) -> None:
        """Raise an error if the output is one of `inputs`, by any name. "-" is standard input."""
        if not self.path.exists():
            return
        status = self.path.stat()
        for given in inputs:
            try:
                other = os.fstat(sys.stdin.fileno()) if given == "-" else Path(given).stat()
            except OSError:
                continue  # reading it names the cause
            if os.path.samestat(status, other):
                raise SeamlineError(
                    f"{self.path} is the input, or a part of it, and would be lost; "
                    "name another file"
                )

    def write(self, content: bytes) -> None:
        try:
            write_over(self.path, content)
        except OSError as error:
            raise SeamlineError(f"cannot write {self.path}: {error.strerror}") from None

    def write_records(self, records: Sequence[Row]) -> None:
        """Write the records as a JSON array or as JSON Lines. With no record, write no file."""
        if not records:
            self.note_not_written()
            return
        lines = [json.dumps(record) for record in records]
        if self.suffix == ".json":
            lines = ["[", ",\n".join(lines), "]"]
        self.write(("\n".join(lines) + "\n").encode())

    def write_results(self, records: Sequence[Row], texts: Sequence[str]) -> None:
        """Write the records to a JSON file, and their texts to any other."""
        if self.is_json or not records:
            self.write_records(records)
        elif self.suffix == ".docx":
            self.write(_as_word(texts))
        else:
            self.write(("\n\n".join(texts) + "\n").encode())

    def note_not_written(self) -> None:
        note_once(f"there is no result, so {self.path} is not written")


def _is_writable(path: Path) -> bool:
    """Return whether the file, if it exists, and its nearest existing folder can be written to."""
    folder = next(parent for parent in path.parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        return False
    return not path.exists() or os.access(path, os.W_OK)


def _as_word(texts: Sequence[str]) -> bytes:
    """Return a new Word file that holds the paragraphs of the texts."""
    import docx

    from seamline.documents.word.elements import storable

    document = docx.Document()
    for text in texts:
        for paragraph in text.split("\n\n"):
            document.add_paragraph(storable(paragraph))
    written = io.BytesIO()
    document.save(written)
    return written.getvalue()
