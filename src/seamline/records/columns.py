"""Telling which of a table's columns, or an object's keys, hold what."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from seamline.errors import SeamlineError
from seamline.records.settings import Columns

# Each field's column. For `sentences`, it may be a list, with a column for each sentence.
FieldColumns = dict[str, str | list[str]]

_USUAL_NAMES = {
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
_EXTRA_FIELDS = {
    "first": ["first"],
    "last": ["last"],
    "options": ["options"],
    "candidates": ["candidates"],
    "kind": ["kind"],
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
_VAGUE_TEXT_NAMES = ["story", "paragraph", "passage", "essay", "document", "body", "content"]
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
_ADVICE = "name its columns with `columns`, as in `columns: {text: NAME}` or --column text=NAME"


@lru_cache(maxsize=1024)
def plain_name(name: str) -> str:
    """Return a column's name in lower case, without spaces or punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def is_named(name: str, columns: Columns) -> bool:
    """Say whether the settings name this column."""
    return plain_name(name) in map(plain_name, column_names(columns.named()))


def is_known(name: str, columns: Columns) -> bool:
    """Say whether this is a usual name for a column, or one that the settings give."""
    plain = plain_name(name)
    if plain in _VAGUE_TEXT_NAMES or any(plain in usual for usual in _USUAL_NAMES.values()):
        return True
    return bool(_NUMBERED.fullmatch(plain)) or is_named(name, columns)


def column_names(field_columns: Mapping[str, str | list[str]]) -> list[str]:
    """Return the columns of all these fields in one list."""
    names = []
    for source in field_columns.values():
        names += [source] if isinstance(source, str) else source
    return names


def find_columns(names: Sequence[str], columns: Columns) -> FieldColumns:
    """Return each field's column: the one that the settings name, or else one with a usual name."""
    field_columns = _named_columns(names, columns)
    is_body_named = any(field in field_columns for field in _BODIES)
    taken = set(map(plain_name, column_names(columns.named())))
    unnamed = [name for name in names if plain_name(name) not in taken]

    for field, usual_names in _USUAL_NAMES.items():
        if getattr(columns, field) is not None or (is_body_named and field in _BODIES):
            continue
        matches = _matching(unnamed, usual_names)
        if field in ("text", "sentence", "answer"):  # a wrong guess at these would cost too much
            _at_most_one(matches, field)
        if matches:
            field_columns[field] = matches[0]
    for field, usual_names in _EXTRA_FIELDS.items():
        matches = _matching(unnamed, usual_names)
        # In the output of `order`, the field of that name is no key.
        if matches and not (field == "key" and "confidence" in names):
            field_columns[field] = matches[0]
    sentence_columns = [] if is_body_named else _sentence_columns(unnamed)
    if sentence_columns:
        field_columns["sentences"] = sentence_columns

    _add_vague_columns(field_columns, unnamed, columns)
    if "sentences" not in field_columns and "segments" not in field_columns:
        _add_grouping_columns(field_columns, unnamed, columns)
    _check_body(field_columns, names)
    return field_columns


def _named_columns(names: Sequence[str], columns: Columns) -> FieldColumns:
    """Return the columns that the settings name, as the table spells them."""
    field_columns: FieldColumns = {}
    for field, wanted in columns.named().items():
        matches = [_at_most_one(_matching(names, [plain_name(name)]), field) for name in wanted]
        if None in matches:
            absent = wanted[matches.index(None)]
            raise SeamlineError(f"there is no column {absent!r} among {_listed(names)}")
        spelt = [str(match) for match in matches]
        field_columns[field] = spelt[0] if len(spelt) == 1 else spelt
    return field_columns


def _matching(names: Sequence[str], plain_names: Sequence[str]) -> list[str]:
    """Return the names whose plain form is one of `plain_names`, in the order of those."""
    return [name for plain in plain_names for name in names if plain_name(name) == plain]


def _add_vague_columns(field_columns: FieldColumns, unnamed: list[str], columns: Columns) -> None:
    """Take a column such as `story` for the text, if no other holds it.

    `document` names a text's source, unless nothing else could hold the text.
    """
    sources = _matching(unnamed, ["document"]) if columns.document is None else []
    if not any(field in field_columns for field in _BODIES):
        vague = [name for name in unnamed if plain_name(name) in _VAGUE_TEXT_NAMES]
        candidates = [name for name in vague if name not in sources] or sources
        text_column = _at_most_one(candidates, "text")
        if text_column:
            field_columns["text"] = text_column
    if sources and sources[0] != field_columns.get("text"):
        field_columns["document"] = sources[0]


def _add_grouping_columns(
    field_columns: FieldColumns, unnamed: list[str], columns: Columns
) -> None:
    """Add the columns that give a one-sentence row its `position` and its document, or `owner`."""
    positions = [name for name in unnamed if _POSITIONS.fullmatch(plain_name(name))]
    if positions and columns.position is None:
        # An `index` may only number the table's rows, so any other is preferred.
        preferred = [name for name in positions if plain_name(name) not in ("index", "idx")]
        field_columns["position"] = (preferred or positions)[0]
    for name in unnamed:
        if _OWNERS.fullmatch(plain_name(name)) and name not in field_columns.values():
            field_columns["owner"] = name
            break


def _check_body(field_columns: FieldColumns, names: Sequence[str]) -> None:
    """Refuse a table unless one field holds a document's text, or each row is a sentence of one."""
    bodies = [field for field in _BODIES if field in field_columns]
    can_be_grouped = any(
        field in field_columns for field in ("id", "document", "owner", "position")
    )
    if len(bodies) > 1:
        cause = f"there are both {' and '.join(bodies)}"
    elif bodies or ("sentence" in field_columns and can_be_grouped):
        return
    else:
        cause = "no text or sentences were found"
    raise SeamlineError(f"{cause} among {_listed(names)}; {_ADVICE}")


def fields_of(values: Mapping[str, Any], field_columns: FieldColumns) -> dict[str, Any]:
    """Return a row's values by field, without empty cells after its last sentence.

    The added field `runs_on` says whether the text's line breaks mean nothing.
    """
    fields: dict[str, Any] = {}
    for field, source in field_columns.items():
        if isinstance(source, list):
            fields[field] = [values.get(name) or "" for name in source]
            while fields[field] and not str(fields[field][-1]).strip():
                fields[field].pop()
        elif values.get(source) is not None and (values[source] != "" or field in _BODIES):
            fields[field] = values[source]
    # Abstracts are wrapped, and never one sentence a line.
    fields["runs_on"] = plain_name(str(field_columns.get("text"))) == "abstract"
    return fields


def _sentence_columns(names: Sequence[str]) -> list[str]:
    """Return the columns such as `sentence1` and `sentence2`, in the order of their numbers."""
    pairs = []
    for name in names:
        numbered = _NUMBERED.fullmatch(plain_name(name))
        if numbered:
            pairs.append((int(numbered[1]), name))
    pairs.sort()
    numbers = [number for number, _ in pairs]
    if numbers not in (list(range(len(pairs))), list(range(1, len(pairs) + 1))):
        raise SeamlineError(f"the sentence columns skip or repeat a number; {_ADVICE}")
    return [name for _, name in pairs]


def _at_most_one(names: list[str], field: str) -> str | None:
    """Return the only column that could hold a field, or None. Several are an error."""
    if len(names) > 1:
        raise SeamlineError(f"each of {_listed(names)} could hold the {field}; {_ADVICE}")
    return names[0] if names else None


def _listed(names: Sequence[str]) -> str:
    """Return the first few names, for a message."""
    shown = [repr(name[:30]) for name in names[:12]]
    if len(names) > 12:
        shown.append("...")
    return ", ".join(shown) or "no columns"
