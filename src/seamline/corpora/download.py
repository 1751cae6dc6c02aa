"""Fetching a file from a pinned address, and keeping it only if its checksum is right."""

import hashlib
from pathlib import Path

from seamline.config.sources import PinnedFile
from seamline.runtime import network
from seamline.runtime.atomic import atomic
from seamline.runtime.hashing import file_sha256


def download(source: PinnedFile, path: Path) -> None:
    """Save the file at `path`, or raise DownloadError if its checksum is not the pinned one."""
    with atomic(path) as partial:
        network.with_retries(lambda: network.save(source.url, partial))
        if source.sha256:
            expected, actual = source.sha256, file_sha256(partial)
        else:
            expected, actual = str(source.git_sha1), _git_sha1(partial)
        if actual != expected.lower():
            cause = f"its checksum is {actual}, not the pinned {expected}"
            if _is_a_web_page(partial):
                cause = f"the server sent a web page, perhaps an error or a login: {cause}"
            raise network.DownloadError(cause)


def _is_a_web_page(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(256).lstrip().lower().startswith((b"<!doctype html", b"<html"))


def _git_sha1(path: Path) -> str:
    """Return the hash by which Git names a file with this content."""
    header = f"blob {path.stat().st_size}\0".encode()
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.sha1(header)).hexdigest()
