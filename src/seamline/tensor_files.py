"""Files of tensors and plain values, which load without running anyone's code."""

import pickle
import zipfile
from pathlib import Path

import torch

from seamline.errors import DamagedFileError
from seamline.storage import Format, Row, atomic

GRAPHS = Format("graphs", 1)


def save_tensors(path: Path, stored: Format, content: Row) -> None:
    with atomic(path) as partial, partial.open("wb") as file:
        torch.save(stored.stamp | content, file)


def load_tensors(path: Path, stored: Format) -> Row:
    try:
        with zipfile.ZipFile(path) as archive:  # torch.load does not look at the checksums
            if member := archive.testzip():
                raise DamagedFileError(f"{path} is damaged: wrong checksum in {member}")
        content: Row = torch.load(path, map_location="cpu", weights_only=True)
    except (zipfile.BadZipFile, RuntimeError, pickle.UnpicklingError) as error:
        raise DamagedFileError(f"{path} is damaged, or holds more than plain data") from error
    stored.check(path, content)
    return content
