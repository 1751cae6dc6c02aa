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
        self._counts = Counter[str]()

    def kind_of(self, paragraph: Element) -> Kind:
        styles = self._styles_of(paragraph)
        level = _nearest([paragraph, *styles], "pPr", "outlineLvl")
        if level is not None and attribute(level) != _BODY_LEVEL:
            return Kind.HEADING
        for index, style in enumerate(styles):
            kind = _kind_by_name(style)
            # A style may take a heading's font and yet say that it is body text.
            if kind and not (kind is Kind.HEADING and index and level is not None):
                return kind
        if self._list_of(paragraph):
            return Kind.LIST
        # A whole manuscript may be set in Courier, but code seldom ends as a sentence does.
        if _is_monospaced(styles) and not has_stop("".join(paragraph.itertext("{*}t"))):
            return Kind.CODE
        return Kind.PROSE

    def hides(self, run: Element, paragraph: Element) -> bool:
        own_styles = self._lineage(attribute(child(run, "rPr", "rStyle")))
        return is_on(_nearest([run, *own_styles, *self._styles_of(paragraph)], "rPr", "vanish"))

    def next_label(self, paragraph: Element) -> str:
        """Return the label that Word prints before a list's item, counting from the last call."""
        number = self._list_of(paragraph)
        if not number:
            return ""
        self._counts[number] += 1
        count = self._counts[number]
        letter, roman = slot_label(count - 1), ROMAN[(count - 1) % len(ROMAN)]
        labels = {
            "upperLetter": letter,
            "lowerLetter": letter.lower(),
            "upperRoman": roman.upper(),
            "lowerRoman": roman,
            "bullet": "",
        }
        label = labels.get(self._format_of(number), str(count))
        return f"{label}. " if label else ""

    def _styles_of(self, paragraph: Element) -> list[Element]:
        return list(self._lineage(attribute(child(paragraph, "pPr", "pStyle")) or self._default))

    def _lineage(self, style_id: str | None) -> Iterator[Element]:
        for _ in range(MOST_ANCESTORS):
            if style_id is None or style_id not in self._by_id:
                return
            yield self._by_id[style_id]
            style_id = attribute(child(self._by_id[style_id], "basedOn"))

    def _list_of(self, paragraph: Element) -> str | None:
        holders = [paragraph, *self._styles_of(paragraph)]
        number = attribute(_nearest(holders, "pPr", "numPr", "numId"))
        return None if number == "0" else number

    def _format_of(self, number: str) -> str:
        for part in self._numberings:
            instances = (n for n in part.iterfind("{*}num") if attribute(n, "numId") == number)
            shared_id = attribute(child(next(instances, None), "abstractNumId"))
            for shared in part.iterfind("{*}abstractNum"):
                if attribute(shared, "abstractNumId") == shared_id:
                    return attribute(child(shared, "lvl", "numFmt")) or ""
        return ""


def _nearest(holders: list[Element], *path: str) -> Element | None:
    """Return the setting of the first holder that has it, which overrides the others'."""
    settings = (child(holder, *path) for holder in holders)
    return next((setting for setting in settings if setting is not None), None)


def _kind_by_name(style: Element) -> Kind | None:
    name = attribute(child(style, "name")) or attribute(style, "styleId") or ""
    plain = name.lower().replace(" ", "")
    return next((kind for kind, names in _NAMED.items() if re.fullmatch(names, plain)), None)


def _is_monospaced(styles: list[Element]) -> bool:
    return bool(_MONOSPACED.search(attribute(_nearest(styles, "rPr", "rFonts"), "ascii") or ""))
