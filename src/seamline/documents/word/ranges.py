"""The stretches of a Word document that belong together: fields, bookmarks, comments and links."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from seamline.documents.blocks import Kind, Role
from seamline.documents.word.elements import attribute, name_of
from seamline.documents.word.parts import DELETIONS, Part
from seamline.text.layout import has_stop
from seamline.text.splitting import Span

# The name of either end of a range, such as bookmarkStart or commentRangeEnd.
_RANGE_MARK = re.compile(r"(bookmark|perm|\w+Range)(Start|End)")
# The instruction of a field that cites a source, as Word, Zotero, Mendeley or EndNote writes it.
_CITATION = re.compile(r"\s*(?:ADDIN\s+(?:ZOTERO_ITEM|CSL_CITATION|EN\.CITE)|CITATION|NOTEREF)\b")
# The instructions of the fields that make a bibliography, a table of contents or an index.
_GENERATED = {
    Kind.REFERENCE: re.compile(r"\s*(?:BIBLIOGRAPHY|ADDIN.{0,30}(?:BIBL|REFLIST))"),
    Kind.LIST: re.compile(r"\s*(?:TOC|INDEX|TOA)\b"),
}
FIELD = "field"  # in the look of text that Word computes, and may write over


@dataclass
class _Field:
    first: int  # the index of the part that begins it
    instruction: str = ""
    has_its_result: bool = False


class _Pair(NamedTuple):
    """The two ends of a range, as indices of parts."""

    first: int
    last: int
    label: Hashable  # what the parts between them are `within`


@dataclass
class Ranges:
    """The stretches that an edit must keep whole, and those that Word generates."""

    ties: list[Span] = field(default_factory=list)
    generated: list[tuple[Kind, Span]] = field(default_factory=list)  # contents and references


def find_ranges(parts: Sequence[Part]) -> Ranges:
    """Return a document's ranges, and give the parts at their ends and inside them their roles."""
    ranges = Ranges()
    open_fields: list[_Field] = []
    open_ranges: dict[Hashable, int] = {}  # the index of each one's first part
    pairs: list[_Pair] = []
    for index, part in enumerate(parts):
        if part.name in ("fldChar", "instrText"):
            ended = _advance_fields(open_fields, part, index)
            if ended:
                label = "link" if "HYPERLINK" in ended.instruction else FIELD
                pairs.append(_Pair(ended.first, index, label))
                _read_field(ended, index, parts, ranges)
        elif key := _range_key(part):
            if _opens(part):
                open_ranges[key] = index
            elif key in open_ranges:
                pairs.append(_Pair(open_ranges.pop(key), index, _label(part, key)))

    for pair in pairs:
        _mark_range(parts, pair)
        ranges.ties.append((parts[pair.first].start, parts[pair.last].end))
    ranges.ties += _replacements(parts)
    return ranges


def _advance_fields(open_fields: list[_Field], part: Part, index: int) -> _Field | None:
    """Update the stack of open fields with a part of one, and return the field if that ends it."""
    step = attribute(part.element, "fldCharType") if part.name == "fldChar" else None
    if step == "begin":
        open_fields.append(_Field(index))
        return None
    if not open_fields:
        return None
    innermost = open_fields[-1]
    if step == "end":
        return open_fields.pop()
    if step == "separate":
        innermost.has_its_result = True
    elif part.name == "instrText" and not innermost.has_its_result:
        assert part.element is not None
        innermost.instruction += part.element.text or ""
    return None


def _range_key(part: Part) -> Hashable:
    """Return what the two ends of a range share, or None for any other part."""
    if part.element is None:
        is_an_edge = part.role in (Role.OPEN, Role.CLOSE)
        return ("container", id(part.path[-1])) if is_an_edge else None
    mark = _RANGE_MARK.fullmatch(part.name)
    return (mark[1], attribute(part.element, "id")) if mark else None


def _opens(part: Part) -> bool:
    return part.role is Role.OPEN or part.name.endswith("Start")


def _label(closing: Part, key: Hashable) -> Hashable:
    """Return what the parts inside a range are `within`, given the part that closes it."""
    if closing.element is not None:
        return key
    container = name_of(closing.path[-1])
    return FIELD if container == "fldSimple" else container


def _mark_range(parts: Sequence[Part], pair: _Pair) -> None:
    """Give a range's two ends their roles, and the parts inside it its label."""
    opening, closing = parts[pair.first], parts[pair.last]
    inside = parts[pair.first + 1 : pair.last]
    if any(part.read.strip() for part in inside):
        opening.role = Role.OPEN
        closing.role = Role.CLOSE
    else:  # a range around no words, such as an index entry, is anchored like a picture
        opening.role = Role.ANCHOR
        if closing.role is not Role.NOTE:
            closing.role = Role.ANCHOR
    for part in inside:
        part.within |= {pair.label}


def _read_field(ended: _Field, last: int, parts: Sequence[Part], ranges: Ranges) -> None:
    """Record a field that Word fills with a list, and make a note's mark of a trailing citation."""
    for kind, instruction in _GENERATED.items():
        if instruction.match(ended.instruction):
            ranges.generated.append((kind, (parts[ended.first].start, parts[last].end)))
    if _is_a_trailing_citation(ended, last, parts):
        for part in parts[ended.first : last]:
            part.read = ""
            if part.role is Role.TEXT:
                part.role = Role.NOTE
        parts[last].role = Role.NOTE


def _is_a_trailing_citation(ended: _Field, last: int, parts: Sequence[Part]) -> bool:
    """Return whether a field cites a source for the sentence that has just ended."""
    if not _CITATION.match(ended.instruction):
        return False
    result = "".join(part.read for part in parts[ended.first : last])
    before = "".join(part.read for part in parts[max(0, ended.first - 9) : ended.first])
    before_on_its_line = before.rpartition("\n")[2]
    is_a_mark = bool(re.match(r"[(\[\d]", result.lstrip()))
    return is_a_mark and has_stop(before_on_its_line)


def _replacements(parts: Sequence[Part]) -> list[Span]:
    """Return the stretches in which a tracked insertion takes a deletion's place."""
    ties = []
    for is_tracked, run in groupby(parts, key=_is_tracked):
        changed = [part for part in run if part.source.strip()]
        has_a_deletion = any(part.name in DELETIONS for part in changed)
        has_an_insertion = any(part.read.strip() for part in changed)
        if is_tracked and has_a_deletion and has_an_insertion:
            first, last = changed[0], changed[-1]
            start = first.end - len(first.source.lstrip())
            end = last.start + len(last.source.rstrip())
            ties.append((start, end))
    return ties


def _is_tracked(part: Part) -> bool:
    return part.name in DELETIONS or any(name_of(outer) in ("ins", "moveTo") for outer in part.path)
