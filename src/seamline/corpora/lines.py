"""Reading a text file line by line, whatever its compression, line ends and byte-order mark."""

import codecs
import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from seamline.errors import InputError, SeamlineError
from seamline.text.limits import LINE_CHARACTERS

_GZIP = b"\x1f\x8b"
# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
# What `surrogateescape` makes of undecodable bytes, and what unmarked UTF-16 looks like in UTF-8.
_UNDECODED = re.compile("[\udc80-\udcff\x00]")


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """Lines that end in a line feed, the last one perhaps not. Encodings are never guessed."""
    try:
        with path.open("rb") as raw:
            compressed = raw.read(2) == _GZIP
        opener = gzip.open if compressed else open
        with opener(path, "rb") as raw:
            start = raw.read(4)
        marked = next((name for mark, name in _MARKS if start.startswith(mark)), None)
        encoding = marked or encoding or "utf-8"
        with opener(path, "rt", encoding=encoding, errors="surrogateescape") as file:
            for number, line in enumerate(iter(lambda: file.readline(LINE_CHARACTERS + 2), ""), 1):
                if len(line) > LINE_CHARACTERS + 1:
                    raise InputError(
                        path, number, f"the line has over {LINE_CHARACTERS:,} characters"
                    )
                if _UNDECODED.search(line):
                    raise InputError(
                        path,
                        number,
                        f"this is not {encoding} text; save it as UTF-8, or name its encoding "
                        "(such as cp1252) with --encoding or the corpus's `encoding` setting",
                    )
                yield line
    except (OSError, EOFError, LookupError, UnicodeError, zlib.error) as error:
        raise SeamlineError(f"cannot read {path}: {error}") from None
