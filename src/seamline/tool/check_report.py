"""The page that lists the findings, and shows each in its document."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from seamline.documents.blocks import Block, Kind
from seamline.inputs.passages import ReadFile, Shelf
from seamline.text.splitting import Span
from seamline.tool.coverage import coverage_of, folder_lines
from seamline.tool.drafts import Draft, unlabelled_sentences
from seamline.tool.findings import Located, located_in, shown
from seamline.tool.pages import render
from seamline.tool.results import Checked

_ITEM_MARK = re.compile(r"\s*(?:[-*+•]\s|(\d{1,3})[.)]\s|\\item\b)")
_ENVIRONMENT = re.compile(r"\\(?:begin|end)\{\w+\*?\}")


class _Numbered(NamedTuple):
    number: int  # through the whole report
    finding: Located


class _Run(NamedTuple):
    """A stretch of a paragraph on the page."""

    text: str
    role: str = "plain"  # or "named", "arrived", or "home" for the place to which a stray may go
    number: int = 0


@dataclass
class _Marks:
    """What the page marks in one block."""

    findings: list[_Numbered] = field(default_factory=list)
    arrivals: list[_Numbered] = field(default_factory=list)  # strays from other paragraphs


def report_page(shelf: Shelf, results: Sequence[Checked], summary: str) -> str:
    """`results` has one for each of the shelf's passages."""
    numbered = [_Numbered(*pair) for pair in enumerate(located_in(shelf, results), 1)]
    marks: dict[Block, _Marks] = defaultdict(_Marks)
    for entry in numbered:
        finding, document = entry.finding, entry.finding.document
        marks[finding.block].findings.append(entry)
        if finding.finding.belongs and finding.destination:
            home = document.prose[document.paragraph_at(finding.destination.neighbour[0])]
            marks[home].arrivals.append(entry)
    files = [
        {"name": file.name, "coverage": str(coverage_of(file)), "blocks": _blocks(file, marks)}
        for file in shelf.files
    ]
    remarks = [*folder_lines(shelf), *shelf.errors]
    return render("check.html.j2", findings=numbered, files=files, remarks=remarks, summary=summary)


def _blocks(file: ReadFile, marks: dict[Block, _Marks]) -> list[dict[str, Any]]:
    blocks: list[dict[str, Any]] = []
    for draft in map(Draft, file.documents):
        for block in draft.document.blocks:
            reason, text = draft.why_left(block), block.shown().strip()
            if block in draft.indices:
                blocks.append(_paragraph(draft, block, marks[block]) | {"left": reason})
            elif reason != Kind.LIST.value:
                blocks.append({"kind": block.kind.name, "left": reason, "text": text})
            elif blocks and blocks[-1]["kind"] == "LIST" and not draft.document.has_lines:
                blocks[-1]["entries"] += _items(text)  # in Word, each item is a block
            else:
                mark = _ITEM_MARK.match(text)
                start = mark[1] if mark else None
                blocks.append({"kind": "LIST", "entries": _items(text), "start": start})
    return blocks


def _paragraph(draft: Draft, block: Block, marks: _Marks) -> dict[str, Any]:
    spans = unlabelled_sentences(draft.document, block)
    label = block.shown((block.span[0], spans[0][0])).strip()
    opening = [_Run(label)] if label else []
    return {
        "kind": "PARAGRAPH",
        "runs": [*opening, *_as_written(draft, spans, marks)],
        "findings": [(*entry, [*opening, *_mended(draft, entry)]) for entry in marks.findings],
    }


def _as_written(draft: Draft, spans: list[Span], marks: _Marks) -> Iterator[_Run]:
    named = {finding.span: number for number, finding in marks.findings}
    for span in spans:
        yield from _arrivals(marks, "before", span)
        text = shown(draft.document, span)
        yield _Run(text, "named", named[span]) if span in named else _Run(text)
        yield from _arrivals(marks, "after", span)


def _arrivals(marks: _Marks, side: str, neighbour: Span) -> Iterator[_Run]:
    for number, finding in marks.arrivals:
        if finding.destination and finding.destination[1:] == (side, neighbour):
            yield _Run("", "home", number)


def _mended(draft: Draft, entry: _Numbered) -> Iterator[_Run]:
    """Yield the paragraph to which the sentence goes, or else its own without it."""
    finding, document = entry.finding, draft.document
    side, neighbour = finding.destination[1:] if finding.destination else (None, finding.span)
    arrived = _Run(finding.sentence, "arrived", entry.number)
    block = document.prose[document.paragraph_at(neighbour[0])]
    for span in unlabelled_sentences(document, block):
        if (side, neighbour) == ("before", span):
            yield arrived
        if span != finding.span:
            yield _Run(shown(document, span))
        if (side, neighbour) == ("after", span):
            yield arrived


def _items(text: str) -> list[str]:
    """Where marks open the items, a line without one goes on from the line before."""
    lines = [line for line in _ENVIRONMENT.sub("", text).splitlines() if line.strip()]
    has_marks = any(map(_ITEM_MARK.match, lines))
    items: list[str] = []
    for line in lines:
        mark = _ITEM_MARK.match(line)
        if items and has_marks and not mark:
            items[-1] += f" {line.strip()}"
        else:
            items.append(line[mark.end() if mark else 0 :].strip())
    return items
