"""Looking into Word's XML by local names, which Strict and Transitional Open XML share."""

import re
from collections.abc import Hashable
from typing import Any

Element = Any  # lxml's

_NO_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def name_of(element: Element) -> str:
    """Return its tag without the namespace; nothing for an XML comment."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def qualified(element: Element, name: str) -> str:
    """Return `name` in the namespace of `element`."""
    return element.tag[: element.tag.find("}") + 1] + name


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        element = None if element is None else element.find(f"{{*}}{name}")
    return element


def attribute(element: Element | None, name: str = "val") -> str | None:
    return None if element is None else element.get(qualified(element, name))


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off")


def signature(element: Element) -> Hashable:
    """Return a value that is equal for elements that say the same, whatever their revision ids."""
    attributes = sorted(item for item in element.items() if not item[0].endswith("}id"))
    return element.tag, element.text, tuple(attributes), tuple(map(signature, element))


def storable(text: str) -> str:
    """Word cannot hold a control character, so it is written by its number."""
    return _NO_XML.sub(lambda match: ascii(match[0])[1:-1], text)
