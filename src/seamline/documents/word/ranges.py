"""The stretches of a Word document that belong together: fields, bookmarks, comments and links."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from seamline.documents.blocks import Kind, Role
from seamline.documents.word.elements import attribute, name_of
from seamline.documents.word.parts import DELETIONS, Part
from seamline.text.layout import has_stop
from seamline.text.splitting import Span

_RANGE_MARK = re.compile(r"(bookmark|perm|\w+Range)(Start|End)")
_CITATION = re.compile(r"\s*(?:ADDIN\s+(?:ZOTERO_ITEM|CSL_CITATION|EN\.CITE)|CITATION|NOTEREF)\b")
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


@dataclass
class Ranges:
    """What `find_ranges` learns of a document's parts, which it also gives their roles."""

    ties: list[Span] = field(default_factory=list)
    generated: list[tuple[Kind, Span]] = field(default_factory=list)  # contents and references


def find_ranges(parts: Sequence[Part]) -> Ranges:
    ranges = Ranges()
    fields: list[_Field] = []
    opened: dict[Hashable, int] = {}
    pairs: list[tuple[int, int, Hashable]] = []
    for index, part in enumerate(parts):
        if part.name == "fldChar":
            step = attribute(part.element, "fldCharType")
            if step == "begin":
                fields.append(_Field(index))
            elif step == "separate" and fields:
                fields[-1].has_its_result = True
            elif step == "end" and fields:
                ended = fields.pop()
                is_a_link = "HYPERLINK" in ended.instruction
                pairs.append((ended.first, index, "link" if is_a_link else FIELD))
                _read_field(ended, index, parts, ranges)
        elif part.name == "instrText" and fields and not fields[-1].has_its_result:
            fields[-1].instruction += part.element.text or ""  # type: ignore[union-attr]
        elif key := _range_key(part):
            if _opens(part):
                opened[key] = index
            elif key in opened:
                pairs.append((opened.pop(key), index, _label(part, key)))

    for first, last, label in pairs:
        _tie(parts, first, last, label, ranges)
    ranges.ties += _replacements(parts)
    return ranges


def _range_key(part: Part) -> Hashable:
    """Return what the two ends of a range share; nothing for any other part."""
    if part.element is None:
        is_an_edge = part.role in (Role.OPEN, Role.CLOSE)
        return ("container", id(part.path[-1])) if is_an_edge else None
    mark = _RANGE_MARK.fullmatch(part.name)
    return mark and (mark[1], attribute(part.element, "id"))


def _opens(part: Part) -> bool:
    return part.role is Role.OPEN or part.name.endswith("Start")


def _label(closing: Part, key: Hashable) -> Hashable:
    if closing.element is not None:
        return key
    container = name_of(closing.path[-1])
    return FIELD if container == "fldSimple" else container


def _tie(parts: Sequence[Part], first: int, last: int, label: Hashable, ranges: Ranges) -> None:
    """A range around no words, such as an index entry, is anchored like a picture."""
    inside = parts[first + 1 : last]
    if not any(part.read.strip() for part in inside):
        parts[first].role = Role.ANCHOR
        parts[last].role = Role.NOTE if parts[last].role is Role.NOTE else Role.ANCHOR
    else:
        parts[first].role, parts[last].role = Role.OPEN, Role.CLOSE
    ranges.ties.append((parts[first].start, parts[last].end))
    for part in inside:
        part.within |= {label}


def _read_field(ended: _Field, last: int, parts: Sequence[Part], ranges: Ranges) -> None:
    for kind, instruction in _GENERATED.items():
        if instruction.match(ended.instruction):
            ranges.generated.append((kind, (parts[ended.first].start, parts[last].end)))
    if not _CITATION.match(ended.instruction):
        return
    result = parts[ended.first : last]
    before = "".join(part.read for part in parts[max(0, ended.first - 9) : ended.first])
    before = before.rpartition("\n")[2]
    is_a_mark = re.match(r"[(\[\d]", "".join(part.read for part in result).lstrip())
    if is_a_mark and has_stop(before):  # it cites a source for the sentence that has just ended
        for part in result:
            part.read = ""
            if part.role is Role.TEXT:
                part.role = Role.NOTE
        parts[last].role = Role.NOTE


def _replacements(parts: Sequence[Part]) -> list[Span]:
    """Return the stretches in which a tracked insertion takes a deletion's place."""
    ties = []
    for is_tracked, run in groupby(parts, key=_is_tracked):
        changed = [part for part in run if part.source.strip()]
        has_a_deletion = any(part.name in DELETIONS for part in changed)
        if is_tracked and has_a_deletion and any(part.read.strip() for part in changed):
            first, last = changed[0], changed[-1]
            start = first.end - len(first.source.lstrip())
            ties.append((start, last.start + len(last.source.rstrip())))
    return ties


def _is_tracked(part: Part) -> bool:
    return part.name in DELETIONS or any(name_of(outer) in ("ins", "moveTo") for outer in part.path)
