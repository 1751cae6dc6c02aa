"""Reading a text file line by line, whatever its compression, line ends and encoding."""

import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

from seamline.errors import InputError, SeamlineError, warn_once
from seamline.text.limits import LINE_CHARACTERS

ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
SAMPLE_BYTES, MOST_SAMPLED_BYTES = 2**18, 2**30
_FENCE = re.compile(r"```\w*\s*")  # around what was pasted from Markdown
_NO_TEXT = (
    b"PK\x03\x04",
    b"%PDF-",
    b"\xd0\xcf\x11\xe0",
    b"{\\rtf",
    b"\xfd7zXZ",
    b"\x28\xb5\x2f\xfd",
)
_NO_CHARACTER = re.compile("[\x00\udc80-\udcff]")  # the latter stand for undecodable bytes
# Windows-1252 decodes nearly any bytes, but its text holds no UTF-8 and no word of another script.
_NOT_WINDOWS_1252 = re.compile(rb"[\xc2\xc3][\x80-\xbf]|[\xe2-\xf0][\x80-\xbf]{2}|[\xc0-\xff]{4}")
_ADVICE = "save the file as UTF-8, or name its encoding with --encoding or the `encoding` setting"


def read_lines(path: Path, encoding: str | None = None, whole: bool = True) -> Iterator[str]:
    """Lines with their line feeds. Unless `whole`, a long one comes in pieces."""
    number, is_fenced = 1, False
    for line in raw_lines(path, encoding, newline=None):
        if whole and len(line.rstrip("\n")) > LINE_CHARACTERS:
            raise InputError(path, number, f"the line has over {LINE_CHARACTERS:,} characters")
        line = line.removeprefix("\ufeff")  # files that were joined keep their marks
        if (is_fenced or number == 1) and _FENCE.fullmatch(line):
            line, is_fenced = "\n", True
        yield line
        number += line.endswith("\n")


def raw_lines(path: Path, encoding: str | None, newline: str | None = "") -> Iterator[str]:
    """As they stand, unless `newline` is None."""
    try:
        encoding, number = encoding_of(path, encoding), 1
        with _open(
            path, "rt", encoding=encoding, errors="surrogateescape", newline=newline
        ) as file:
            while line := file.readline(LINE_CHARACTERS + 1):
                if fault := _NO_CHARACTER.search(line):
                    if fault[0] == "\x00" and 4 * line.count("\x00") < len(line):
                        raise InputError(
                            path, number, "the line holds a NUL character, which is no text"
                        )
                    name = encoding.replace("_", "-")
                    raise InputError(path, number, f"this is not {name} text; {_ADVICE}")
                yield line
                number += line.endswith("\n")
    except (OSError, EOFError, LookupError, UnicodeError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise SeamlineError(f"cannot read {path}: {cause}") from None


def joined_up_to(lines: Iterable[str], characters: int) -> str:
    """All of them; or enough to show that they are more."""
    taken, size = [], 0
    for line in lines:
        taken.append(line)
        if (size := size + len(line)) > characters:
            break
    return "".join(taken)


def encoding_of(path: Path, named: str | None) -> str:
    try:
        status = path.stat()
    except OSError as error:
        raise SeamlineError(f"cannot read {path}: {error.strerror}") from None
    return _encoding(path, named, (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=8)  # a file is read several times
def _encoding(path: Path, named: str | None, stamp: object) -> str:
    with _open(path, "rb") as file:
        sample = file.read(SAMPLE_BYTES)
        if sample.startswith(_NO_TEXT):
            raise SeamlineError(
                f"{path} is no text file; save it as CSV or plain text, or unpack it"
            )
        if named:
            return named
        while sample and sample.isascii() and b"\x00" not in sample:  # which tells nothing
            sample = file.read(SAMPLE_BYTES) if file.tell() < MOST_SAMPLED_BYTES else b""
        if sample:
            sample += file.read(4)  # so that it holds at least one such character whole
    if not sample:
        return "utf-8"

    import chardet

    encoding = chardet.detect(
        sample,
        max_bytes=len(sample),
        include_encodings=ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
    if encoding is None or (encoding == "cp1252" and _NOT_WINDOWS_1252.search(sample)):
        return "utf-8"  # which refuses the file at its first faulty line
    if encoding == "cp1252":
        warn_once(f"{path.name} is read as Windows-1252; `encoding` names another")
    return encoding


def _open(path: Path, mode: str, **settings: Any) -> IO[Any]:
    with path.open("rb") as file:
        is_packed = file.read(2) == b"\x1f\x8b"
    return gzip.open(path, mode, **settings) if is_packed else path.open(mode, **settings)  # type: ignore[return-value]
