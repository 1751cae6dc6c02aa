"""What a command is given: a file, a folder or a stream."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from seamline.documents.document import Document
from seamline.documents.formats import SUFFIXES, open_document
from seamline.errors import InputError, SeamlineError, note_once
from seamline.exams.lines import ExamError, Pasted
from seamline.exams.sheets import OtherKindError
from seamline.inputs.detection import format_of, read_records, record_files
from seamline.inputs.document_records import WORDED
from seamline.records.lines import joined_up_to, read_lines
from seamline.records.record import Record
from seamline.records.settings import Reading
from seamline.records.values import Fields, id_of
from seamline.text.limits import EXAM_CHARACTERS

Request = TypeVar("Request")
RequestMaker = Callable[[str | int, Fields, Reading], Request]


@dataclass
class Source:
    """A file or a folder to read, with its name for messages and the settings for reading it."""

    path: Path
    name: str
    reading: Reading

    @cached_property
    def format(self) -> str:
        return "folder" if self.path.is_dir() else format_of(self.path, self.reading)

    @property
    def is_a_document(self) -> bool:
        return self.format in SUFFIXES

    @property
    def is_formatted(self) -> bool:
        return self.is_a_document and self.format != "text"

    @cached_property
    def document(self) -> Document:
        return open_document(self.path, self.format, self.reading)

    @cached_property
    def pasted_text(self) -> str:
        """Return the whole text if it could be an exam, or else an empty string."""
        reading = self.reading
        if reading.layout != "auto" or reading.delimiter or reading.columns.named():
            return ""
        is_named_as_table = self.path.name.lower().endswith("sv")  # .csv or .tsv
        is_guessed_csv = self.format == "csv" and reading.format == "auto" and not is_named_as_table
        if self.format in ("text", "markdown") or is_guessed_csv:
            text = joined_up_to(read_lines(self.path, reading.encoding), EXAM_CHARACTERS)
        elif self.is_formatted:
            text = self.document.printed()
        else:
            return ""
        return text if len(text) <= EXAM_CHARACTERS else ""

    def files(self) -> list[Path]:
        """Return the files that its records come from."""
        return record_files(self.path, self.reading) if self.format == "folder" else [self.path]

    def exam(self, questions_in: Callable[[str], list[Pasted]]) -> list[Record]:
        """Return a record for each exam question that `questions_in` finds in the text."""
        try:
            questions = questions_in(self.pasted_text) if self.pasted_text.strip() else []
        except ExamError as error:
            raise InputError(self.path, error.line, str(error)) from None
        for question in questions:
            question.say_what_was_set_aside()
        return [Record(self.path, question.line, question.fields) for question in questions]

    def as_one_document(self) -> list[Record]:
        """Return a Word file with one sentence a paragraph as one record; else nothing."""
        if self.format != "docx":
            return []
        lines = [block.shown().strip() for block in self.document.blocks if block.kind in WORDED]
        return [Record(self.path, 1, {"text": "\n".join(lines)})] if lines else []

    def requests(
        self, make: RequestMaker[Request], records: Iterable[Record] = ()
    ) -> Iterator[Request]:
        """Yield the request that `make` makes of each of `records`, or else of the file's records.

        A record without an id goes by its index. An error names the record's place in the file.
        """
        records = records or read_records(self.path, self.reading, as_a_corpus=False)
        for index, record in enumerate(records):
            try:
                if record.fault:
                    raise SeamlineError(record.fault)
                yield make(id_of(record.fields, index), record.fields, self.reading)
            except OtherKindError as other_kind:
                note_once(str(other_kind))
            except SeamlineError as error:
                raise record.error(str(error)) from None


@contextmanager
def opened(file: str, reading: Reading) -> Iterator[Source]:
    """Yield the source that a command's argument names, where "-" is standard input."""
    with readable_twice(file) as path:
        yield Source(path, "standard input" if file == "-" else file, reading)


@contextmanager
def readable_twice(file: str) -> Iterator[Path]:
    """Yield a path to the input that can be read twice: for a stream, a temporary copy.

    That is needed because all input is checked before any is answered.
    """
    path = Path(file)
    is_a_stream = file == "-" or (path.exists() and not path.is_file() and not path.is_dir())
    if not is_a_stream:
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        with (
            copy.open("wb") as target,
            nullcontext(sys.stdin.buffer) if file == "-" else path.open("rb") as source,
        ):
            shutil.copyfileobj(source, target)
        try:
            yield copy
        except SeamlineError as error:
            name = "standard input" if file == "-" else file
            raise SeamlineError(str(error).replace(str(copy), name)) from None
