"""A Word paragraph as a flat list of parts, from which its XML can be built again.

The document's source has each part's text, or else one placeholder for it. So an edit of the source
is an edit of the list.
"""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from seamline.documents.blocks import STAND_IN, Piece, Role
from seamline.documents.displays import holds_a_stop
from seamline.documents.word.elements import (
    Element,
    attribute,
    attributes_without_ids,
    child,
    holds_a_text_box,
    name_of,
    signature,
    text_in,
)
from seamline.documents.word.styles import Styles

PLACEHOLDER = "\ufffc"
# These can be cut in two and lose nothing. The others hold their text together.
DIVISIBLE = {"r", "ins", "moveTo"}
_CONTAINERS = {"hyperlink", "sdt", "smartTag", "fldSimple", "customXml", "dir", "bdo"}
_HOLDERS = {*DIVISIBLE, *_CONTAINERS, "sdtContent"}
PROPERTIES = {"pPr", "rPr", "sdtPr", "sdtEndPr", "smartTagPr", "customXmlPr", "fldData"}
DELETIONS = {"del", "moveFrom"}
NOTE_MARKS = {"footnoteReference", "endnoteReference", "commentReference"}
_GREEK = "αβχδεφγηιϕκλμνοπθρστυϖωξψζ"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


@dataclass(eq=False)
class Part:
    """A stretch of text, one other element, or the opening or closing of a container."""

    source: str
    role: Role
    path: tuple[Element, ...]  # the elements around it, inside its paragraph
    element: Element | None = None  # None for text, and for a container's opening and closing
    shown: str = ""
    read: str = ""
    look: Hashable = None
    start: int = 0  # in the document's source
    is_displayed: bool = False
    is_text: bool = False
    within: frozenset[Hashable] = frozenset()  # the ranges that it lies in

    @property
    def end(self) -> int:
        return self.start + len(self.source)

    @property
    def name(self) -> str:
        return "" if self.element is None else name_of(self.element)


def parts_of(paragraph: Element, styles: Styles) -> list[Part]:
    """Return the parts of a <w:p> in reading order."""
    return list(_parts(paragraph, (), (), paragraph, styles))


def _parts(
    parent: Element,
    path: tuple[Element, ...],
    look: tuple[Hashable, ...],
    paragraph: Element,
    styles: Styles,
) -> Iterator[Part]:
    """Yield the parts in `parent`, which `path` leads to and whose formatting is `look`."""
    is_hidden = name_of(parent) == "r" and styles.hides(parent, paragraph)
    for element in parent:
        name = name_of(element)
        if name in PROPERTIES:
            continue
        has_content = any(name_of(inner) not in PROPERTIES for inner in element)
        if name not in _HOLDERS or not has_content:
            yield _leaf(element, path, look, is_hidden)
            continue
        inner_path = (*path, element)
        inner_look = (*look, _look_of(element))
        if name in _CONTAINERS:
            yield Part(PLACEHOLDER, Role.OPEN, inner_path, look=inner_look)
        yield from _parts(element, inner_path, inner_look, paragraph, styles)
        if name in _CONTAINERS:
            yield Part(PLACEHOLDER, Role.CLOSE, inner_path, look=inner_look)


def _look_of(container: Element) -> Hashable:
    """Return a value that is equal for runs or containers that format their text alike."""
    properties = [signature(inner) for inner in container if name_of(inner) in PROPERTIES]
    return container.tag, attributes_without_ids(container), tuple(properties)


def _leaf(
    element: Element, path: tuple[Element, ...], look: tuple[Hashable, ...], is_hidden: bool
) -> Part:
    """Return the part for an element that holds no other parts."""
    if name_of(element) == "t" and element.text and not is_hidden:
        text = re.sub("[\r\n]", " ", element.text)
        return Part(text, Role.TEXT, path, shown=text, read=text, look=look, is_text=True)
    # A text box's own paragraphs are compared by themselves.
    content = element.tag if holds_a_text_box(element) else signature(element)
    part = Part(PLACEHOLDER, Role.ANCHOR, path, element, look=(*look, content))
    if not is_hidden:
        _set_role_and_text(part, element)
    return part


def _set_role_and_text(part: Part, element: Element) -> None:
    """Give a part the role and the text of its element. One that shows nothing stays an anchor."""
    name = name_of(element)
    if name in _CHARACTERS:
        part.role = Role.CHARACTER
        part.shown = part.read = _CHARACTERS[name]
        part.source = part.shown.replace("\n", "\v")  # a line feed ends a paragraph of the source
    elif name in NOTE_MARKS:
        part.role = Role.NOTE
    elif is_an_equation(element):
        part.shown = text_in(element) or STAND_IN
        part.is_displayed = name == "oMathPara"
        ends_the_sentence = holds_a_stop(part.shown) and not part.is_displayed
        formula = Piece.formula(0, 0, part.shown, ends_the_sentence)
        part.role = formula.role
        part.read = formula.read
    elif name == "sym":
        part.shown = _symbol(element)
        if part.shown.isalpha():
            part.role = Role.CHARACTER
            part.read = part.shown
    elif name not in DELETIONS and not holds_a_text_box(element):
        text = _text_of_other(element)
        if text:
            part.role = Role.CHARACTER
            part.shown = part.read = text


def _symbol(element: Element) -> str:
    """Return a <w:sym>'s character. The Symbol font has Greek letters at Latin ones' codes."""
    code = attribute(element, "char") or ""
    if not re.fullmatch("[0-9A-Fa-f]{4}", code):
        return ""
    if attribute(element, "font") == "Symbol":
        letter = chr(int(code[2:], 16))
        if letter.isascii() and letter.isalpha():
            greek = _GREEK[ord(letter.lower()) - ord("a")]
            return greek.upper() if letter.isupper() else greek
    return chr(int(code, 16)).encode(errors="replace").decode()


def is_an_equation(element: Element) -> bool:
    if name_of(element) == "object":  # as older versions of Word embed one
        embedded = child(element, "OLEObject")
        return embedded is not None and embedded.get("ProgID", "").startswith("Equation")
    return name_of(element) in ("oMath", "oMathPara")


def _text_of_other(element: Element) -> str:
    """Return any other element's text: of a glossed word the base, and of an emoji the fallback."""
    for name in ("rubyBase", "Fallback"):
        alternative = child(element, name)
        if alternative is not None:
            return text_in(alternative)
    return text_in(element)
