"""A Word paragraph as a flat list of parts, from which its XML can be built again.

The document's source has each part's text, or else one placeholder for it. So an edit of the source
is an edit of the list.
"""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from seamline.documents.blocks import STAND_IN, Piece, Role
from seamline.documents.displays import holds_a_stop
from seamline.documents.word.elements import Element, attribute, child, name_of, signature
from seamline.documents.word.styles import Styles

PLACEHOLDER = "\ufffc"
# These can be cut in two and lose nothing. The others hold their text together.
DIVISIBLE = {"r", "ins", "moveTo"}
_CONTAINERS = {"hyperlink", "sdt", "smartTag", "fldSimple", "customXml", "dir", "bdo"}
PROPERTIES = {"pPr", "rPr", "sdtPr", "sdtEndPr", "smartTagPr", "customXmlPr", "fldData"}
DELETIONS = {"del", "moveFrom"}
NOTE_MARKS = {"footnoteReference", "endnoteReference", "commentReference"}
_GREEK = "αβχδεφγηιϕκλμνοπθρστυϖωξψζ"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


@dataclass(eq=False)
class Part:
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
    return list(_parts(paragraph, (), (), paragraph, styles))


def _parts(
    parent: Element,
    path: tuple[Element, ...],
    look: tuple[Hashable, ...],
    paragraph: Element,
    styles: Styles,
) -> Iterator[Part]:
    is_hidden = name_of(parent) == "r" and styles.hides(parent, paragraph)
    for element in parent:
        name = name_of(element)
        if name in PROPERTIES:
            continue
        has_content = any(name_of(inner) not in PROPERTIES for inner in element)
        if not (has_content and name in {*DIVISIBLE, *_CONTAINERS, "sdtContent"}):
            yield _leaf(element, path, look, is_hidden)
            continue
        inner_path, inner_look = (*path, element), (*look, _look_of(element))
        if name in _CONTAINERS:
            yield Part(PLACEHOLDER, Role.OPEN, inner_path, look=inner_look)
        yield from _parts(element, inner_path, inner_look, paragraph, styles)
        if name in _CONTAINERS:
            yield Part(PLACEHOLDER, Role.CLOSE, inner_path, look=inner_look)


def _look_of(container: Element) -> Hashable:
    attributes = sorted(item for item in container.items() if not item[0].endswith("}id"))
    properties = [signature(inner) for inner in container if name_of(inner) in PROPERTIES]
    return container.tag, tuple(attributes), tuple(properties)


def _leaf(
    element: Element, path: tuple[Element, ...], look: tuple[Hashable, ...], is_hidden: bool
) -> Part:
    name = name_of(element)
    if name == "t" and element.text and not is_hidden:
        text = re.sub("[\r\n]", " ", element.text)
        return Part(text, Role.TEXT, path, None, text, text, look, is_text=True)
    # A text box's own paragraphs are compared by themselves.
    holds_text = element.find(".//{*}txbxContent") is not None
    part = Part(PLACEHOLDER, Role.ANCHOR, path, element)
    part.look = (*look, element.tag if holds_text else signature(element))
    if is_hidden:
        return part
    if name in _CHARACTERS:
        part.role = Role.CHARACTER
        part.shown = part.read = _CHARACTERS[name]
        part.source = part.shown.replace("\n", "\v")  # a line feed ends a paragraph of the source
    elif name in NOTE_MARKS:
        part.role = Role.NOTE
    elif is_an_equation(element):
        part.shown, part.is_displayed = _text_in(element) or STAND_IN, name == "oMathPara"
        piece = Piece.formula(0, 0, part.shown, holds_a_stop(part.shown) and not part.is_displayed)
        part.role, part.read = piece.role, piece.read
    elif name == "sym":
        part.shown = _symbol(element)
        if part.shown.isalpha():
            part.role, part.read = Role.CHARACTER, part.shown
    elif name not in DELETIONS and not holds_text:
        # Such as an emoji with its fallback, or a word with a gloss above it.
        alternative = child(element, "rubyBase")
        if alternative is None:
            alternative = child(element, "Fallback")
        if text := _text_in(element if alternative is None else alternative):
            part.role, part.shown, part.read = Role.CHARACTER, text, text
    return part


def _symbol(element: Element) -> str:
    """Return its character. The Symbol font has Greek letters at the codes of Latin ones."""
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
    embedded = element.find("{*}OLEObject") if name_of(element) == "object" else None
    is_an_old_one = embedded is not None and embedded.get("ProgID", "").startswith("Equation")
    return is_an_old_one or name_of(element) in ("oMath", "oMathPara")


def _text_in(element: Element) -> str:
    return "".join(text.text or "" for text in element.iterfind(".//{*}t"))
