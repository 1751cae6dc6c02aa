"""Files that are whole or absent."""

import errno
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from seamline.errors import SeamlineError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a temporary path, which replaces `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{uuid.uuid4().hex}.partial")
    try:
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    except (OSError, RuntimeError) as error:
        # torch hides the system's error behind one of its own.
        for cause in (error, error.__context__):
            if isinstance(cause, OSError) and cause.errno in _NO_ROOM:
                raise SeamlineError(
                    f"cannot write {path}: {os.strerror(cause.errno)}. What was stored is whole; "
                    "make room, and run the same command again"
                ) from None
        raise
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as partial:
        partial.write_text(text, encoding="utf-8")


def write_over(path: Path, content: bytes) -> None:
    """Replace a user's file, which keeps its permissions and stays where a link points."""
    path = path.resolve()
    with atomic(path) as partial:
        if path.exists():  # first, so that a private file's text is never open to others
            partial.touch(mode=0o600)
        partial.write_bytes(content)
        if path.exists():
            shutil.copymode(path, partial)
