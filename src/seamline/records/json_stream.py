"""Decoding JSON within the limits, a value at a time."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from seamline.errors import InputError
from seamline.records.lines import read_lines
from seamline.text.limits import JSON_DEPTH, LINE_CHARACTERS

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_SPACE = re.compile(r"\s*")
_TOO_DEEP = f"the JSON is nested over {JSON_DEPTH} deep"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("an object has the same key twice")
    return found


# Decimals stay text, or the id 2401.10000 would lose its zeros.
DECODER = json.JSONDecoder(parse_float=str, object_pairs_hook=_without_repeats)


def check_depth(text: str) -> None:
    if text.count("[") + text.count("{") > JSON_DEPTH:
        steps = (1 if c in "[{" else -1 for c in _STRING.sub("", text) if c in "[]{}")
        if any(depth > JSON_DEPTH for depth in accumulate(steps)):
            raise ValueError(_TOO_DEEP)


class JsonStream:
    """JSON values from a file of any size, of which about one record's limit is held."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        self.path, self.pieces = path, read_lines(path, encoding, whole=False)
        self.text, self.at, self.line = "", 0, 1

    def has_more(self) -> bool:
        while True:
            if len(self.text) - self.at <= LINE_CHARACTERS:
                self._read()
            space = _SPACE.match(self.text, self.at)
            if not space or space.end() == self.at:
                return self.at < len(self.text)
            self._advance(space.end())

    def is_at(self, symbol: str) -> bool:
        return self.has_more() and self.text[self.at] == symbol

    def skip(self, symbol: str) -> bool:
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
        except (ValueError, RecursionError) as error:
            raise InputError(
                self.path, line, str(error) if isinstance(error, ValueError) else _TOO_DEEP
            ) from None
        self._advance(end)
        return line, value

    def _advance(self, to: int) -> None:
        self.line += self.text.count("\n", self.at, to)
        self.at = to

    def _read(self) -> None:
        pieces, size = [], 0
        while size < 2 * LINE_CHARACTERS and (piece := next(self.pieces, None)) is not None:
            pieces.append(piece)
            size += len(piece)
        if pieces:
            self.text, self.at = self.text[self.at :] + "".join(pieces), 0
