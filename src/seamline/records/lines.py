"""Reading a text file line by line, whatever its compression, line ends and encoding."""

import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

from charset_normalizer import from_bytes

from seamline.errors import InputError, SeamlineError, warn_once
from seamline.text.limits import LINE_CHARACTERS

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
MOST_CHAOS = 0.5  # as the library measures it; above lie other scripts and mixed files
SAMPLE_BYTES, MOST_SAMPLES = 2**18, 4096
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
    status = path.stat()
    return _encoding(path, named, (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=8)  # a file is read several times
def _encoding(path: Path, named: str | None, stamp: object) -> str:
    with _open(path, "rb") as file:
        if (sample := file.read(SAMPLE_BYTES)).startswith(_NO_TEXT):
            raise SeamlineError(
                f"{path} is no text file; save it as CSV or plain text, or unpack it"
            )
        if named:
            return named
        for _ in range(MOST_SAMPLES):  # plain ASCII tells nothing
            if not sample.isascii() or b"\x00" in sample or not (sample := file.read(SAMPLE_BYTES)):
                break
        while sample[-1:] > b"\x7f" and len(sample) < 2 * SAMPLE_BYTES and (more := file.read(4)):
            sample += more  # to the end of a character
    readings = from_bytes(sample, cp_isolation=ENCODINGS, threshold=99, preemptive_behaviour=False)
    # The library's own ranking takes some sound UTF-8 for Windows-1252.
    found = max(readings, key=lambda reading: _plain_share(str(reading)), default=None)
    if not found or (found.encoding == "cp1252" and found.chaos > MOST_CHAOS):
        return "utf_8"  # whose first fault names its line
    if found.encoding == "cp1252":
        warn_once(f"{path.name} is read as Windows-1252; `encoding` names another")
    return found.encoding


def _plain_share(text: str) -> float:
    return len(text.replace("\x00", "\x80").encode("ascii", "ignore")) / max(1, len(text))


def _open(path: Path, mode: str, **settings: Any) -> IO[Any]:
    with path.open("rb") as file:
        is_packed = file.read(2) == b"\x1f\x8b"
    return gzip.open(path, mode, **settings) if is_packed else path.open(mode, **settings)  # type: ignore[return-value]
