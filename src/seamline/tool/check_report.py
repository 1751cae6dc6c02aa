"""The page that lists the findings, and shows each in its document."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from seamline.documents.blocks import Block, Kind
from seamline.inputs.passages import FileSet, ReadFile
from seamline.text.splitting import Span
from seamline.tool.coverage import coverage_of, folder_lines
from seamline.tool.drafts import Draft, paragraph_around, unlabelled_sentences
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


def report_page(file_set: FileSet, results: Sequence[Checked], summary: str) -> str:
    """Return the report as HTML. `results` has one result for each of the set's passages."""
    findings = located_in(file_set, results)
    numbered = [_Numbered(number, finding) for number, finding in enumerate(findings, 1)]
    marks = _marks_by_block(numbered)
    files = [
        {"name": file.name, "coverage": str(coverage_of(file)), "blocks": _blocks(file, marks)}
        for file in file_set.files
    ]
    remarks = [*folder_lines(file_set), *file_set.errors]
    return render("check.html.j2", findings=numbered, files=files, remarks=remarks, summary=summary)


def _marks_by_block(numbered: list[_Numbered]) -> dict[Block, _Marks]:
    """Return each block's findings, and the strays that may belong in it."""
    marks: dict[Block, _Marks] = defaultdict(_Marks)
    for entry in numbered:
        finding = entry.finding
        marks[finding.block].findings.append(entry)
        if finding.finding.belongs and finding.destination:
            home = paragraph_around(finding.document, finding.destination.neighbour[0])
            marks[home].arrivals.append(entry)
    return marks


def _blocks(file: ReadFile, marks: dict[Block, _Marks]) -> list[dict[str, Any]]:
    """Return what the template needs to show each of the file's blocks."""
    blocks: list[dict[str, Any]] = []
    for draft in map(Draft, file.documents):
        for block in draft.document.blocks:
            reason = draft.why_left(block)
            text = block.shown().strip()
            if block in draft.indices:
                blocks.append(_paragraph(draft, block, marks[block]) | {"left": reason})
            elif reason != Kind.LIST.value:
                blocks.append({"kind": block.kind.name, "left": reason, "text": text})
            elif blocks and blocks[-1]["kind"] == "LIST" and not draft.document.has_lines:
                blocks[-1]["entries"] += _list_items(text)  # in Word, each item is a block
            else:
                mark = _ITEM_MARK.match(text)
                first_number = mark[1] if mark else None
                blocks.append({"kind": "LIST", "entries": _list_items(text), "start": first_number})
    return blocks


def _paragraph(draft: Draft, block: Block, marks: _Marks) -> dict[str, Any]:
    """Return a paragraph's runs as it was written, and for each finding the runs once mended."""
    spans = unlabelled_sentences(draft.document, block)
    label = block.shown((block.span[0], spans[0][0])).strip()
    opening = [_Run(label)] if label else []
    findings = []
    for entry in marks.findings:
        mended = [*opening, *_mended_runs(draft, entry)]
        findings.append((entry.number, entry.finding, mended))
    runs = [*opening, *_written_runs(draft, spans, marks)]
    return {"kind": "PARAGRAPH", "runs": runs, "findings": findings}


def _written_runs(draft: Draft, spans: list[Span], marks: _Marks) -> Iterator[_Run]:
    """Yield a run for each sentence, and one for each place to which a stray may go."""
    finding_numbers = {finding.span: number for number, finding in marks.findings}
    for span in spans:
        yield from _home_runs(marks, "before", span)
        text = shown(draft.document, span)
        if span in finding_numbers:
            yield _Run(text, "named", finding_numbers[span])
        else:
            yield _Run(text)
        yield from _home_runs(marks, "after", span)


def _home_runs(marks: _Marks, side: str, neighbour: Span) -> Iterator[_Run]:
    """Yield a run for each stray that may go on this side of the sentence `neighbour`."""
    for number, finding in marks.arrivals:
        destination = finding.destination
        if destination and destination.side == side and destination.neighbour == neighbour:
            yield _Run("", "home", number)


def _mended_runs(draft: Draft, entry: _Numbered) -> Iterator[_Run]:
    """Yield the paragraph that the sentence goes to, or else the one it leaves, after the mend."""
    finding = entry.finding
    destination = finding.destination
    side = destination.side if destination else None
    neighbour = destination.neighbour if destination else finding.span
    arrived = _Run(finding.sentence, "arrived", entry.number)
    block = paragraph_around(draft.document, neighbour[0])
    for span in unlabelled_sentences(draft.document, block):
        if span == neighbour and side == "before":
            yield arrived
        if span != finding.span:
            yield _Run(shown(draft.document, span))
        if span == neighbour and side == "after":
            yield arrived


def _list_items(text: str) -> list[str]:
    """Return a list's items. If they have marks, a line without one continues the item before."""
    lines = [line for line in _ENVIRONMENT.sub("", text).splitlines() if line.strip()]
    has_marks = any(map(_ITEM_MARK.match, lines))
    items: list[str] = []
    for line in lines:
        mark = _ITEM_MARK.match(line)
        if mark:
            items.append(line[mark.end() :].strip())
        elif items and has_marks:
            items[-1] += f" {line.strip()}"
        else:
            items.append(line.strip())
    return items
