"""Fetching a file from a pinned address, and keeping it only if its checksum is right."""

import hashlib
from pathlib import Path

from seamline.config.sources import PinnedFile
from seamline.runtime import network
from seamline.runtime.atomic import atomic
from seamline.runtime.hashing import file_sha256


def download(source: PinnedFile, path: Path) -> None:
    with atomic(path) as partial:
        network.with_retries(lambda: network.save(source.url, partial))
        if source.sha256:
            expected, found = source.sha256, file_sha256(partial)
        else:
            expected, found = str(source.git_sha1), _git_sha1(partial)
        if found != expected.lower():
            with partial.open("rb") as file:
                is_a_page = (
                    file.read(256).lstrip().lower().startswith((b"<!doctype html", b"<html"))
                )
            cause = "the server sent a web page, perhaps an error or a login: " * is_a_page
            raise network.DownloadError(
                f"{cause}its checksum is {found}, not the pinned {expected}"
            )


def _git_sha1(path: Path) -> str:
    header = f"blob {path.stat().st_size}\0".encode()
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.sha1(header)).hexdigest()
