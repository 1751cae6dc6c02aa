"""What the command line is given: a file, a folder or a stream."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from seamline.config.schema import Reading
from seamline.corpora.formats.detection import read_records
from seamline.corpora.requests import id_of
from seamline.errors import SeamlineError

Request = TypeVar("Request")


def read_requests(
    path: Path, reading: Reading, checked: Callable[[str | int, dict[str, Any], Reading], Request]
) -> Iterator[Request]:
    """A record without an id goes by its index."""
    for index, record in enumerate(read_records(path, reading)):
        try:
            if record.fault:
                raise SeamlineError(record.fault)
            yield checked(id_of(record.fields, index), record.fields, reading)
        except SeamlineError as error:
            raise record.error(str(error)) from None


@contextmanager
def readable_twice(file: str) -> Iterator[Path]:
    """All input is checked before any is answered, so streams go through a temporary file."""
    path = Path(file)
    if file != "-" and (path.is_file() or path.is_dir() or not path.exists()):
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        with (
            copy.open("wb") as target,
            sys.stdin.buffer if file == "-" else path.open("rb") as source,
        ):
            shutil.copyfileobj(source, target)
        try:
            yield copy
        except SeamlineError as error:
            name = "standard input" if file == "-" else file
            raise SeamlineError(str(error).replace(str(copy), name)) from None
