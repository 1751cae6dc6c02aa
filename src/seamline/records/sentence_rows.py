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
    """Yield a record for each document of a table that has one sentence a row.

    The first rows decide. Any other table passes as it is, and is not held in memory.
    """
    sample: list[Record] = []
    for record in records:
        if record.fault and not sample:
            yield record
            continue
        sample.append(record)
        if len(sample) == LOOKED_AT or record.fault or not _is_a_sentence_row(_cells(record)):
            break
    all_records = chain(sample, records)
    if _may_be_sentences([_cells(record) for record in sample if not record.fault]):
        yield from _grouped(all_records)
    else:
        yield from map(_faulted_if_bodiless, all_records)


def _grouped(records: Iterator[Record]) -> Iterator[Record]:
    """Yield the faulty rows, and then one record for each document.

    Rows make a document if they agree in every key column whose values repeat. With no such
    column, each row passes as a whole text, unless it can only be a sentence of a longer one.
    """
    rows = []
    for record in records:
        if record.fault:
            yield record
        else:
            rows.append((record, _cells(record)))
    table = [cells for _, cells in rows]
    keys = [key for key in _KEYS if _repeats(table, key)]
    if _ids_number_the_sentences(table, keys):
        keys.remove("id")
        if all(str(cells.get("id")).isdecimal() for cells in table):
            for cells in table:
                cells.setdefault("position", cells["id"])
    if not keys:
        first_record, _ = rows[0]
        if _repeats(table, "position") or "text" not in first_record.fields:
            raise first_record.error(
                "each row holds one sentence, but no column says which rows make a document; name "
                "it, as in `columns: {document: NAME}` or --column document=NAME"
            )
        yield from (record for record, _ in rows)
        return
    documents: dict[tuple[str, ...], list[tuple[Record, Cells]]] = {}
    for record, cells in rows:
        key_values = tuple(str(cells.get(key, "")) for key in keys)
        documents.setdefault(key_values, []).append((record, cells))
    for key_values, document_rows in documents.items():
        yield _document("/".join(key_values), document_rows, keys)


def _ids_number_the_sentences(table: Sequence[Cells], keys: list[str]) -> bool:
    """Say whether `id` starts anew in each document, and so tells its rows apart."""
    if "id" not in keys or len(keys) == 1:
        return False
    distinct = {tuple(str(cells.get(key)) for key in keys) for cells in table}
    return len(distinct) == len(table)


def _cells(record: Record) -> Cells:
    """Return a record's fields as those of a row with one sentence.

    With no `sentence`, the `text` becomes that, and `is_from_text` is set. Beside a `sentence`, a
    short `text` becomes the document's `name`.
    """
    cells = dict(record.fields)
    text = cells.get("text")
    if str(cells.get("sentence")).isdecimal() and "text" in cells and "position" not in cells:
        cells["position"] = cells.pop("sentence")  # its number
    if "sentence" not in cells and "text" in cells:
        cells["sentence"] = cells.pop("text")
        cells["is_from_text"] = True
    elif "text" in cells and _is_a_name(str(text), "position" in cells):
        cells["name"] = cells.pop("text")
    return cells


def _is_a_name(text: str, has_position: bool) -> bool:
    """Say whether the `text` beside a row's sentence is only the name of its document."""
    return len(text.split()) <= LABEL_WORDS and (has_position or not has_stop(text))


def _is_a_sentence_row(cells: Cells) -> bool:
    """Say whether a row may be one sentence: it is short, with no whole text and no answer."""
    is_short = len(str(cells.get("sentence"))) <= SENTENCE_CHARACTERS
    return is_short and not cells.keys() & {*_BODIES, "answer"}


def _may_be_sentences(table: Sequence[Cells]) -> bool:
    """Say whether these first rows look like single sentences of longer documents."""
    if not table or not all(map(_is_a_sentence_row, table)):
        return False
    # With positions, the repeats may come only later.
    if "position" not in table[0] and not any(_repeats(table, key) for key in _KEYS):
        return False
    texts = [str(cells["sentence"]) for cells in table if "is_from_text" in cells]
    with_several_sentences = sum(len(split_sentences(text)) > 1 for text in texts)
    return with_several_sentences <= len(table) / 5


def _repeats(table: Sequence[Cells], key: str) -> bool:
    """Say whether two rows have the same value in this column."""
    values = [str(cells[key]) for cells in table if key in cells]
    return len(set(values)) < len(values)


def _faulted_if_bodiless(record: Record) -> Record:
    """Return the record, with a fault if it has a sentence and no text to put it in."""
    if "sentence" not in record.fields or record.fields.keys() & _BODIES:
        return record
    return replace(record, fault="the record has a sentence, but no text or sentences beside it")


def _document(document_id: str, rows: list[tuple[Record, Cells]], key_columns: list[str]) -> Record:
    """Return one record for a document's rows, with its sentences sorted by position.

    `key_columns` are those that say which rows make a document. A bad row gives a record with a
    fault.
    """
    first, _ = rows[0]
    raw = [record.raw for record, _ in rows]
    is_numbered = any("position" in cells for _, cells in rows)
    sentence_at: dict[int, Any] = {}
    for number, (record, cells) in enumerate(rows):
        try:
            if not cells.get("sentence") or ("name" in key_columns and "is_from_text" in cells):
                raise SeamlineError("the row has no sentence")
            if any(cells.get(name, "") == "" for name in key_columns):
                raise SeamlineError("the row has no document")
            place = _position(cells.get("position")) if is_numbered else number
            if place in sentence_at:
                raise SeamlineError(
                    f"the document {document_id!r} has two sentences at position {place}"
                )
        except SeamlineError as error:
            return replace(record, fields={}, raw=raw, fault=str(error))
        sentence_at[place] = cells["sentence"]
    fields = {name: first.fields[name] for name in ("document", "genre") if name in first.fields}
    sentences = [sentence_at[place] for place in sorted(sentence_at)]
    return replace(first, fields=fields | {"id": document_id, "sentences": sentences}, raw=raw)


def _position(cell: object) -> int:
    """Return a cell's whole number, which a spreadsheet may have written as 3.0."""
    number = re.fullmatch(r"(\d{1,18})(?:[.,]0*)?", str(cell).strip())
    if not number:
        raise SeamlineError(f"the position must be a whole number, and not {cell or ''!r}")
    return int(number[1])
