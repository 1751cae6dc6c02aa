"""A draft in Word. Its prose is the body's paragraphs but headings, lists, captions and code.

In `text` each paragraph of the body is one line.
"""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from seamline.documents.plain import Draft, check_size
from seamline.errors import SeamlineError
from seamline.runtime.choices import Layout
from seamline.text.edits import Edit
from seamline.text.limits import MARKUP_BYTES, UNPACKED_BYTES
from seamline.text.lists import ROMAN
from seamline.text.question import slot_label
from seamline.text.splitting import Span, stripped

Element = Any  # lxml's

_NO_PROSE = re.compile(
    r"heading|title|caption|list|code|preformatted|source|toc|bibliography|quote|quotation", re.I
)
_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): " ", qn("w:cr"): " ", qn("w:noBreakHyphen"): "-"}
_HIDDEN = {
    qn(f"w:{tag}") for tag in ("del", "moveFrom", "drawing", "pict", "pPr", "rPr", "txbxContent")
}
_OPENING = {qn("w:bookmarkStart"), qn("w:commentRangeStart")}
_COMMENT = {qn("w:commentRangeStart"): "begin", qn("w:commentRangeEnd"): "end"}
_RUN, _TEXT = qn("w:r"), qn("w:t")
_NO_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class WordDraft(Draft):
    def __init__(self, content: bytes, layout: Layout) -> None:
        self._content, self._blocks = content, docx.Document(io.BytesIO(content)).paragraphs
        lines = [_text(each) for each in _elements(self._blocks)]
        self._starts = [0, *accumulate(len(line) + 1 for line in lines)]
        super().__init__("\n".join(lines), "running" if layout == "auto" else layout)

    @classmethod
    def read(cls, path: Path, layout: Layout, encoding: str | None) -> "WordDraft":
        try:
            with zipfile.ZipFile(path) as archive:
                sizes = [(each.filename, each.file_size) for each in archive.infolist()]
            markup = sum(size for name, size in sizes if name.endswith((".xml", ".rels")))
            if markup > MARKUP_BYTES or sum(size for _, size in sizes) > UNPACKED_BYTES:
                raise SeamlineError(
                    f"{path} is too large: unpacked, a Word file may have "
                    f"{UNPACKED_BYTES // 10**6} MB, of which {MARKUP_BYTES // 10**6} MB are XML"
                )
            draft = cls(path.read_bytes(), layout)
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            KeyError,
            ValueError,
            SyntaxError,
            AttributeError,
            RuntimeError,
        ) as error:
            raise SeamlineError(
                f"{path} is damaged, has a password, or is no .docx file ({str(error)[:80]})"
            ) from None
        check_size(path, len(draft.text))
        return draft

    def as_printed(self) -> str:
        """With its tables, line breaks and automatic labels, in which an exam may be set."""
        document, lines, counts = docx.Document(io.BytesIO(self._content)), [], Counter[str]()
        for paragraph in document.element.body.xpath(".//w:p[not(ancestor::w:pict)]"):
            label = ""
            for number in paragraph.xpath("w:pPr/w:numPr/w:numId[@w:val!='0']/@w:val"):
                counts[number] += 1
                label = _label(document, number, counts[number])
            lines.append(label + paragraph.text)
        return "\n".join(lines)

    def blocks(self) -> list[Span]:
        lines = zip(
            self._blocks, _elements(self._blocks), self._starts, self._starts[1:], strict=False
        )
        spans = (stripped(self.text, a, b - 1) for p, e, a, b in lines if _is_prose(p, e))
        return [(start, end) for start, end in spans if start < end]

    def can_cut(self, before: Span, after: Span) -> bool:
        return not any(a < cut < b for a, b in self._wholes for cut in (before[1], after[0]))

    def name_of(self, offset: int) -> str:
        return f"the document's paragraph {self.place_of(offset)[0]}"

    def saved(self, edits: Iterable[Edit]) -> bytes:
        document, edits = docx.Document(io.BytesIO(self._content)), list(edits)
        paragraphs = _elements(document.paragraphs)
        for paragraph, start, end in zip(paragraphs, self._starts, self._starts[1:], strict=False):
            if own := [edit for edit in edits if start <= edit.span[0] < end]:
                _rewrite(paragraph, start, own)
        document.save(written := io.BytesIO())
        return written.getvalue()

    @cached_property
    def _wholes(self) -> list[Span]:
        """Links, tracked changes, comments and fields, which move only in one piece."""
        found = []
        for paragraph, at in zip(_elements(self._blocks), self._starts, strict=False):
            opened: list[int] = []
            for child in paragraph:
                start, at = at, at + len(_text(child))
                found += [(start, at)] * (child.tag != _RUN)
                for mark in child.iter(qn("w:fldChar"), *_COMMENT):
                    kind = _COMMENT.get(mark.tag) or mark.get(qn("w:fldCharType"))
                    opened += [start] * (kind == "begin")
                    found += [(opened.pop(), at)] if kind == "end" and opened else []
        return [(start, end) for start, end in found if end - start > 1]


def storable(text: str) -> str:
    """Word cannot hold a control character, so it is written by its number."""
    return _NO_XML.sub(lambda match: ascii(match[0])[1:-1], text)


def _label(document: Any, number: str, count: int) -> str:
    kinds = []
    with suppress(NotImplementedError, ValueError):  # it has no such numbering
        lists = document.part.numbering_part.element
        for shared in lists.xpath(f"w:num[@w:numId={int(number)}]/w:abstractNumId/@w:val"):
            kinds = lists.xpath(
                f"w:abstractNum[@w:abstractNumId={int(shared)}]/w:lvl[1]/w:numFmt/@w:val"
            )
    letter, roman = slot_label(count - 1), ROMAN[(count - 1) % len(ROMAN)]
    labels = {"upperLetter": letter, "lowerLetter": letter.lower(), "bullet": ""}
    labels |= {"lowerRoman": roman, "upperRoman": roman.upper()}
    label = labels.get(kinds[0] if kinds else "", str(count))
    return label and f"{label}. "


def _elements(paragraphs: list[Any]) -> list[Element]:
    return [paragraph.paragraph_format.element for paragraph in paragraphs]


def _is_prose(paragraph: Any, element: Element) -> bool:
    style, elements = paragraph.style, [element]
    while style is not None and len(elements) < 9:
        if _NO_PROSE.search(f"{style.name} {style.style_id}"):
            return False
        style, elements = style.base_style, [*elements, style.element]
    marks = "w:pPr/w:numPr/w:numId[@w:val!='0'] | w:pPr/w:outlineLvl[@w:val<9]"
    return not any(each.xpath(marks) for each in elements)


def _text(element: Element) -> str:
    if element.tag == _TEXT:
        return re.sub("[\r\n]", " ", element.text or "")
    if element.tag in _HIDDEN:
        return ""
    return _CHARACTERS.get(element.tag) or "".join(map(_text, element))


def _rewrite(paragraph: Element, offset: int, edits: list[Edit]) -> None:
    """Cut the runs at the edits' edges, and lay the pieces out again."""
    spans = [span for edit in edits for span in edit if not isinstance(span, str)]
    pieces = _pieces(paragraph, offset, {edge for span in spans for edge in span})

    def within(start: float, end: float) -> list[Element]:
        return [piece for place, piece in pieces if start < place < end]

    laid, at = [], -1
    for (start, end), by in sorted(edits, key=lambda edit: edit.span):
        laid += within(at, start)
        if isinstance(by, str):
            laid += [piece for piece in within(start, end) if not _text(piece)]
            laid += [_new_run(paragraph, by)] if by else []
        else:
            laid += within(*by)
        at = end
    laid += within(at, float("inf"))
    paragraph[:] = [*paragraph.findall(qn("w:pPr")), *laid]


def _pieces(paragraph: Element, at: int, cuts: set[int]) -> list[tuple[float, Element]]:
    """Each with a place in it. One with no text goes with what precedes it, unless it opens."""
    found, first = [], at
    for child in (each for each in paragraph if each.tag != qn("w:pPr")):
        for piece in _cut_run(child, at, cuts) if child.tag == _RUN else [child]:
            size, field = len(_text(piece)), piece.find(qn("w:fldChar"))
            opens = piece.tag in _OPENING or piece.find(qn("w:instrText")) is not None
            opens |= field is not None and field.get(qn("w:fldCharType")) != "end"
            found.append((at + (0.5 if size or opens or at == first else -0.5), piece))
            at += size
    return found


def _cut_run(run: Element, at: int, cuts: set[int]) -> list[Element]:
    pieces = []
    for child in (each for each in run if each.tag != qn("w:rPr")):
        text = _text(child)
        edges = [0, *sorted(cut - at for cut in cuts if at < cut < at + len(text)), len(text)]
        for start, end in zip(edges, edges[1:], strict=False):  # noqa: RUF007
            pieces.append(piece := OxmlElement("w:r"))
            piece.extend(map(deepcopy, [*run.findall(qn("w:rPr")), child]))
            if child.tag == _TEXT:
                piece[-1].text = text[start:end]
                piece[-1].set(qn("xml:space"), "preserve")
        at += len(text)
    return pieces


def _new_run(paragraph: Element, text: str) -> Element:
    """In the formatting that most of the paragraph has."""
    looks: dict[str, list[Element]] = {}
    for each in paragraph.findall(_RUN):
        looks.setdefault("" if each.rPr is None else each.rPr.xml, []).append(each)
    usual = max(looks.values(), key=lambda runs: sum(len(_text(r)) for r in runs), default=[])
    run: Element = OxmlElement("w:r")
    run.extend(deepcopy(look) for each in usual[:1] for look in each.findall(qn("w:rPr")))
    run.add_t(storable(re.sub(r"\s", " ", text)))
    return run
