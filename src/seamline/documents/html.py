"""A web page, for reading only."""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape
from html.parser import HTMLParser
from itertools import accumulate
from typing import NamedTuple

from seamline.documents.blocks import STAND_IN, Block, Kind, Piece, Role, running_text
from seamline.documents.displays import holds_a_stop, join_through_displays
from seamline.documents.document import Document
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
_WORDS = {"code", "kbd", "samp", "tt", "math"}
_BREAKING = frozenset(
    """address article aside body center dd details dialog div dt fieldset form header hgroup hr
    html li main p section td th tr""".split()  # noqa: SIM905
)
_VOID = frozenset("area base br col embed hr img input link meta source track wbr".split())  # noqa: SIM905
_ENTITY_OR_FORMULA = re.compile(
    r"&#?\w{1,32};?|\\[(\[].{1,2000}?\\[)\]]|\$\$[^$]{1,2000}\$\$", re.S
)
_NOTE_CLASS = re.compile(r"\b(?:reference|footnote-?ref(?:erence)?|noteref|headerlink)\b", re.I)
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)


class _Event(NamedTuple):
    start: int
    what: str  # "open", "close", "text" or "other"
    tag: str = ""
    attributes: dict[str, str | None] | None = None


class _Events(HTMLParser):
    """Python's parser, since it tells where in the source each tag and text lies."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self._line_starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
        self.events: list[_Event] = []
        self.feed(source)
        self.close()

    def _note(
        self, what: str, tag: str = "", attributes: dict[str, str | None] | None = None
    ) -> None:
        line, column = self.getpos()
        self.events.append(_Event(self._line_starts[line - 1] + column, what, tag, attributes))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note("open", tag, dict(attrs))

    def handle_endtag(self, tag: str) -> None:
        self._note("close", tag)

    def handle_data(self, data: str) -> None:
        self._note("text")

    def handle_comment(self, data: str) -> None:
        self._note("other")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Read `<![...]>` as a browser does. The parser's own way fails on most of them."""
        return self.parse_bogus_comment(i, report)


class HtmlDocument(Document):
    def parse(self) -> list[Block]:
        return join_through_displays(_Builder(self.source).blocks())


class _Builder:
    def __init__(self, source: str) -> None:
        self._source = source
        self._events = _Events(source).events
        self._ends = [*(event.start for event in self._events[1:]), len(source)]
        self._closing = _closing_events(self._events)
        self._blocks: list[Block] = []
        self._pieces: list[Piece] = []

    def blocks(self) -> list[Block]:
        index = 0
        while index < len(self._events):
            index = self._take(index) + 1
        self._end_paragraph()
        return self._blocks

    def _take(self, index: int) -> int:
        """Read one event, or a whole element, and return the index of the last event read."""
        event, last = self._events[index], self._closing.get(index, index)
        if event.what == "text":
            self._pieces += self._text(index)
        elif event.what == "open" and (_is_unseen(event) or self._is_a_note_mark(event)):
            self._pieces.append(Piece(event.start, self._ends[last], Role.LAYOUT))
            return last
        elif event.what == "open" and event.tag in _KINDS and not self._is_a_frame(index):
            self._end_paragraph()
            self._add_whole(_KINDS[event.tag], index, last)
            return last
        elif event.what == "open" and (event.tag in _WORDS or _is_maths(event)):
            shown = " ".join(self._whole(index, last).shown().split())
            read = STAND_IN if event.tag == "math" or _is_maths(event) else shown
            self._pieces.append(Piece(event.start, self._ends[last], Role.WORD, read, read))
            return last
        elif event.tag in _BREAKING or event.tag in _KINDS or self._is_a_second_break(index):
            self._end_paragraph()
        elif event.tag == "br" and event.what == "open":
            self._pieces.append(Piece.character(event.start, self._ends[index], "\n"))
        return index

    def _is_a_note_mark(self, event: _Event) -> bool:
        return event.tag == "sup" and any(has_stop(piece.read) for piece in self._pieces[-1:])

    def _is_a_frame(self, index: int) -> bool:
        """Return whether it is a table of one cell, which only frames its text."""
        if self._events[index].tag != "table":
            return False
        cells = 0
        for inner in range(index, self._closing[index]):
            event = self._events[inner]
            cells += event.what == "open" and event.tag in ("td", "th")
            if cells > 1:
                return False
        return True

    def _is_a_second_break(self, index: int) -> bool:
        if self._events[index][1:3] != ("open", "br"):
            return False
        for piece in reversed(self._pieces):
            if piece.shown.strip():
                return False
            if self._source[piece.start : piece.start + 3].lower() == "<br":
                return True
        return False

    def _text(self, index: int) -> Iterator[Piece]:
        position, end = self._events[index].start, self._ends[index]
        if self._source.startswith("\ufeff", position):
            position += 1
        for special in _ENTITY_OR_FORMULA.finditer(self._source, position, end):
            yield from running_text(self._source, position, special.start())
            if special[0].startswith("&"):
                yield Piece.character(*special.span(), unescape(special[0]))
            else:  # as MathJax takes it
                is_last = holds_a_stop(special[0][:-2])
                yield Piece.formula(*special.span(), STAND_IN + ("." if is_last else ""), is_last)
            position = special.end()
        yield from running_text(self._source, position, end)

    def _whole(self, index: int, last: int) -> Block:
        pieces: list[Piece] = []
        inner = index + 1
        while inner <= last:
            event = self._events[inner]
            if event.what == "text":
                pieces += self._text(inner)
            elif event.what == "open" and _is_unseen(event):
                inner = self._closing.get(inner, inner)
            elif event.what == "open" and (event.tag in _BREAKING or event.tag == "br"):
                pieces.append(Piece.character(event.start, self._ends[inner], "\n"))
            inner += 1
        return Block(Kind.PROSE, (self._events[index].start, self._ends[last]), pieces)

    def _add_whole(self, kind: Kind, index: int, last: int) -> None:
        block = self._whole(index, last)
        block.kind = kind
        if kind is Kind.FIGURE or block.shown().strip():
            self._blocks.append(block)

    def _end_paragraph(self) -> None:
        for block in Block.of_visible(self._pieces):
            set_off_title(block)
            self._blocks.append(block)
        self._pieces = []


def _closing_events(events: list[_Event]) -> dict[int, int]:
    """Return the index of the last event inside each element, by that of its opening tag.

    An element that is never closed ends with the one around it.
    """
    closing: dict[int, int] = {}
    stack: list[int] = []
    opened = Counter[str]()

    def close_down_to(tag: str, last: int, is_tagged: bool) -> None:
        while opened[tag]:
            index = stack.pop()
            opened[events[index].tag] -= 1
            is_the_one = events[index].tag == tag
            closing[index] = last if is_the_one and is_tagged else last - 1
            if is_the_one:
                return

    for index, event in enumerate(events):
        if event.what == "close":
            close_down_to(event.tag, index, is_tagged=True)
        elif event.what == "open" and event.tag not in _VOID:
            if stack and events[stack[-1]].tag == "p" and event.tag in {*_BREAKING, *_KINDS}:
                close_down_to("p", index, is_tagged=False)
            stack.append(index)
            opened[event.tag] += 1
    return closing | dict.fromkeys(stack, len(events) - 1)


def _is_unseen(event: _Event) -> bool:
    """Return whether its text is hidden, or is only a footnote's mark."""
    attributes = event.attributes or {}
    if event.tag in _UNSEEN or _NOT_DISPLAYED.search(attributes.get("style") or ""):
        return event.tag not in ("html", "body")  # which a script is going to show
    names = f"{attributes.get('class')} {attributes.get('role')}"
    is_a_link = event.tag == "a" and "reference" in names.split() and "footnote" not in names
    is_a_mark = event.tag in ("sup", "a") and bool(_NOTE_CLASS.search(names)) and not is_a_link
    return "hidden" in attributes or is_a_mark


def _is_maths(event: _Event) -> bool:
    classes = ((event.attributes or {}).get("class") or "").split()
    return event.tag == "span" and not {"math", "katex", "mwe-math-element"}.isdisjoint(classes)
