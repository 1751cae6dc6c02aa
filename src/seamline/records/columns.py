"""Telling which of a table's columns, or an object's keys, hold what."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from seamline.errors import SeamlineError
from seamline.records.settings import Columns

Found = dict[str, str | list[str]]  # each field's column; for `sentences`, perhaps one for each

_NAMES = {
    "id": ["id", "storyid", "documentid", "docid"],
    "text": ["text", "abstract", "context"],
    "sentences": ["sentences"],
    "segments": ["segments"],
    "sentence": ["sentence", "question", "missing"],
    "answer": [
        "answer",
        "answerkey",
        "correctanswer",
        "correctorder",
        "trueorder",
        "goldorder",
        "correctsequence",
    ],
    "categories": ["categories", "category"],
    "genre": ["genre"],
}
# These are no `columns`, and do not make a row a table's header. `key` may be an answer.
_FURTHER = {
    "first": ["first"],
    "last": ["last"],
    "options": ["options"],
    "candidates": ["candidates"],
    "key": [
        "key",
        "correct",
        "solution",
        "gold",
        "ans",
        "answers",
        "correctoption",
        "label",
        "order",
    ],
}
_VAGUE = ["story", "paragraph", "passage", "essay", "document", "body", "content"]
_POSITIONS = re.compile(
    r"(?:sentence|sent)?(?:position|pos|index|idx|order|rank|line|number|num|no|nr|seq|sequence)"
    r"|sent|sent(?:ence)?id"
)
_OWNERS = re.compile(
    r"(?:doc|document|paper|article|essay|story|text|abstract|paragraph|para|passage|file)"
    r"(?:id|no|nr|num|number|name|title)?"
)
_NUMBERED = re.compile(r"(?:sentence|sent|s)(\d{1,3})")
_BODIES = ("text", "sentences", "segments")
_SETTING = "name its columns with `columns`, as in `columns: {text: NAME}` or --column text=NAME"


@lru_cache(maxsize=1024)
def plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def is_named(name: str, columns: Columns) -> bool:
    return plain_name(name) in (
        plain_name(each) for own in columns.named().values() for each in own
    )


def is_known(name: str, columns: Columns) -> bool:
    plain, usual = plain_name(name), [*_VAGUE, *(each for own in _NAMES.values() for each in own)]
    return plain in usual or bool(_NUMBERED.fullmatch(plain)) or is_named(name, columns)


def find_columns(names: Sequence[str], columns: Columns) -> Found:
    """Those that the settings name, and the rest by their usual names."""
    found: Found = {}
    for field, wanted in columns.named().items():
        own = [_only([n for n in names if plain_name(n) == plain_name(w)], field) for w in wanted]
        if None in own:
            raise SeamlineError(
                f"there is no column {wanted[own.index(None)]!r} among {_listed(names)}"
            )
        found[field] = str(own[0]) if len(own) == 1 else list(map(str, own))
    taken = {plain_name(name) for own in columns.named().values() for name in own}
    free, has_body = [n for n in names if plain_name(n) not in taken], found.keys() & _BODIES
    for field, usual in _NAMES.items():
        if getattr(columns, field) is None and not (has_body and field in _BODIES):
            alike = [name for each in usual for name in free if plain_name(name) == each]
            if name := _only(
                alike if field in ("text", "sentence", "answer") else alike[:1], field
            ):
                found[field] = name
    for field, usual in _FURTHER.items():
        alike = [name for each in usual for name in free if plain_name(name) == each]
        # In the output of `order`, the field of that name is no key.
        if alike and not (field == "key" and "confidence" in names):
            found[field] = alike[0]
    if not has_body and (numbered := _numbered(free)):
        found["sentences"] = numbered
    # `document` names a text's source, unless nothing else could hold the text.
    sources = [n for n in free if plain_name(n) == "document" and columns.document is None]
    vague = [n for n in free if plain_name(n) in _VAGUE and n not in sources]
    if not found.keys() & _BODIES and (name := _only(vague or sources, "text")):
        found["text"] = name
    if sources and sources[0] != found.get("text"):
        found["document"] = sources[0]
    places = [name for name in free if _POSITIONS.fullmatch(plain_name(name))]
    if places and columns.position is None and not found.keys() & {"sentences", "segments"}:
        found["position"] = min(places, key=lambda name: plain_name(name) in ("index", "idx"))
    owners = [n for n in free if _OWNERS.fullmatch(plain_name(n)) and n not in found.values()]
    if owners and not found.keys() & {"sentences", "segments"}:
        found["owner"] = owners[0]  # which tells only which one-sentence rows make a document
    bodies = [field for field in _BODIES if field in found]
    is_a_sentence = "sentence" in found and found.keys() & {"id", "document", "owner", "position"}
    if len(bodies) > 1 or not (bodies or is_a_sentence):
        cause = (
            f"there are both {' and '.join(bodies)}"
            if bodies
            else "no text or sentences were found"
        )
        raise SeamlineError(f"{cause} among {_listed(names)}; {_SETTING}")
    return found


def fields_of(values: Mapping[str, Any], found: Found) -> dict[str, Any]:
    """A document may have fewer sentences than there are columns, but no gap."""
    fields: dict[str, Any] = {}
    for field, source in found.items():
        if isinstance(source, list):
            fields[field] = [values.get(name) or "" for name in source]
            while fields[field] and not str(fields[field][-1]).strip():
                fields[field].pop()
        elif values.get(source) is not None and (values[source] != "" or field in _BODIES):
            fields[field] = values[source]
    # Abstracts are wrapped, and never one sentence a line.
    return fields | {"runs_on": plain_name(str(found.get("text"))) == "abstract"}


def _numbered(names: Sequence[str]) -> list[str]:
    pairs = sorted(
        (int(m[1]), name) for name in names if (m := _NUMBERED.fullmatch(plain_name(name)))
    )
    numbers = [number for number, _ in pairs]
    if numbers not in (list(range(len(pairs))), list(range(1, len(pairs) + 1))):
        raise SeamlineError(f"the sentence columns skip or repeat a number; {_SETTING}")
    return [name for _, name in pairs]


def _only(names: list[str], field: str) -> str | None:
    if len(names) > 1:
        raise SeamlineError(f"each of {_listed(names)} could hold the {field}; {_SETTING}")
    return names[0] if names else None


def _listed(names: Sequence[str]) -> str:
    return (
        ", ".join(repr(name[:30]) for name in names[:12]) + ", ..." * (len(names) > 12)
        or "no columns"
    )
