"""Versioned files of tensors and plain values, which load without running anyone's code."""

import io
import pickle
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import torch

from seamline.errors import DamagedFileError
from seamline.runtime.atomic import atomic
from seamline.runtime.versioned import Format, Row

GRAPHS = Format("graphs", 2)  # version 1 has no parts
_PARTS = "archive/parts/"  # torch.load wants every member in the folder that it made


def save_tensors(path: Path, stored: Format, content: Row) -> None:
    with atomic(path) as partial, partial.open("wb") as file:
        torch.save(stored.stamp | content, file)


def save_parts(path: Path, stored: Format, parts: Iterable[Row]) -> None:
    """Write the parts one at a time, after a stamp that `load_tensors` can read."""
    with atomic(path) as partial:
        with partial.open("wb") as file:
            torch.save(stored.stamp, file)
        with zipfile.ZipFile(partial, "a") as archive:
            for number, part in enumerate(parts):
                packed = io.BytesIO()
                torch.save(part, packed)
                undated = zipfile.ZipInfo(f"{_PARTS}{number}")  # equal graphs give equal files
                archive.writestr(undated, packed.getvalue())


def load_tensors(path: Path, stored: Format) -> Row:
    """Return a file's content on the CPU, after checking its checksums and its stamp."""
    with _damage_named(path):
        with zipfile.ZipFile(path) as archive:  # torch.load does not look at the checksums
            member = archive.testzip()
            if member:
                raise DamagedFileError(f"{path} is damaged: wrong checksum in {member}")
        content: Row = torch.load(path, map_location="cpu", weights_only=True)
    stored.check(path, content)
    return content


def load_parts(path: Path, stored: Format) -> Iterator[Row]:
    """Yield a file's parts. One that `save_tensors` wrote is its own only part."""
    content = load_tensors(path, stored)
    if content.keys() != stored.stamp.keys():
        yield content
    with _damage_named(path), zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if name.startswith(_PARTS):
                packed = io.BytesIO(archive.read(name))
                yield torch.load(packed, map_location="cpu", weights_only=True)


@contextmanager
def _damage_named(path: Path) -> Iterator[None]:
    """Turn the errors of reading a broken archive into a DamagedFileError."""
    try:
        yield
    except (zipfile.BadZipFile, RuntimeError, pickle.UnpicklingError) as error:
        raise DamagedFileError(f"{path} is damaged, or holds more than plain data") from error
