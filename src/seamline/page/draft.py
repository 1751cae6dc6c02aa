"""Check a draft. The browser holds the findings, and sends back those that are chosen."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from pydantic import BaseModel, NonNegativeInt

from seamline.documents.blocks import Block
from seamline.errors import SeamlineError
from seamline.inputs.passages import ReadFile, Shelf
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
    content, _, skipped = mending.mended(*_located(chosen))
    for finding, reason in skipped:
        raise SeamlineError(f"the sentence at {finding.place} cannot be moved: {reason}")
    return content


def commented(chosen: Chosen) -> bytes:
    return mending.commented(*_located(chosen))


def report(chosen: Chosen) -> bytes:
    file, findings = _located(chosen)
    results = [
        Checked(passage.id, [], [one.finding for one in findings if one.passage is passage])
        for passage in file.passages
    ]
    summary = summary_of(len(findings), coverage_of(file).paragraphs)
    return report_page(Shelf([file]), results, summary).encode(errors="backslashreplace")


def finding_event(passage: int, finding: Located) -> Event:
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
    file, _ = read_upload(chosen.upload)
    findings = []
    for record in chosen.findings:
        sentences = file.passages[record.passage].spans if file.passages[record.passage :] else []
        if record.finding.sentence not in range(len(sentences)):
            raise SeamlineError("the findings are not those of this draft; check it again")
        findings.append(Located(file, file.passages[record.passage], record.finding))
    return file, findings


def _obstacle(file: ReadFile, findings: list[Located]) -> str | None:
    skipped = mending.mended(file, findings).skipped
    return skipped[0][1] if skipped else None


def _blocks(file: ReadFile) -> Iterator[Event]:
    for number, draft in enumerate(map(drafts.Draft, file.documents)):
        for block in draft.document.blocks:
            content = _paragraph(number, draft, block) if block in draft.indices else None
            described = {"kind": block.kind.name, "left": draft.why_left(block)}
            yield described | (content or {"text": block.shown().strip()})


def _paragraph(number: int, draft: drafts.Draft, block: Block) -> Event:
    spans = drafts.unlabelled_sentences(draft.document, block)
    sentences = [
        {"id": _sentence_id(number, span[0]), "text": shown(draft.document, span)} for span in spans
    ]
    return {"label": block.shown((block.span[0], spans[0][0])).strip(), "sentences": sentences}


def _sentence_id(document: int, offset: int) -> str:
    return f"{document}-{offset}"
