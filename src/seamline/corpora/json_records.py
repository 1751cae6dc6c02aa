"""Reading JSON objects, one a line."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from seamline.corpora.lines import read_lines
from seamline.errors import InputError
from seamline.text.limits import JSON_DEPTH

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


def read_json_records(
    path: Path, encoding: str | None = None, parse_int: Callable[[str], Any] = int
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each with its line, and keys in lower case. Decimals stay text, to keep an id's zeros."""
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip():
            continue
        if line.count("[") + line.count("{") > JSON_DEPTH:
            steps = (1 if c in "[{" else -1 for c in _STRING.sub("", line) if c in "[]{}")
            if any(depth > JSON_DEPTH for depth in accumulate(steps)):
                raise InputError(path, number, f"the JSON is nested over {JSON_DEPTH} deep")
        try:
            record = json.loads(
                line, parse_int=parse_int, parse_float=str, object_pairs_hook=_fields
            )
        except json.JSONDecodeError as error:
            raise InputError(path, number, f"not one JSON object a line: {error.msg}") from None
        except ValueError as error:
            raise InputError(path, number, str(error)) from None
        if not isinstance(record, dict):
            raise InputError(path, number, "expected one JSON object a line")
        yield number, record


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if fields.setdefault(key.strip().lower(), value) is not value:
            raise ValueError(f"the key {key!r} is there twice")
    return fields
