"""Reading a text file line by line, whatever its compression, line ends and encoding."""

import codecs
import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from seamline.errors import InputError, SeamlineError, warn_once
from seamline.text.limits import LINE_CHARACTERS

_FENCE = re.compile(r"```\w*\s*")  # around what was pasted from Markdown
_GZIP = b"\x1f\x8b"
_NO_TEXT = (
    b"PK\x03\x04",
    b"%PDF-",
    b"\xd0\xcf\x11\xe0",
    b"{\\rtf",
    b"\xfd7zXZ",
    b"\x28\xb5\x2f\xfd",
)
# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
# What `surrogateescape` makes of undecodable bytes.
_UNDECODED = re.compile("[\udc80-\udcff]")
_DECODED = re.compile("[^\x00-\x7f\udc80-\udcff]")
# What other encodings look like as Windows-1252: Mac Roman's quotes and accents, whole scripts.
_UNLIKE_ENGLISH = re.compile(
    "[\ufffd\u017d\u0192\u2021\u02c6\u2039\u203a\u02dc\xd0\xd2\xd4\xd5]|[a-z][\xc0-\xd6\xd8-\xde\u0160\u0152]"
    "|[a-z][\u201a\u201e\u2020\u2022\u2030\u2122\u20ac\xa1-\xac\xaf-\xb1\xb6\xb8-\xbf][a-z]|[\xc0-\xff]{4}"
)


def read_lines(path: Path, encoding: str | None = None, whole: bool = True) -> Iterator[str]:
    """Lines with their line feeds. Unless `whole`, a long one comes in pieces."""
    try:
        with path.open("rb") as raw:
            opener = gzip.open if raw.read(2) == _GZIP else open
        with opener(path, "rb") as raw:
            start = raw.read(64)
        if start.startswith(_NO_TEXT):
            raise SeamlineError(
                f"{path} is no text file; save it as CSV or plain text, or unpack it"
            )
        marked = next((name for mark, name in _MARKS if start.startswith(mark)), None)
        decoder = _Decoder(path, marked or encoding or _wide(start))
        with opener(
            path, "rt", encoding=decoder.known or "utf-8", errors="surrogateescape"
        ) as file:
            number, is_fenced = 1, False
            while line := file.readline(LINE_CHARACTERS + 1):
                if whole and len(line.rstrip("\n")) > LINE_CHARACTERS:
                    raise InputError(
                        path, number, f"the line has over {LINE_CHARACTERS:,} characters"
                    )
                # Files that were joined keep their marks.
                line = decoder.checked(line, number).removeprefix("\ufeff")
                if (is_fenced or number == 1) and _FENCE.fullmatch(line):
                    line, is_fenced = "\n", True
                yield line
                number += line.endswith("\n")
    except (OSError, EOFError, LookupError, UnicodeError, zlib.error) as error:
        raise SeamlineError(
            f"cannot read {path}: {getattr(error, 'strerror', None) or error}"
        ) from None


def _wide(start: bytes) -> str | None:
    """English in UTF-16 has a zero for every other byte."""
    for name, high, low in (
        ("utf-16-le", start[1::2], start[::2]),
        ("utf-16-be", start[::2], start[1::2]),
    ):
        if 2 * high.count(0) > len(high) and 0 not in low:
            return name
    return None


class _Decoder:
    """If the encoding is unknown, the first line beyond ASCII tells UTF-8 from Windows-1252."""

    def __init__(self, path: Path, known: str | None) -> None:
        self.path, self.known = path, known
        self.found = known

    def checked(self, line: str, number: int) -> str:
        if "\x00" not in line:
            if line.isascii():
                return line
            if not _UNDECODED.search(line):
                if self.known or self.found != "cp1252":
                    self.found = self.known or "utf-8"
                    return line
            elif not self.known and self.found != "utf-8" and not _DECODED.search(line):
                line = line.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
                if not _UNLIKE_ENGLISH.search(line):
                    warn_once(f"{self.path.name} is read as Windows-1252; `encoding` names another")
                    self.found = "cp1252"
                    return line
        elif line.count("\x00") * 4 < len(line):
            raise InputError(self.path, number, "the line holds a NUL character, which is no text")
        raise InputError(
            self.path,
            number,
            f"this is not {self.found or 'utf-8'} text; save the file as UTF-8, or name its "
            "encoding with --encoding or the corpus's `encoding` setting",
        )
