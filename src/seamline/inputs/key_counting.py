"""Telling from a table's own keys whether they count slots from 0 or from 1."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache

from seamline.errors import SeamlineError
from seamline.exams.keys import bare_number
from seamline.inputs.requests import slots_of
from seamline.records.record import Record
from seamline.records.settings import Reading


def with_key_counting(read: Callable[[], Iterable[Record]], reading: Reading) -> Iterator[Record]:
    """Yield the records. One whose key is a bare number gets `keys_from`, if its file shows it."""
    # Finding it reads the file again, so that is done at most once, and only if a key needs it.
    first_number = cache(lambda: _first_number(read(), reading))
    for record in read():
        if reading.keys_from is None and _key_of(record) is not None:
            record = replace(record, fields=record.fields | {"keys_from": first_number()})
        yield record


def _first_number(records: Iterable[Record], reading: Reading) -> int | None:
    """Return the number of the first slot, or None if no key shows it.

    A key of 0 shows that it is 0. A key as high as its question's count of slots shows that it is
    1.
    """
    for record in records:
        key = _key_of(record)
        if key == 0:
            return 0
        if key is not None and key == _slot_count(record, reading):
            return 1
    return None


def _key_of(record: Record) -> int | None:
    """Return a record's answer if that is a bare number."""
    return bare_number(record.fields.get("answer", record.fields.get("key")))


def _slot_count(record: Record, reading: Reading) -> int | None:
    """Return how many slots a record has, or None if it is no valid question."""
    try:
        return len(slots_of(record.fields, reading).places)
    except SeamlineError:
        return None  # reading the record as a question names its fault
