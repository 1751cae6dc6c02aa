"""The types of the interface's arguments, and their conversion for the readers of input."""

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from seamline.errors import SeamlineError

if TYPE_CHECKING:
    from seamline.documents.document import Document
    from seamline.inputs.source import Source
    from seamline.records.settings import Reading

Model = str | PathLike[str] | None
Text = Sequence[str] | str
File = PathLike[str]  # a string is always a text, and never a file's name


def source_of(file: File, reading: "Reading") -> "Source":
    from pathlib import Path

    from seamline.inputs.source import Source

    return Source(Path(file), str(file), reading)


def document_of(file: File, reading: "Reading") -> "Document":
    """Return the document in a file, or raise an error if the file holds records."""
    source = source_of(file, reading)
    if not source.is_a_document:
        raise SeamlineError(f"{file} is no single document, but is read as `{source.format}`")
    return source.document


def body_of(text: object, parts: str) -> dict[str, Any]:
    """Return a record's fields: a string is its `text`, and a list goes under the name `parts`."""
    return {"text" if isinstance(text, str) else parts: text}


def reading_of(**settings: object) -> "Reading":
    """Return the settings for reading input, once they are validated."""
    from seamline.records.settings import Reading
    from seamline.runtime.settings import validate

    return validate(Reading, settings)
