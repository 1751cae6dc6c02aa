"""A web page, for reading only."""

import re
from collections.abc import Iterator
from html import unescape

from seamline.documents.blocks import STAND_IN, Block, Kind, Piece, Role, running_text
from seamline.documents.displays import holds_a_stop, join_through_displays
from seamline.documents.document import Document
from seamline.documents.html_events import Event, closing_events, events_of
from seamline.documents.labels import set_off_title
from seamline.text.layout import has_stop

# All that lies in one of these is one block of that kind.
_KINDS = {
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6", "summary", "legend"], Kind.HEADING),
    **dict.fromkeys(["ul", "ol", "dl", "menu"], Kind.LIST),
    **dict.fromkeys(["figure", "figcaption"], Kind.FIGURE),
    **dict.fromkeys(["nav", "footer", "select", "textarea", "noscript"], Kind.MARKUP),
    "blockquote": Kind.QUOTATION,
    "table": Kind.TABLE,
    "pre": Kind.CODE,
}
_UNSEEN = {"script", "style", "template", "title", "svg", "iframe", "rt", "del"}
# Each of these is one word of its sentence.
_WORDS = {"code", "kbd", "samp", "tt", "math"}
# These end the paragraph before them, and their own.
_BREAKING = frozenset(
    """address article aside body center dd details dialog div dt fieldset form header hgroup hr
    html li main p section td th tr""".split()  # noqa: SIM905
)
_BLOCK_TAGS = _BREAKING.union(_KINDS)
# &amp;, or an equation as MathJax takes it: \(x\), \[x\] or $$x$$.
_ENTITY_OR_FORMULA = re.compile(
    r"&#?\w{1,32};?|\\[(\[].{1,2000}?\\[)\]]|\$\$[^$]{1,2000}\$\$", re.S
)
_NOTE_CLASS = re.compile(r"\b(?:reference|footnote-?ref(?:erence)?|noteref|headerlink)\b", re.I)
_MATHS_CLASSES = {"math", "katex", "mwe-math-element"}
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)


class HtmlDocument(Document):
    def parse(self) -> list[Block]:
        return join_through_displays(_Builder(self.source).blocks())


class _Builder:
    """A walk through a page's events, which gathers their pieces into blocks."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._events = events_of(source)
        self._ends = [*(event.start for event in self._events[1:]), len(source)]
        self._closing = closing_events(self._events, _BLOCK_TAGS)
        self._blocks: list[Block] = []
        self._pieces: list[Piece] = []  # of the paragraph so far

    def blocks(self) -> list[Block]:
        index = 0
        while index < len(self._events):
            event = self._events[index]
            if event.type == "text":
                self._pieces += self._text(index)
            elif event.type == "open":
                index = self._take_element(index)
            elif event.tag in _BLOCK_TAGS:
                self._end_paragraph()
            index += 1
        self._end_paragraph()
        return self._blocks

    def _take_element(self, index: int) -> int:
        """Read an opening tag, or its whole element, and return the last index that was read."""
        event = self._events[index]
        last = self._closing.get(index, index)
        if _is_unseen(event) or self._is_a_note_mark(event):
            self._pieces.append(Piece(event.start, self._ends[last], Role.LAYOUT))
            return last
        if event.tag in _KINDS and not self._is_a_frame(index):
            self._end_paragraph()
            self._add_block(_KINDS[event.tag], index, last)
            return last
        if event.tag in _WORDS or _is_maths(event):
            self._pieces.append(self._as_one_word(index, last))
            return last
        if event.tag in _BLOCK_TAGS or (event.tag == "br" and self._follows_a_break()):
            self._end_paragraph()
        elif event.tag == "br":
            self._pieces.append(Piece.character(event.start, self._ends[index], "\n"))
        return index

    def _is_a_note_mark(self, event: Event) -> bool:
        """Return whether it raises text right after a stop, as a footnote's mark does."""
        if event.tag != "sup" or not self._pieces:
            return False
        return has_stop(self._pieces[-1].read)

    def _is_a_frame(self, index: int) -> bool:
        """Return whether an element is a table of one cell, which only frames its text."""
        if self._events[index].tag != "table":
            return False
        cells = 0
        for inner in range(index, self._closing[index]):
            if self._events[inner].opens("td", "th"):
                cells += 1
            if cells > 1:
                return False
        return True

    def _follows_a_break(self) -> bool:
        """Return whether the paragraph so far shows nothing after its last <br>."""
        for piece in reversed(self._pieces):
            if piece.shown.strip():
                return False
            if self._source[piece.start : piece.start + 3].lower() == "<br":
                return True
        return False

    def _text(self, index: int) -> Iterator[Piece]:
        """Yield the pieces of a text event, with its entities and equations apart."""
        position, end = self._events[index].start, self._ends[index]
        if self._source.startswith("\ufeff", position):
            position += 1
        for special in _ENTITY_OR_FORMULA.finditer(self._source, position, end):
            yield from running_text(self._source, position, special.start())
            if special[0].startswith("&"):
                yield Piece.character(*special.span(), unescape(special[0]))
            else:
                ends_the_sentence = holds_a_stop(special[0][:-2])
                shown = f"{STAND_IN}." if ends_the_sentence else STAND_IN
                yield Piece.formula(*special.span(), shown, ends_the_sentence)
            position = special.end()
        yield from running_text(self._source, position, end)

    def _as_one_word(self, index: int, last: int) -> Piece:
        """Return an element that holds code or an equation as a word of its sentence."""
        event = self._events[index]
        if event.tag == "math" or _is_maths(event):
            word = STAND_IN
        else:
            word = " ".join(self._as_one_block(Kind.CODE, index, last).shown().split())
        return Piece(event.start, self._ends[last], Role.WORD, word, word)

    def _as_one_block(self, kind: Kind, index: int, last: int) -> Block:
        """Return all the visible text of an element as a block, with a line for each inner one."""
        pieces: list[Piece] = []
        inner = index + 1
        while inner <= last:
            event = self._events[inner]
            if event.type == "text":
                pieces += self._text(inner)
            elif event.type == "open" and _is_unseen(event):
                inner = self._closing.get(inner, inner)
            elif event.opens("br", *_BREAKING):
                pieces.append(Piece.character(event.start, self._ends[inner], "\n"))
            inner += 1
        return Block(kind, (self._events[index].start, self._ends[last]), pieces)

    def _add_block(self, kind: Kind, index: int, last: int) -> None:
        block = self._as_one_block(kind, index, last)
        if kind is Kind.FIGURE or block.shown().strip():
            self._blocks.append(block)

    def _end_paragraph(self) -> None:
        for block in Block.of_visible(self._pieces):
            set_off_title(block)
            self._blocks.append(block)
        self._pieces = []


def _is_unseen(event: Event) -> bool:
    """Return whether an element's text is hidden, or is only a footnote's mark."""
    attributes = event.attributes or {}
    if event.tag in _UNSEEN or _NOT_DISPLAYED.search(attributes.get("style") or ""):
        return event.tag not in ("html", "body")  # which a script is going to show
    if "hidden" in attributes:
        return True
    names = f"{attributes.get('class')} {attributes.get('role')}"
    # Sphinx gives the class "reference" to ordinary links.
    if event.tag == "a" and "reference" in names.split() and "footnote" not in names:
        return False
    return event.tag in ("sup", "a") and bool(_NOTE_CLASS.search(names))


def _is_maths(event: Event) -> bool:
    attributes = event.attributes or {}
    classes = (attributes.get("class") or "").split()
    return event.tag == "span" and not _MATHS_CLASSES.isdisjoint(classes)
