"""Looking into Word's XML by local names, which Strict and Transitional Open XML share."""

import re
from collections.abc import Hashable
from typing import Any

Element = Any  # lxml's

_NO_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def name_of(element: Element) -> str:
    """Return an element's tag without the namespace, or "" for an XML comment."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def qualified(element: Element, name: str) -> str:
    """Return `name` in the namespace of `element`."""
    return element.tag[: element.tag.find("}") + 1] + name


def child(element: Element | None, *path: str) -> Element | None:
    """Return the descendant that these names lead to, or None if any step is missing."""
    for name in path:
        if element is None:
            return None
        element = element.find(f"{{*}}{name}")
    return element


def attribute(element: Element | None, name: str = "val") -> str | None:
    return None if element is None else element.get(qualified(element, name))


def is_on(switch: Element | None) -> bool:
    """Return whether a setting such as <w:vanish/> is there, and not turned off."""
    return switch is not None and attribute(switch) not in ("0", "false", "off")


def signature(element: Element) -> Hashable:
    """Return a value that is equal for elements that say the same, whatever their revision ids."""
    children = tuple(map(signature, element))
    return element.tag, element.text, attributes_without_ids(element), children


def attributes_without_ids(element: Element) -> tuple[tuple[str, str], ...]:
    kept = [(name, value) for name, value in element.items() if not name.endswith("}id")]
    return tuple(sorted(kept))


def text_in(element: Element) -> str:
    """Return the text of all the runs inside an element."""
    return "".join(text.text or "" for text in element.iterfind(".//{*}t"))


def holds_a_text_box(element: Element) -> bool:
    return element.find(".//{*}txbxContent") is not None


def storable(text: str) -> str:
    """Return the text with each control character, which Word cannot hold, as its escape."""
    return _NO_XML.sub(lambda match: ascii(match[0])[1:-1], text)
