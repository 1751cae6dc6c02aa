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
    """It is made before any work, so that a name which cannot be written is refused at once.

    The file appears whole or not at all. It keeps its permissions, and a link stays a link.
    """

    def __init__(self, path: Path, suffixes: Sequence[str]) -> None:
        """`suffixes` are those that the command writes beside JSON."""
        self.path = path
        self.suffix = ".md" if format_by_suffix(path) == "markdown" else path.suffix.lower()
        if self.suffix not in (*suffixes, *JSON) or path.suffix.lower() == ".gz":
            valid = ", ".join(dict.fromkeys([*suffixes, *JSON[:2]]))
            raise SeamlineError(f"the name of {path} must end in one of {valid}")
        if path.exists() and not path.is_file():
            raise SeamlineError(f"{path} is a folder or a device, and not a file")
        place = path.resolve()
        folder = next(parent for parent in place.parents if parent.exists())
        is_writable = folder.is_dir() and os.access(folder, os.W_OK)
        if not is_writable or (place.exists() and not os.access(place, os.W_OK)):
            raise SeamlineError(f"cannot write {path}: it or its folder cannot be written to")

    @property
    def is_json(self) -> bool:
        return self.suffix in JSON

    def keeps_the_draft(self, source: Source) -> bool:
        """Return whether it is to be the source's own text, with one change."""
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

    def spare(self, inputs: Iterable[str | Path]) -> None:
        """Refuse to replace any of these files, under whatever name. "-" is standard input."""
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
        if not records:
            self.leave()
            return
        lines = [json.dumps(record) for record in records]
        text = "[\n" + ",\n".join(lines) + "\n]" if self.suffix == ".json" else "\n".join(lines)
        self.write(f"{text}\n".encode())

    def write_results(self, records: Sequence[Row], texts: Sequence[str]) -> None:
        """Write the records to a JSON file, and their texts to any other."""
        if self.is_json or not records:
            self.write_records(records)
        elif self.suffix == ".docx":
            self.write(_as_word(texts))
        else:
            self.write(("\n\n".join(texts) + "\n").encode())

    def leave(self) -> None:
        note_once(f"there is no result, so {self.path} is not written")


def _as_word(texts: Sequence[str]) -> bytes:
    import docx

    from seamline.documents.word.elements import storable

    document = docx.Document()
    for text in texts:
        for paragraph in text.split("\n\n"):
            document.add_paragraph(storable(paragraph))
    written = io.BytesIO()
    document.save(written)
    return written.getvalue()
