"""Hashes that are the same on every machine and in every release."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from seamline.runtime.paths import visible_files


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def value_hash(value: object) -> str:
    """Hash anything that JSON can hold, whatever the order of its keys."""
    return text_hash(json.dumps(value, sort_keys=True))


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def content_sha256(path: Path) -> str:
    """Return the checksum of a file, or of a folder's file names and their checksums."""
    if not path.is_dir():
        return file_sha256(path)
    listing = [
        [file.relative_to(path).as_posix(), file_sha256(file)] for file in visible_files(path)
    ]
    return hashlib.sha256(json.dumps(listing).encode()).hexdigest()


def unit_hash(purpose: str, key: str) -> float:
    """Return a number in [0, 1) that is fixed for a key and unrelated between purposes."""
    return int(text_hash(f"{purpose}:{key}")[:13], 16) / 16**13


def content_order(sentences: Sequence[str]) -> list[int]:
    """Return the indices of `sentences`, in an order that depends on their text alone.

    Whatever is sensitive to order receives sentences in this one, so that the order in which they
    arrived can neither change an answer nor leak it.
    """
    return sorted(range(len(sentences)), key=lambda index: text_hash(sentences[index]))
