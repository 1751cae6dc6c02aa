"""Checking the values that a record or a caller gives."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from seamline.errors import SeamlineError
from seamline.text import limits

Fields = Mapping[str, Any]


_HALF_A_PAIR = re.compile("[\ud800-\udfff]")


def id_of(fields: Fields, otherwise: str | int) -> str | int:
    """Return a record's id, which is a whole number or text, or `otherwise` if it has none."""
    key = fields.get("id", otherwise)
    return key if type(key) is int else text_of(key, "the id", may_be_empty=True)


def several(values: object) -> list[Any]:
    """Return the values as a list, and refuse a string, a mapping or a single value."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise SeamlineError(f"expected a list, but got {type(values).__name__}")
    return list(values)


def pair(value: object) -> tuple[Any, Any]:
    """Return the two parts of a (paragraph, sentence) pair, and refuse anything else."""
    parts = several(value)
    if len(parts) != 2:
        raise SeamlineError("expected pairs of a paragraph and a sentence")
    return parts[0], parts[1]


def text_of(value: object, name: str, may_be_empty: bool = False) -> str:
    """Return the value if it is valid text within the limit. Errors call it `name`."""
    if not isinstance(value, str):
        raise SeamlineError(
            f"{name} must be text, but is {'missing' if value is None else type(value).__name__}"
        )
    limits.check_length(len(value))
    if not (value.strip() or may_be_empty):
        raise SeamlineError(f"{name} is empty")
    if _HALF_A_PAIR.search(value):
        raise SeamlineError(f"{name} holds half of a surrogate pair, which is no character")
    return value
