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
    """Yield a file's lines with their line feeds, and a Markdown fence as a blank line.

    A line over the limit is refused if lines must be `whole`, and otherwise comes in pieces.
    """
    number = 1
    is_fenced = False
    for line in raw_lines(path, encoding, newline=None):
        if whole and len(line.rstrip("\n")) > LINE_CHARACTERS:
            raise InputError(path, number, f"the line has over {LINE_CHARACTERS:,} characters")
        line = line.removeprefix("\ufeff")  # files that were joined keep their marks
        if (is_fenced or number == 1) and _FENCE.fullmatch(line):
            line = "\n"
            is_fenced = True
        yield line
        if line.endswith("\n"):
            number += 1


def raw_lines(path: Path, encoding: str | None, newline: str | None = "") -> Iterator[str]:
    """Yield a file's decoded lines. They keep their own line ends, unless `newline` is None."""
    try:
        encoding = encoding_of(path, encoding)
        number = 1
        with _open(
            path, "rt", encoding=encoding, errors="surrogateescape", newline=newline
        ) as file:
            while line := file.readline(LINE_CHARACTERS + 1):
                _check_is_text(path, number, line, encoding)
                yield line
                if line.endswith("\n"):
                    number += 1
    except (OSError, EOFError, LookupError, UnicodeError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise SeamlineError(f"cannot read {path}: {cause}") from None


def _check_is_text(path: Path, number: int, line: str, encoding: str) -> None:
    """Refuse a line that holds a NUL or a byte that could not be decoded."""
    fault = _NO_CHARACTER.search(line)
    if not fault:
        return
    has_few_nuls = 4 * line.count("\x00") < len(line)  # many are a sign of UTF-16 or UTF-32
    if fault[0] == "\x00" and has_few_nuls:
        raise InputError(path, number, "the line holds a NUL character, which is no text")
    name = encoding.replace("_", "-")
    raise InputError(path, number, f"this is not {name} text; {_ADVICE}")


def joined_up_to(lines: Iterable[str], characters: int) -> str:
    """Join the lines, but stop after the first that takes them over `characters`."""
    taken, size = [], 0
    for line in lines:
        taken.append(line)
        size += len(line)
        if size > characters:
            break
    return "".join(taken)


def encoding_of(path: Path, named: str | None) -> str:
    """Return the `named` encoding, or else the one that the file's bytes suggest."""
    try:
        status = path.stat()
    except OSError as error:
        raise SeamlineError(f"cannot read {path}: {error.strerror}") from None
    return _encoding(path, named, (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=8)  # a file is read several times
def _encoding(path: Path, named: str | None, stamp: object) -> str:
    """Detect a file's encoding. `stamp` only keeps a changed file out of the cache."""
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
    """Open a file, through gzip if its first bytes say that it is compressed."""
    with path.open("rb") as file:
        is_packed = file.read(2) == b"\x1f\x8b"
    return gzip.open(path, mode, **settings) if is_packed else path.open(mode, **settings)  # type: ignore[return-value]
