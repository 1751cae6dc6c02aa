"""The layouts in which other ordering benchmarks are published. Each is known by its fields."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from seamline.errors import SeamlineError
from seamline.records.json_stream import JsonStream
from seamline.records.record import Record

_SIND_KEYS = ("annotations", "images", "albums", "info", "type")
_SIND_FIELDS = {
    "story_id": "id",
    "worker_arranged_photo_order": "position",
    "original_text": "sentence",
}


def from_rebart(record: dict[str, Any]) -> dict[str, Any]:
    """Return one of ReBART's records with our names for its fields, and any other as it is.

    `orig_sents[i]` is the index in `shuf_sents` of the i-th true sentence, written as text.
    """
    if "shuf_sents" not in record:
        return record
    renamed = dict(record)
    renamed["sentences"] = renamed.pop("shuf_sents")
    indices = renamed.pop("orig_sents", None)
    if not isinstance(indices, list) or not all(map(_is_an_index, indices)):
        raise SeamlineError("`orig_sents` must list the indices of `shuf_sents` in the true order")
    renamed["answer"] = [int(index) for index in indices]
    return renamed


def _is_an_index(value: object) -> bool:
    return bool(re.fullmatch(r"\d{1,9}", str(value)))


def read_sind(path: Path, encoding: str | None) -> Iterator[Record]:
    """Yield a record for each sentence of a SIND file, and nothing for any other JSON.

    The file is one object, far larger than a record may be, so its lists are streamed.
    """
    stream = JsonStream(path, encoding)
    if not stream.skip("{"):
        return
    while stream.is_at('"'):
        _, key = stream.value()
        if key not in _SIND_KEYS or not stream.skip(":"):
            return
        if not stream.skip("["):
            stream.value()
        elif key == "annotations":
            yield from _sind_sentences(path, stream)
            return
        else:
            for _ in stream.items():
                pass
        stream.skip(",")


def _sind_sentences(path: Path, stream: JsonStream) -> Iterator[Record]:
    """Yield a record for each annotation, or none if the first is not SIND's."""
    for number, (_, item) in enumerate(stream.items(), 1):
        match item:
            case [dict() as annotation] if "story_id" in annotation:
                fields = {ours: annotation.get(theirs) for theirs, ours in _SIND_FIELDS.items()}
                yield Record(path, number, fields, item, unit="annotation")
            case _ if number == 1:
                return
            case _:
                fault = "expected a list of one object with a `story_id`"
                yield Record(path, number, raw=item, fault=fault, unit="annotation")
