"""The page's job "Check a draft". The browser holds the findings, and sends back those chosen."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from pydantic import BaseModel, NonNegativeInt

from seamline.documents.blocks import Block
from seamline.errors import SeamlineError
from seamline.inputs.passages import FileSet, ReadFile
from seamline.page.events import Event, progress
from seamline.page.preparation import Preparation
from seamline.page.uploads import Upload, read_upload
from seamline.page.wording import for_the_page
from seamline.tool import checking, drafts, mending
from seamline.tool.check_report import report_page
from seamline.tool.coverage import coverage_of, summary_of
from seamline.tool.findings import Located, located, shown
from seamline.tool.results import Checked, Finding


class Draft(BaseModel):
    upload: Upload


class Record(BaseModel):
    passage: NonNegativeInt  # its index in the file
    finding: Finding


class Chosen(Draft):
    findings: list[Record]


def check(asked: Draft, preparation: Preparation) -> Iterator[Event]:
    """Yield the draft's blocks, and then each finding and the progress as they come."""
    file, notes = read_upload(asked.upload)
    coverage = coverage_of(file)
    if not coverage.paragraphs:
        raise SeamlineError(f"{summary_of(0, 0)}; Seamline {coverage}")
    unwritable = mending.why_unwritable(file)
    yield {
        "type": "read",
        "notes": notes,
        "coverage": f"Seamline {coverage}.",
        "format": file.format,
        "unwritable": unwritable and for_the_page(unwritable),
        "blocks": list(_blocks(file)),
    }

    yield from preparation.wait()
    yield progress("Reading the draft", 0)
    results = checking.check(file.passages, None, preparation.device, None)
    for index, (passage, result) in enumerate(zip(file.passages, results, strict=True)):
        for finding in located(file, passage, result):
            yield finding_event(index, finding)
        yield progress("Reading the draft", (index + 1) / len(file.passages))


def try_mends(chosen: Chosen) -> bytes:
    """Return, as JSON, why these findings cannot all be applied; null if they can."""
    file, findings = _located(chosen)
    return json.dumps(_obstacle(file, findings)).encode()


def mended(chosen: Chosen) -> bytes:
    """Return the draft with the chosen findings applied, or raise an error if one cannot be."""
    file, findings = _located(chosen)
    content, _, skipped = mending.mended(file, findings)
    if skipped:
        finding, reason = skipped[0]
        raise SeamlineError(f"the sentence at {finding.place} cannot be moved: {reason}")
    return content


def commented(chosen: Chosen) -> bytes:
    """Return the Word draft with a comment on each of the chosen findings."""
    file, findings = _located(chosen)
    return mending.commented(file, findings)


def report(chosen: Chosen) -> bytes:
    """Return the HTML report of the chosen findings."""
    file, findings = _located(chosen)
    results = []
    for passage in file.passages:
        in_passage = [finding.finding for finding in findings if finding.passage is passage]
        results.append(Checked(passage.id, [], in_passage))
    summary = summary_of(len(findings), coverage_of(file).paragraphs)
    return report_page(FileSet([file]), results, summary).encode(errors="backslashreplace")


def finding_event(passage: int, finding: Located) -> Event:
    """Return what the page needs to show a finding, and the record that it sends back."""
    file, destination = finding.file, finding.destination
    document = file.documents.index(finding.document)
    is_writable = not mending.why_unwritable(file)
    return {
        "type": "finding",
        "record": {"passage": passage, "finding": asdict(finding.finding)},
        "id": _sentence_id(document, finding.span[0]),
        "sentence": finding.sentence,
        "advice": finding.advice,
        "side": destination and destination.side,
        "neighbour": destination and _sentence_id(document, destination.neighbour[0]),
        "obstacle": _obstacle(file, [finding]) if is_writable else None,
    }


def _located(chosen: Chosen) -> tuple[ReadFile, list[Located]]:
    """Return the uploaded draft, and the findings that the browser sent, located in it."""
    file, _ = read_upload(chosen.upload)
    findings = []
    for record in chosen.findings:
        if not _names_a_sentence(record, file):
            raise SeamlineError("the findings are not those of this draft; check it again")
        findings.append(Located(file, file.passages[record.passage], record.finding))
    return file, findings


def _names_a_sentence(record: Record, file: ReadFile) -> bool:
    """Return whether the file has the passage and the sentence that the record names."""
    if record.passage >= len(file.passages):
        return False
    return 0 <= record.finding.sentence < len(file.passages[record.passage].spans)


def _obstacle(file: ReadFile, findings: list[Located]) -> str | None:
    """Return why the findings cannot all be applied, or None if they can."""
    skipped = mending.mended(file, findings).skipped
    if not skipped:
        return None
    _, reason = skipped[0]
    return reason


def _blocks(file: ReadFile) -> Iterator[Event]:
    """Yield each block's kind, why it is not checked, and its sentences or else its text."""
    for number, draft in enumerate(map(drafts.Draft, file.documents)):
        for block in draft.document.blocks:
            description = {"kind": block.kind.name, "left": draft.why_left(block)}
            if block in draft.indices:
                yield description | _paragraph(number, draft, block)
            else:
                yield description | {"text": block.shown().strip()}


def _paragraph(document: int, draft: drafts.Draft, block: Block) -> Event:
    """Return the label that opens a paragraph, if any, and its sentences with their ids."""
    spans = drafts.unlabelled_sentences(draft.document, block)
    label = block.shown((block.span[0], spans[0][0])).strip()
    sentences = [
        {"id": _sentence_id(document, span[0]), "text": shown(draft.document, span)}
        for span in spans
    ]
    return {"label": label, "sentences": sentences}


def _sentence_id(document: int, offset: int) -> str:
    """Return the page's name for the sentence at an offset of the document with this index."""
    return f"{document}-{offset}"
