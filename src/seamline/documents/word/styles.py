"""What a paragraph's styles and numbering make of it."""

import re
from collections import Counter
from collections.abc import Iterator

from seamline.documents.blocks import Kind
from seamline.documents.word.elements import Element, attribute, child, is_on
from seamline.documents.word.package import Package
from seamline.text.layout import has_stop
from seamline.text.lists import ROMAN
from seamline.text.question import slot_label

# Whole names, without their spaces: Word's own, which are English in a file of any language, and
# those that Pandoc and LibreOffice write.
_NAMED = {
    Kind.HEADING: r"heading\d?|title|subtitle|(?:toc|toa|index)heading",
    Kind.LIST: r"list(?:bullet|number|continue)?\d?|(?:toc|index|contents)\d|tableoffigures",
    Kind.QUOTATION: r"(?:intense|block)?(?:quote|quotations?)|blocktext",
    Kind.CODE: r"(?:source)?code(?:block)?|htmlpreformatted|preformattedtext|macro",
    Kind.FIGURE: r"(?:image|table|figure)?caption",
    Kind.REFERENCE: r"(?:endnote)?bibliography\d?",
}
_MONOSPACED = re.compile(r"courier|consolas|menlo|monaco|\bmono\b|lucida console", re.IGNORECASE)
_BODY_LEVEL = "9"
MOST_ANCESTORS = 20  # of a style, since a damaged file may have a cycle


class Styles:
    def __init__(self, package: Package) -> None:
        styles = [style for part in package.parts("styles") for style in part.iterfind("{*}style")]
        self._by_id = {attribute(style, "styleId"): style for style in styles}
        defaults = (
            attribute(style, "styleId")
            for style in styles
            if attribute(style, "type") == "paragraph" and attribute(style, "default")
        )
        self._default = next(defaults, None)
        self._numberings = package.parts("numbering")
        self._counts = Counter[str]()  # of the items that each list has had so far

    def kind_of(self, paragraph: Element) -> Kind:
        """Return what a paragraph is, by its outline level, its styles, its list or its font."""
        styles = self._styles_of(paragraph)
        level = _nearest([paragraph, *styles], "pPr", "outlineLvl")
        is_declared_body = level is not None and attribute(level) == _BODY_LEVEL
        if level is not None and not is_declared_body:
            return Kind.HEADING
        for index, style in enumerate(styles):
            kind = _kind_by_name(style)
            # A style may take a heading's font and yet say that it is body text.
            is_inherited = index > 0
            if kind is Kind.HEADING and is_inherited and is_declared_body:
                continue
            if kind:
                return kind
        if self._list_of(paragraph):
            return Kind.LIST
        # A whole manuscript may be set in Courier, but code seldom ends as a sentence does.
        if _is_monospaced(styles) and not has_stop("".join(paragraph.itertext("{*}t"))):
            return Kind.CODE
        return Kind.PROSE

    def hides(self, run: Element, paragraph: Element) -> bool:
        """Return whether a run is hidden text, by its own setting or by a style's."""
        run_styles = self._lineage(attribute(child(run, "rPr", "rStyle")))
        holders = [run, *run_styles, *self._styles_of(paragraph)]
        return is_on(_nearest(holders, "rPr", "vanish"))

    def next_label(self, paragraph: Element) -> str:
        """Return the label that Word prints before a list's item, counting from the last call."""
        list_id = self._list_of(paragraph)
        if not list_id:
            return ""
        self._counts[list_id] += 1
        count = self._counts[list_id]
        letter = slot_label(count - 1)
        roman = ROMAN[(count - 1) % len(ROMAN)]
        labels = {
            "upperLetter": letter,
            "lowerLetter": letter.lower(),
            "upperRoman": roman.upper(),
            "lowerRoman": roman,
            "bullet": "",
        }
        label = labels.get(self._format_of(list_id), str(count))
        return f"{label}. " if label else ""

    def _styles_of(self, paragraph: Element) -> list[Element]:
        """Return a paragraph's style, and then those that it is based on."""
        style_id = attribute(child(paragraph, "pPr", "pStyle")) or self._default
        return list(self._lineage(style_id))

    def _lineage(self, style_id: str | None) -> Iterator[Element]:
        """Yield a style, then the one that it is based on, and so on."""
        for _ in range(MOST_ANCESTORS):
            if style_id is None or style_id not in self._by_id:
                return
            yield self._by_id[style_id]
            style_id = attribute(child(self._by_id[style_id], "basedOn"))

    def _list_of(self, paragraph: Element) -> str | None:
        """Return the id of the list that a paragraph is an item of, or None."""
        holders = [paragraph, *self._styles_of(paragraph)]
        list_id = attribute(_nearest(holders, "pPr", "numPr", "numId"))
        return None if list_id == "0" else list_id

    def _format_of(self, list_id: str) -> str:
        """Return how a list's top level is numbered, such as "upperLetter" or "bullet"."""
        for part in self._numberings:
            instance = _child_with_id(part, "num", list_id)
            definition_id = attribute(child(instance, "abstractNumId"))
            definition = _child_with_id(part, "abstractNum", definition_id)
            if definition is not None:
                return attribute(child(definition, "lvl", "numFmt")) or ""
        return ""


def _child_with_id(numbering: Element, name: str, wanted_id: str | None) -> Element | None:
    """Return the <w:num> or <w:abstractNum> whose numId or abstractNumId is the wanted one."""
    for element in numbering.iterfind(f"{{*}}{name}"):
        if attribute(element, f"{name}Id") == wanted_id:
            return element
    return None


def _nearest(holders: list[Element], *path: str) -> Element | None:
    """Return the setting of the first holder that has it, which overrides the others'."""
    for holder in holders:
        setting = child(holder, *path)
        if setting is not None:
            return setting
    return None


def _kind_by_name(style: Element) -> Kind | None:
    name = attribute(child(style, "name")) or attribute(style, "styleId") or ""
    plain = name.lower().replace(" ", "")
    for kind, pattern in _NAMED.items():
        if re.fullmatch(pattern, plain):
            return kind
    return None


def _is_monospaced(styles: list[Element]) -> bool:
    font = attribute(_nearest(styles, "rPr", "rFonts"), "ascii") or ""
    return bool(_MONOSPACED.search(font))
