"""Decoding JSON within the limits, a value at a time."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from seamline.errors import InputError
from seamline.records.lines import read_lines
from seamline.text.limits import JSON_DEPTH, LINE_CHARACTERS

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_SPACE = re.compile(r"\s*")
_TOO_DEEP = f"the JSON is nested over {JSON_DEPTH} deep"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object, and refuse one that repeats a key."""
    members = dict(pairs)
    if len(members) < len(pairs):
        raise ValueError("an object has the same key twice")
    return members


# Decimals stay text, or the id 2401.10000 would lose its zeros.
DECODER = json.JSONDecoder(parse_float=str, object_pairs_hook=_without_repeats)


def check_depth(text: str) -> None:
    """Raise ValueError if the JSON is nested deeper than the limit."""
    if text.count("[") + text.count("{") <= JSON_DEPTH:
        return
    depth = 0
    for character in _STRING.sub("", text):
        if character in "[{":
            depth += 1
            if depth > JSON_DEPTH:
                raise ValueError(_TOO_DEEP)
        elif character in "]}":
            depth -= 1


class JsonStream:
    """Reads JSON values from a file of any size, holding a few records' limit at most."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        self.path = path
        self.pieces = read_lines(path, encoding, whole=False)
        self.text = ""  # the part of the file that is held
        self.at = 0  # the offset in `text` of what comes next
        self.line = 1  # of the file, at that offset

    def has_more(self) -> bool:
        """Pass over white space, and say whether anything follows it."""
        while True:
            if len(self.text) - self.at <= LINE_CHARACTERS:
                self._read()
            space = _SPACE.match(self.text, self.at)
            if not space or space.end() == self.at:
                return self.at < len(self.text)
            self._advance(space.end())

    def is_at(self, symbol: str) -> bool:
        """Say whether this symbol comes next."""
        return self.has_more() and self.text[self.at] == symbol

    def skip(self, symbol: str) -> bool:
        """Pass over this symbol if it comes next, and say whether it did."""
        if not self.is_at(symbol):
            return False
        self.at += 1
        return True

    def items(self) -> Iterator[tuple[int, object]]:
        """Yield the line and the value of each item of the array that has just been opened."""
        while not self.skip("]"):
            yield self.value()
            self.skip(",")

    def value(self) -> tuple[int, object]:
        """Decode the next value, and return the line on which it begins and the value."""
        self.has_more()
        line = self.line
        try:
            value, end = DECODER.raw_decode(self.text, self.at)
            check_depth(self.text[self.at : end])
        except json.JSONDecodeError as error:
            hint = ""
            if len(self.text) - self.at > LINE_CHARACTERS:
                hint = f" (a record may have {LINE_CHARACTERS:,} characters)"
                hint += "; save the records as a bare array, or one a line"
            line += self.text.count("\n", self.at, error.pos)
            raise InputError(self.path, line, f"broken JSON: {error.msg}{hint}") from None
        except ValueError as error:
            raise InputError(self.path, line, str(error)) from None
        except RecursionError:
            raise InputError(self.path, line, _TOO_DEEP) from None
        self._advance(end)
        return line, value

    def _advance(self, to: int) -> None:
        """Move on to this offset in `text`, and count the lines that are passed."""
        self.line += self.text.count("\n", self.at, to)
        self.at = to

    def _read(self) -> None:
        """Drop the text that has been decoded, and add two records' limit from the file."""
        pieces, size = [], 0
        for piece in self.pieces:
            pieces.append(piece)
            size += len(piece)
            if size >= 2 * LINE_CHARACTERS:
                break
        if pieces:
            self.text = self.text[self.at :] + "".join(pieces)
            self.at = 0
