"""Mends as a unified diff."""

import difflib
import io
import os
from collections.abc import Iterator
from pathlib import Path

from seamline.documents.document import Document
from seamline.documents.typed import TypedDocument
from seamline.inputs.passages import ReadFile


def patch_of(file: ReadFile, mended: bytes) -> bytes:
    """Return a patch for `git apply` or `patch -p1`, which keeps the file's own bytes.

    No such tool reads Word or UTF-16, so a patch of those is UTF-8, and only for people to read.
    """
    [document] = file.documents
    old, new = document.saved([]), mended
    if not isinstance(document, TypedDocument):
        from seamline.documents.word.document import WordDocument

        old, new = _paragraphs(document), _paragraphs(WordDocument(mended))
    elif "\n".encode(document.encoding)[-2:].count(0):
        old, new = (content.decode(document.encoding).encode() for content in (old, new))
    name = _header_name(file.name)
    lines = difflib.diff_bytes(
        difflib.unified_diff, _lines(old), _lines(new), b"a/" + name, b"b/" + name
    )
    return b"".join(_ended(lines))


def _paragraphs(document: Document) -> bytes:
    return (document.printed() + "\n").encode(errors="replace")


def _lines(content: bytes) -> list[bytes]:
    """Only a line feed ends a line of a patch."""
    return io.BytesIO(content).readlines()


def _ended(lines: Iterator[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _header_name(name: str) -> bytes:
    path = Path(name)
    if path.absolute().is_relative_to(Path.cwd()):
        path = path.absolute().relative_to(Path.cwd())
    # A tab tells `patch` where a name with spaces ends.
    return os.fsencode(path.as_posix().lstrip("/") + ("\t" if " " in str(path) else ""))
