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
    """Yield a record for each document of a file in which blank lines separate them."""
    lines: list[str] = []
    start = size = 0
    for number, line in enumerate(read_lines(path, reading.encoding), 1):
        if not line.strip():
            if lines:
                yield _text_record(path, start, lines)
            lines, size = [], 0
        elif size <= DOCUMENT_CHARACTERS:
            if not lines:
                start = number
            size += len(line)
            lines.append(line)
            if size > DOCUMENT_CHARACTERS:  # it is refused at once, and the rest is passed over
                yield _text_record(path, start, lines)
                lines = []
    if lines:
        yield _text_record(path, start, lines)


def _text_record(path: Path, start: int, lines: list[str]) -> Record:
    text = "".join(lines)
    return Record(path, start, {"text": text}, text)


def read_eos_lines(path: Path, reading: Reading) -> Iterator[Record]:
    """Yield a record for each line, which has <eos> between its sentences."""
    for number, line in enumerate(read_lines(path, reading.encoding), 1):
        sentences = [part.strip() for part in EOS.split(line) if part.strip()]
        if sentences:
            yield Record(path, number, {"sentences": sentences}, line)


def read_toefl(path: Path, reading: Reading) -> Iterator[Record]:
    """Yield a record for each question of a file in the TOEFL layout.

    That is `Context:` with its slots marked, then `Question:`, then `Answer:`, which may be left
    out.
    """
    block: list[tuple[int, str]] = []
    size = 0
    has_begun = False
    for number, line in enumerate(read_lines(path, reading.encoding), 1):
        labelled = FIELD.match(line)
        if labelled and labelled[1].lower() == "context" and block:
            yield _question(path, block)
            block, size = [], 0
        if labelled:
            has_begun = True  # a title above the first question is passed over
        is_a_separator = not labelled and _NUMBER.fullmatch(line)
        if has_begun and not is_a_separator and size <= DOCUMENT_CHARACTERS:
            block.append((number, line))
            size += len(line)
    if block:
        yield _question(path, block)


def _question(path: Path, block: list[tuple[int, str]]) -> Record:
    """Return the record of one question, from its numbered lines."""
    values: list[str] = []
    raw = "".join(line for _, line in block)
    for number, line in block:
        labelled = FIELD.match(line)
        expected = _LABELS[len(values) % len(_LABELS)]
        if labelled and labelled[1].lower() == expected:
            values.append(labelled[2].strip())
        elif labelled or (expected == "context" and values[-1]):  # or text after a given answer
            return Record(path, number, raw=raw, fault=f"expected `{expected.title()}:`")
        else:
            values[-1] = f"{values[-1]} {line.strip()}".strip()
    if len(values) < 2 and len(raw) <= DOCUMENT_CHARACTERS:
        return Record(path, block[0][0], raw=raw, fault="the item has no `Question:`")
    fields = dict(zip(("text", "sentence", "answer"), values, strict=False))
    return Record(path, block[0][0], fields | {"is_marked": True}, raw)
