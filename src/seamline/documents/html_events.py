"""A web page as a flat list of tags and texts, each with its place in the source."""

from collections import Counter
from collections.abc import Container
from html.parser import HTMLParser
from itertools import accumulate
from typing import Literal, NamedTuple

EventType = Literal["open", "close", "text", "other"]
Attributes = dict[str, str | None]

_VOID = frozenset("area base br col embed hr img input link meta source track wbr".split())  # noqa: SIM905


class Event(NamedTuple):
    start: int
    type: EventType
    tag: str = ""
    attributes: Attributes | None = None

    def opens(self, *tags: str) -> bool:
        """Return whether it is the opening tag of one of these elements."""
        return self.type == "open" and self.tag in tags


def events_of(source: str) -> list[Event]:
    parser = _EventParser(source)
    parser.feed(source)
    parser.close()
    return parser.events


def closing_events(events: list[Event], block_tags: Container[str]) -> dict[int, int]:
    """Return the index of each element's last event, by the index of its opening tag.

    An element that is never closed ends with the one around it, and a <p> at the next block.
    """
    closing: dict[int, int] = {}
    stack: list[int] = []
    open_counts = Counter[str]()
    for index, event in enumerate(events):
        if event.type == "close" and open_counts[event.tag]:
            while events[stack[-1]].tag != event.tag:
                unclosed = stack.pop()
                open_counts[events[unclosed].tag] -= 1
                closing[unclosed] = index - 1
            closing[stack.pop()] = index
            open_counts[event.tag] -= 1
        elif event.type == "open" and event.tag not in _VOID:
            if stack and events[stack[-1]].tag == "p" and event.tag in block_tags:
                closing[stack.pop()] = index - 1
                open_counts["p"] -= 1
            stack.append(index)
            open_counts[event.tag] += 1
    for unclosed in stack:
        closing[unclosed] = len(events) - 1
    return closing


class _EventParser(HTMLParser):
    """Python's parser, since it tells where in the source each tag and text lies."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self._line_starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
        self.events: list[Event] = []

    def _record(self, type: EventType, tag: str = "", attributes: Attributes | None = None) -> None:
        line, column = self.getpos()
        self.events.append(Event(self._line_starts[line - 1] + column, type, tag, attributes))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._record("open", tag, dict(attrs))

    def handle_endtag(self, tag: str) -> None:
        self._record("close", tag)

    def handle_data(self, data: str) -> None:
        self._record("text")

    def handle_comment(self, data: str) -> None:
        self._record("other")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Read `<![...]>` as a browser does. The parser's own way fails on most of them."""
        return self.parse_bogus_comment(i, report)
