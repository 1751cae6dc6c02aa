"""What overrides the readers' guesses."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from seamline.runtime.choices import FileFormat, Layout, Marks
from seamline.runtime.settings import Names, Section


def _tab(delimiter: object) -> object:
    """Return a tab for the ways in which users spell one, and any other delimiter as it is."""
    return "\t" if delimiter in ("tab", "\\t") else delimiter


def _known_encoding(name: str) -> str:
    """Return the name, or raise ValueError if Python has no such encoding."""
    try:
        "a".encode(name)
    except LookupError as error:
        raise ValueError(str(error)) from None
    return name


class Columns(Section):
    """The column that holds each field, where the user names one."""

    id: str | None = None
    text: str | None = None
    sentences: Names | None = None
    segments: str | None = None
    sentence: str | None = None
    answer: str | None = None
    categories: str | None = None
    document: str | None = None
    genre: str | None = None
    position: str | None = None

    def named(self) -> dict[str, list[str]]:
        """Return the list of columns for each field that is set."""
        return {key: [value] if isinstance(value, str) else value for key, value in self if value}


class Reading(Section):
    """How to read a file. What is left at its default is guessed from the file."""

    format: FileFormat = "auto"
    encoding: Annotated[str, AfterValidator(_known_encoding)] | None = None
    delimiter: Annotated[str, BeforeValidator(_tab), Field(pattern=r'^[^"\r\n ]$')] | None = None
    header: bool | None = None
    columns: Columns = Columns()
    layout: Layout = "auto"
    marks: Marks = "auto"
    keys_from: Annotated[int, Field(ge=0, le=1)] | None = None
