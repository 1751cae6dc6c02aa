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

        old, new = _as_plain_text(document), _as_plain_text(WordDocument(mended))
    elif b"\0" in "\n".encode(document.encoding):  # as in UTF-16 and UTF-32
        old = old.decode(document.encoding).encode()
        new = new.decode(document.encoding).encode()
    name = _header_name(file.name)
    lines = difflib.diff_bytes(
        difflib.unified_diff, _lines(old), _lines(new), b"a/" + name, b"b/" + name
    )
    return b"".join(_with_line_ends(lines))


def _as_plain_text(document: Document) -> bytes:
    return (document.printed() + "\n").encode(errors="replace")


def _lines(content: bytes) -> list[bytes]:
    """Return the lines with their ends. Only a line feed ends a line of a patch."""
    return io.BytesIO(content).readlines()


def _with_line_ends(lines: Iterator[bytes]) -> Iterator[bytes]:
    """Yield the patch's lines, with the usual remark after one that has no line feed."""
    for line in lines:
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _header_name(name: str) -> bytes:
    """Return a file's name for a patch's header: from the working folder, if it is inside that."""
    path = Path(name)
    if path.absolute().is_relative_to(Path.cwd()):
        path = path.absolute().relative_to(Path.cwd())
    header = path.as_posix().lstrip("/")
    if " " in header:
        header += "\t"  # which tells `patch` where the name ends
    return os.fsencode(header)
