"""From what the browser sends to a `Source`, with the notes that reading it gave."""

import logging
import re
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from pydantic import Base64Bytes, BaseModel

from seamline.errors import SeamlineError, note_once, warn_once
from seamline.inputs.passages import ReadFile, read_file
from seamline.inputs.source import Source
from seamline.page.wording import for_the_page
from seamline.records.settings import Reading
from seamline.tool.input_warnings import warn_if_not_english

MOST_BYTES = 30_000_000  # of a file
PASTED = "the text"
_SUFFIX = re.compile(r"\.[a-z0-9]{1,10}(?:\.gz)?\Z")
_READING = threading.Lock()  # since what has been noted once is remembered for all threads


class Upload(BaseModel):
    content: Base64Bytes
    name: str | None = None  # None for pasted text

    @property
    def file_name(self) -> str | None:
        return PureWindowsPath(self.name).name if self.name else None


class Opened(NamedTuple):
    source: Source
    notes: list[str]  # complete once the file is closed


@contextmanager
def opened(upload: Upload) -> Iterator[Opened]:
    """Yield the upload as a source, with the notes that reading it gives.

    The readers need a file. It lasts only while it is read, and takes only the name's suffix.
    """
    name = upload.file_name or PASTED
    if not upload.content.strip():
        raise SeamlineError(f"{name} is empty")
    suffix = _SUFFIX.search(name.lower())
    with tempfile.TemporaryDirectory(prefix="seamline-") as folder, _collected_notes() as notes:
        copy = Path(folder, "seamline-upload" + (suffix[0] if suffix else ""))
        copy.write_bytes(upload.content)

        def renamed(message: str) -> str:
            return message.replace(str(copy), name).replace(copy.name, name)

        try:
            yield Opened(Source(copy, name, Reading()), notes)
        except SeamlineError as error:
            raise SeamlineError(renamed(str(error))) from None
        notes[:] = [for_the_page(renamed(note)) for note in notes]


def read_upload(upload: Upload) -> tuple[ReadFile, list[str]]:
    """Return the upload's passages, and the notes on how it was read."""
    with opened(upload) as (source, notes):
        file = read_file(source)
        for passage in file.passages:
            warn_if_not_english(passage.sentences)
        if source.is_a_document:
            source.document.file = source.name
    return file, notes


@contextmanager
def _collected_notes() -> Iterator[list[str]]:
    """Yield a list that takes this thread's notes and warnings, in place of the log.

    Notes quote the user's text, so they reach no log and are forgotten afterwards.
    """
    notes: list[str] = []
    this_thread = threading.get_ident()

    def divert(record: logging.LogRecord) -> bool:
        if record.thread != this_thread:
            return True
        notes.append(record.getMessage().removeprefix("note: ").removeprefix("warning: "))
        return False

    logger = logging.getLogger("seamline")
    with _READING:
        logger.addFilter(divert)
        try:
            yield notes
        finally:
            logger.removeFilter(divert)
            note_once.cache_clear()
            warn_once.cache_clear()
