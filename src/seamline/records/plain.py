"""Plain text, and the field's two formats that are made of it."""

import re
from collections.abc import Iterator
from pathlib import Path

from seamline.records.lines import read_lines
from seamline.records.record import Record
from seamline.records.settings import Reading
from seamline.text.limits import DOCUMENT_CHARACTERS

FIELD = re.compile(
    r"\s*(?:\d+[.)]\s*)?(context|question|answer)\s*[:\uff1a](.*)", re.IGNORECASE | re.DOTALL
)
EOS = re.compile("<eos>", re.IGNORECASE)
_NUMBER = re.compile(
    r"\s*+(?:(?:question|item|no\.|#)?\s*\d{1,3}[.):]?|[-=_*]{3,})?\s*+", re.IGNORECASE
)
_LABELS = ("context", "question", "answer")


def read_text(path: Path, reading: Reading) -> Iterator[Record]:
    """A blank line separates documents."""
    lines: list[str] = []
    start = size = 0
    for number, line in enumerate(read_lines(path, reading.encoding), 1):
        if not line.strip():
            yield from [_paragraph(path, start, lines)] if lines else []
            lines, size = [], 0
        elif size <= DOCUMENT_CHARACTERS:
            start, size = start if lines else number, size + len(line)
            lines.append(line)
            if size > DOCUMENT_CHARACTERS:  # it is refused at once, and the rest is passed over
                yield _paragraph(path, start, lines)
                lines = []
    yield from [_paragraph(path, start, lines)] if lines else []


def _paragraph(path: Path, start: int, lines: list[str]) -> Record:
    text = "".join(lines)
    return Record(path, start, {"text": text}, text)


def read_eos_lines(path: Path, reading: Reading) -> Iterator[Record]:
    """One document a line, with <eos> between its sentences."""
    for number, line in enumerate(read_lines(path, reading.encoding), 1):
        if sentences := [part.strip() for part in EOS.split(line) if part.strip()]:
            yield Record(path, number, {"sentences": sentences}, line)


def read_toefl(path: Path, reading: Reading) -> Iterator[Record]:
    """`Context:` with its slots marked, then `Question:`, then `Answer:`, which may be left out."""
    block: list[tuple[int, str]] = []
    size, has_begun = 0, False
    for number, line in enumerate(read_lines(path, reading.encoding), 1):
        labelled = FIELD.match(line)
        if labelled and labelled[1].lower() == "context" and block:
            yield _question(path, block)
            block, size = [], 0
        has_begun |= bool(labelled)  # a title above the first question is passed over
        if has_begun and (labelled or not _NUMBER.fullmatch(line)) and size <= DOCUMENT_CHARACTERS:
            block.append((number, line))
            size += len(line)
    yield from [_question(path, block)] if block else []


def _question(path: Path, block: list[tuple[int, str]]) -> Record:
    values: list[str] = []
    raw = "".join(line for _, line in block)
    for number, line in block:
        labelled, expected = FIELD.match(line), _LABELS[len(values) % len(_LABELS)]
        if labelled and labelled[1].lower() == expected:
            values.append(labelled[2].strip())
        elif labelled or (expected == "context" and values[-1]):
            return Record(path, number, raw=raw, fault=f"expected `{expected.title()}:`")
        else:
            values[-1] = f"{values[-1]} {line.strip()}".strip()
    if len(values) < 2 and len(raw) <= DOCUMENT_CHARACTERS:
        return Record(path, block[0][0], raw=raw, fault="the item has no `Question:`")
    fields = dict(zip(("text", "sentence", "answer"), values, strict=False))
    return Record(path, block[0][0], fields | {"is_marked": True}, raw)
