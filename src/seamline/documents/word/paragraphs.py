"""Finding a Word document's paragraphs, wherever they lie."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from seamline.documents.blocks import Kind, Role
from seamline.documents.word.elements import Element, attribute, child, is_on, name_of
from seamline.documents.word.parts import DELETIONS, PLACEHOLDER, Part, parts_of
from seamline.documents.word.styles import Styles

JOIN = "join"  # the look of the mark between two elements that read as one paragraph


@dataclass
class Paragraph:
    """What a reader sees as one paragraph. A drop cap, or an unseen mark, joins several <w:p>."""

    elements: list[Element] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    kind: Kind = Kind.PROSE
    table: Element | None = None  # the outermost one with several cells that it lies in
    is_in_a_text_box: bool = False
    has_a_drop_cap: bool = False
    start: int = 0  # in the document's source
    end: int = 0
    # Marks that stand between paragraphs, such as a bookmark's end, and come before this one.
    marks_before: list[Part] = field(default_factory=list)

    @property
    def source(self) -> str:
        return "".join(part.source for part in self.parts)

    def place_at(self, start: int) -> None:
        """Give the paragraph and its parts their places in the document's source."""
        self.start = self.end = start
        for mark in self.marks_before:  # on the line break, and so outside both paragraphs
            mark.start = start - 1
        for part in self.parts:
            part.start = self.end
            self.end = part.end


def paragraphs_in(
    parent: Element, styles: Styles, table: Element | None = None, is_in_a_text_box: bool = False
) -> Iterator[Paragraph]:
    """Yield the paragraphs in reading order. A text box follows the one that anchors it."""
    current = Paragraph(table=table, is_in_a_text_box=is_in_a_text_box)
    for element in _block_elements(parent):
        name = name_of(element)
        if name == "p":
            _add_element(current, element, styles)
            if _runs_into_the_next(element):
                continue
        elif name not in ("tbl", "altChunk"):
            current.marks_before.append(Part("", Role.ANCHOR, (), element))
            continue
        yield from _with_its_text_boxes(current, styles)
        current = Paragraph(table=table, is_in_a_text_box=is_in_a_text_box)
        if name == "altChunk":  # another file, which Word merges in when it opens this one
            yield Paragraph(kind=Kind.MARKUP)
        elif name == "tbl":
            rows = _children_named(element, "tr")
            cells = [cell for row in rows for cell in _children_named(row, "tc")]
            # A table of one cell only frames its text.
            outermost = element if table is None and len(cells) > 1 else table
            for cell in cells:
                yield from paragraphs_in(cell, styles, outermost, is_in_a_text_box)
    yield from _with_its_text_boxes(current, styles)


def _block_elements(parent: Element) -> Iterator[Element]:
    """Yield the children of `parent`, with a content control or other wrapper unwrapped."""
    for element in parent:
        name = name_of(element)
        if name == "AlternateContent":
            if len(element) > 0:  # the first alternative is the one that Word shows
                yield from _block_elements(element[0])
        elif name in ("sdt", "sdtContent", "customXml", "ins", "moveTo", "smartTag"):
            yield from _block_elements(element)
        elif name and not name.endswith("Pr"):
            yield element


def _children_named(parent: Element, name: str) -> list[Element]:
    return [element for element in _block_elements(parent) if name_of(element) == name]


def _add_element(paragraph: Paragraph, element: Element, styles: Styles) -> None:
    """Add a <w:p> to a paragraph, whose kind is that of the last one with any text."""
    if paragraph.elements:
        paragraph.parts.append(Part(PLACEHOLDER, Role.ANCHOR, (), look=JOIN))
    parts = parts_of(element, styles)
    if not paragraph.elements or any(part.shown.strip() for part in parts):
        paragraph.kind = styles.kind_of(element)
    if _is_a_drop_cap(element):
        paragraph.has_a_drop_cap = True
    paragraph.elements.append(element)
    paragraph.parts += parts


def _is_a_drop_cap(element: Element) -> bool:
    return attribute(child(element, "pPr", "framePr"), "dropCap") in ("drop", "margin")


def _runs_into_the_next(element: Element) -> bool:
    """Return whether a reader sees no break between this <w:p> and the next."""
    mark = child(element, "pPr", "rPr")
    is_deleted = any(child(mark, name) is not None for name in DELETIONS)
    # A style separator is hidden too, but ends a heading that runs into its paragraph.
    is_hidden = is_on(child(mark, "vanish")) and child(mark, "specVanish") is None
    return is_deleted or is_hidden or _is_a_drop_cap(element)


def _with_its_text_boxes(paragraph: Paragraph, styles: Styles) -> Iterator[Paragraph]:
    """Yield a paragraph, unless it is empty, and then the paragraphs of its text boxes."""
    if paragraph.elements or paragraph.marks_before:
        yield paragraph
    for part in paragraph.parts:
        if part.element is not None and part.name not in DELETIONS:
            for box in text_boxes(part.element):
                yield from paragraphs_in(box, styles, paragraph.table, is_in_a_text_box=True)


def text_boxes(element: Element) -> Iterator[Element]:
    """Yield an element's outermost text boxes, without Word's copies for older programs."""
    for inner in element:
        if name_of(inner) == "txbxContent":
            yield inner
        elif name_of(inner) != "Fallback":
            yield from text_boxes(inner)
