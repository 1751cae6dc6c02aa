"""Tables with one sentence a row, such as (document, position, sentence), read as documents."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from seamline.errors import SeamlineError
from seamline.records.record import Record
from seamline.text.layout import has_stop
from seamline.text.limits import SENTENCE_CHARACTERS
from seamline.text.splitting import split_sentences

LOOKED_AT = 30  # records
LABEL_WORDS = 12  # at most, in a document's name
_KEYS = ("document", "owner", "name", "id")
_BODIES = {"text", "sentences", "segments"}

Cells = dict[str, Any]


def gathered(records: Iterator[Record]) -> Iterator[Record]:
    """Any other table passes as it is, and is not held in memory."""
    start: list[Record] = []
    for record in records:
        if record.fault and not start:
            yield record
            continue
        start.append(record)
        if len(start) == LOOKED_AT or record.fault or not _is_a_row(_cells(record)):
            break
    every = chain(start, records)
    if not _may_be_sentences([_cells(record) for record in start if not record.fault]):
        yield from map(_with_a_body, every)
        return
    rows = []
    for record in every:
        if record.fault:
            yield record
        else:
            rows.append((record, _cells(record)))
    table = [cells for _, cells in rows]
    keys = [key for key in _KEYS if _repeats(table, key)]
    if not keys and (_repeats(table, "position") or "text" not in rows[0][0].fields):
        raise rows[0][0].error(
            "each row holds one sentence, but no column says which rows make a document; name "
            "it, as in `columns: {document: NAME}` or --column document=NAME"
        )
    if not keys:
        yield from (record for record, _ in rows)
        return
    documents: dict[tuple[str, ...], list[tuple[Record, Cells]]] = {}
    for record, cells in rows:
        documents.setdefault(tuple(str(cells.get(key, "")) for key in keys), []).append(
            (record, cells)
        )
    yield from (_document("/".join(key), own, keys) for key, own in documents.items())


def _cells(record: Record) -> Cells:
    """A `text` is the row's `sentence` if it `is_whole`. Beside one, it may be its `name`."""
    cells = dict(record.fields)
    text = cells.get("text")
    if str(cells.get("sentence")).isdecimal() and "text" in cells and "position" not in cells:
        cells["position"] = cells.pop("sentence")  # its number
    if "sentence" not in cells and "text" in cells:
        cells["sentence"] = cells.pop("text")
        cells["is_whole"] = True
    elif "text" in cells and _is_a_name(str(text), "position" in cells):
        cells["name"] = cells.pop("text")
    return cells


def _is_a_name(text: str, has_position: bool) -> bool:
    return len(text.split()) <= LABEL_WORDS and (has_position or not has_stop(text))


def _is_a_row(cells: Cells) -> bool:
    is_short = len(str(cells.get("sentence"))) <= SENTENCE_CHARACTERS
    return is_short and not cells.keys() & {*_BODIES, "answer"}


def _may_be_sentences(table: Sequence[Cells]) -> bool:
    if not table or not all(map(_is_a_row, table)):
        return False
    # With positions, the repeats may come only later.
    if "position" not in table[0] and not any(_repeats(table, key) for key in _KEYS):
        return False
    texts = [str(cells["sentence"]) for cells in table if "is_whole" in cells]
    return 5 * sum(len(split_sentences(text)) > 1 for text in texts) <= len(table)


def _repeats(table: Sequence[Cells], key: str) -> bool:
    values = [str(cells[key]) for cells in table if key in cells]
    return len(set(values)) < len(values)


def _with_a_body(record: Record) -> Record:
    if "sentence" not in record.fields or record.fields.keys() & _BODIES:
        return record
    return replace(record, fault="the record has a sentence, but no text or sentences beside it")


def _document(key: str, rows: list[tuple[Record, Cells]], keys: list[str]) -> Record:
    first, raw = rows[0][0], [record.raw for record, _ in rows]
    is_numbered = any("position" in cells for _, cells in rows)
    placed: dict[int, Any] = {}
    for number, (record, cells) in enumerate(rows):
        try:
            if not cells.get("sentence") or ("name" in keys and "is_whole" in cells):
                raise SeamlineError("the row has no sentence")
            if any(cells.get(name, "") == "" for name in keys):
                raise SeamlineError("the row has no document")
            place = _position(cells.get("position")) if is_numbered else number
            if place in placed:
                raise SeamlineError(f"the document {key!r} has two sentences at position {place}")
        except SeamlineError as error:
            return replace(record, fields={}, raw=raw, fault=str(error))
        placed[place] = cells["sentence"]
    fields = {name: first.fields[name] for name in ("document", "genre") if name in first.fields}
    sentences = [placed[place] for place in sorted(placed)]
    return replace(first, fields=fields | {"id": key, "sentences": sentences}, raw=raw)


def _position(cell: object) -> int:
    """Spreadsheets write 3 as 3.0."""
    if not (number := re.fullmatch(r"(\d{1,18})(?:[.,]0*)?", str(cell).strip())):
        raise SeamlineError(f"the position must be a whole number, and not {cell or ''!r}")
    return int(number[1])
