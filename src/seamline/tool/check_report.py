"""Findings for people: a linter's lines, and a page that shows each in its document."""

from collections.abc import Iterator, Sequence
from typing import Any

from seamline.documents.blocks import Block
from seamline.documents.document import Document
from seamline.errors import shortened
from seamline.inference.checker import moved
from seamline.inputs.passages import Passage, ReadFile, Shelf
from seamline.text.splitting import Span, unwrapped
from seamline.tool.coverage import coverage_of, folder_lines, why_left
from seamline.tool.pages import render
from seamline.tool.results import Checked, Finding, Place


def finding_lines(file: ReadFile, passage: Passage, result: Checked) -> Iterator[str]:
    """In Word, the line is the paragraph's number."""
    for finding in result.findings:
        line, column = passage.document.place_of(passage.spans[finding.sentence][0])
        if passage.line is not None:
            line, column = passage.line, 1
        said = f'"{result.sentences[finding.sentence]}" {_advice(file, passage, finding)}'
        yield f"{file.name}:{line}:{column}: {finding.kind}: {said} ({finding.probability:.0%})"


def report_page(shelf: Shelf, results: Sequence[Checked], summary: str) -> str:
    """`results` has one for each of the shelf's passages."""
    checked = {
        block: (passage, result)
        for passage, result in zip(shelf.passages, results, strict=True)
        for block in passage.paragraphs
    }
    files = [
        {
            "name": file.name,
            "coverage": str(coverage_of(file)),
            "blocks": [
                _block(file, document, block, checked.get(block))
                for document in file.documents
                for block in document.blocks
            ],
        }
        for file in shelf.files
    ]
    remarks = [*folder_lines(shelf), *shelf.errors]
    return render("check.html.j2", files=files, remarks=remarks, summary=summary)


def _block(
    file: ReadFile, document: Document, block: Block, checked: tuple[Passage, Checked] | None
) -> dict[str, Any]:
    if reason := why_left(document, block):
        return {"left": reason, "text": block.shown().strip()}
    assert checked
    passage, result = checked
    spans = document.sentences(block)
    shown = {passage.index_of(span): _shown(document, span) for span in spans}
    findings = [finding for finding in result.findings if finding.sentence in shown]
    named = {finding.sentence for finding in findings}
    return {
        "sentences": [(text, index in named) for index, text in shown.items()],
        "findings": [
            {
                "kind": finding.kind,
                "advice": _advice(file, passage, finding),
                "probability": f"{finding.probability:.0%}",
                "place": _name_of(passage, passage.spans[finding.sentence][0]),
                "after": [
                    (shown[index], index == finding.sentence)
                    for index in _mended(list(shown), finding)
                ],
            }
            for finding in findings
        ],
    }


def _shown(document: Document, span: Span) -> str:
    return unwrapped(document.shown(span)).strip()


def _name_of(passage: Passage, offset: int) -> str:
    return passage.document.name_of(offset) if passage.line is None else f"line {passage.line}"


def _mended(indices: list[int], finding: Finding) -> list[int]:
    if finding.to is None:
        return [index for index in indices if index != finding.sentence]
    return moved(indices, finding.sentence, finding.to - indices[0])


def _advice(file: ReadFile, passage: Passage, finding: Finding) -> str:
    if finding.to is not None:
        side = "after" if finding.to > finding.sentence else "before"
        return f"reads better {_beside(passage, side, passage.spans[finding.to])}"
    if finding.belongs is None:
        return "may not belong in this paragraph"
    return f"may belong in another paragraph, {_home(file, passage, finding, finding.belongs)}"


def _home(file: ReadFile, passage: Passage, finding: Finding, place: Place) -> str:
    same_document = (other for other in file.passages if other.document is passage.document)
    home = next(other for other in same_document if other.id == place.id)
    stray = passage.spans[finding.sentence]
    spans = [span for span in home.spans if span != stray]
    side, neighbour = ("after", spans[place.to - 1]) if place.to else ("before", spans[0])
    return f"{_beside(home, side, neighbour)} ({_name_of(home, neighbour[0])})"


def _beside(passage: Passage, side: str, neighbour: Span) -> str:
    return f'{side} "{shortened(_shown(passage.document, neighbour))}"'
