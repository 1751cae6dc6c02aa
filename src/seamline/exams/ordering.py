"""Ordering questions: labelled items, perhaps with fixed ends and a list of allowed orders."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from seamline.errors import shortened
from seamline.exams.keys import atoms, order_by_labels, plain_label
from seamline.exams.lines import (
    NO_ORDER,
    NUMBER,
    ExamError,
    Line,
    Pasted,
    kind_of,
    read_exam_lines,
    with_keys,
)
from seamline.exams.other_kinds import refuse_other_kinds
from seamline.exams.sheets import sheet_questions
from seamline.text.layout import has_stop, sentences_of
from seamline.text.lists import ITEM, form_a_run, label_in
from seamline.text.marks import CIRCLED

_FIXED = re.compile(
    r"\s*\(?(?:S[-_ ]?(\d\d?)|(first|last|opening|closing)(?: sentence)?)"
    r"(?:\s*[.):–-]|(?<=\d)\s)\s*",
    re.I,
)
_INSIDE = re.compile(r"""(?:(?<=[.!?:;/])|(?<=[.!?]["'”’)]))\s+(?=\S)""")
_NO_ORDER = re.compile(rf"\(?\w[.)]\s*{NO_ORDER}\.?|^(?:options|choices)\s*:", re.I)
_TO_ORDER = re.compile("order|arrange|sequence|scrambl|jumbl", re.I)
_OPENING = re.compile(r"\W*(?:S\W?1\b|first|opening)", re.I)
_OPTION = re.compile(rf"[{CIRCLED}]|(?<!\S)[(\[]?(?:\w|[ivx]+)[.)\]:](?!\S*[-–→,])")


@dataclass
class _Item:
    text: str
    label: str | None  # None for a sentence whose place is given
    start: int = 0  # of its words
    opens_block: bool = False


@dataclass
class _Gathered:
    question: Pasted
    items: list[_Item] = field(default_factory=list)
    options: list[Line] = field(default_factory=list)
    has_a_rubric: bool = False  # an instruction, options, a key or a given end
    is_spread: bool = False  # whether its items are not simply one a line

    @property
    def labels(self) -> list[str]:
        return [item.label for item in self.items if item.label]

    @property
    def is_closed(self) -> bool:
        return bool(self.options or "answer" in self.question.fields)


def ordering_questions(text: str, needs_a_rubric: bool = False) -> list[Pasted]:
    """None if it is no exam. A list with one item a line, and nothing more, is read as any text.

    Unless it `needs_a_rubric`, items that are run together or set apart make one too, provided
    that the text holds nothing else but their opening.
    """
    if questions := sheet_questions(text, "order"):
        return questions
    lines, keys = read_exam_lines(text)
    refuse_other_kinds(lines, is_in_a_draft=needs_a_rubric)
    groups = _gather(list(_renumbered(lines)))
    for group in groups:
        _fix_odd_ends(group.items)
    if not (keys or any(group.has_a_rubric for group in groups)):
        are_bare = all(
            form_a_run(g.labels) and len(g.labels) > 2 and all(i.label for i in g.items[1:])
            for g in groups
        )
        if needs_a_rubric or not (are_bare and any(group.is_spread for group in groups)):
            return []
    if not any(form_a_run(group.labels) for group in groups):
        opening = next((line for line in lines if line.kind != "number"), None)
        is_told = opening and opening.kind == "instruction" and _TO_ORDER.search(opening.text)
        if not (is_told or any(group.options and group.labels for group in groups)):
            return []
    return with_keys([_question(group) for group in groups if group.items], keys)


def _renumbered(lines: list[Line]) -> Iterator[Line]:
    """A number may be a question's, or else an item's that only looks like an instruction."""
    labels = [None, *(_item(line).label for line in lines), None]
    for line, before, own, after in zip(lines, labels, labels[1:], labels[2:], strict=False):
        number = NUMBER.match(line.text)
        inner = number and _item(rest := line._replace(text=line.text[number.end() :]))
        if inner and inner.start and not (after or "").isdigit() and not (before or "").isdigit():
            yield line._replace(text=line.text[: -len(rest.text)], kind="number")
            yield rest._replace(kind="text", opens_block=False)
        elif line.kind == "instruction" and own and own.isdecimal():
            goes_on = before == str(int(own) - 1) and not line.opens_block and after in (None, "")
            yield line._replace(kind="text") if goes_on or after == str(int(own) + 1) else line
        else:
            yield line


def _gather(lines: list[Line]) -> list[_Gathered]:
    groups = [_Gathered(Pasted(lines[0].number))] if lines else []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        for part in _parted(line):
            item = _item(part) if part.kind == "text" else None
            if _begins_anew(group := groups[-1], part, item, following):
                groups.append(group := _Gathered(Pasted(part.number)))
            is_fixed = bool(item and item.start and not item.label)
            group.has_a_rubric |= is_fixed or part.kind in ("instruction", "options", "key")
            goes_on = item and not item.start and group.labels and not part.opens_block
            if part.kind == "options":
                group.options.append(part)
            elif not item or (goes_on and _is_a_remark(group, following)):
                group.question.take(part)
            elif goes_on:
                group.items[-1].text += f"\n{item.text}"
            else:
                is_apart = part.opens_block or part is not line
                group.is_spread |= is_apart and bool(item.label and group.labels)
                group.items.append(item)
    return groups


def _is_a_remark(group: _Gathered, following: Line | None) -> bool:
    """Of a line right under the last item, when all the items are single sentences."""
    is_last = not (following and following.kind == "text" and not following.opens_block)
    are_whole = all(
        has_stop(i.text) and len(sentences_of(i.text, "running")) < 2
        for i in group.items[-9:]
        if i.label
    )
    return group.is_closed or (is_last and len(group.labels) > 2 and are_whole)


def _parted(line: Line) -> Iterator[Line]:
    """Items that were run together, with any instruction before them and options after."""
    cuts = (
        [gap.end() for gap in _INSIDE.finditer(line.text)]
        if line.kind in ("text", "instruction")
        else []
    )
    marks = {at: _item(line._replace(text=line.text[at : at + 40])) for at in [0, *cuts]}
    starts, seen = [], list[str]()
    for at, item in marks.items():
        is_named = line.text[at : at + 8].lower() in ("options:", "choices:")
        if (item.start or is_named) and at and _relined(line, at, at + 300).kind == "options":
            starts.append(at)
            break
        is_clear = not starts or at > starts[-1] + 4  # of the label before, as in "1. A. Lee left."
        if item.start and is_clear and item.label not in seen:
            starts.append(at)
            seen += [item.label] if item.label else []
    follows_an_instruction = line.kind == "instruction" and any(starts)
    if not (form_a_run(seen) or form_a_run(seen[1:]) or follows_an_instruction):
        yield line
        return
    edges = sorted({0, *starts})
    for start, end in zip(edges, [*edges[1:], None], strict=True):
        yield _relined(line, start, end)


def _relined(line: Line, start: int, end: int | None) -> Line:
    text = line.text[start:end].strip()
    return Line(line.number, text, kind_of(text), line.opens_block and not start)


def _item(line: Line) -> _Item:
    if fixed := _FIXED.match(line.text):
        return _Item(line.text, None, fixed.end(), line.opens_block)
    if (mark := ITEM.match(line.text)) and (mark["name"] or mark["circled"]):
        return _Item(line.text, label_in(mark), mark.end(), line.opens_block)
    return _Item(line.text, None, 0, line.opens_block)


def _begins_anew(group: _Gathered, line: Line, item: _Item | None, following: Line | None) -> bool:
    if len(group.labels) < 2:
        return False
    if line.kind == "instruction":  # it may stand between the items and their options
        return group.is_closed or bool(following and following.kind not in ("options", "key"))
    if not item:
        return line.kind == "number" and not (following and following.kind == "options")
    if item.label:
        return group.is_closed or item.label in group.labels
    if item.start:
        return group.is_closed or bool(_OPENING.match(item.text))
    is_last = not following or following.kind in ("options", "key")
    return line.opens_block and (group.is_closed or not is_last)


def _fix_odd_ends(items: list[_Item]) -> None:
    """Such as 1 and 6 around P to S, or a question's number before its opening."""
    if any(item.label and item.label.isalpha() for item in items):
        for item in items[:1] + items[-1:]:
            item.label = item.label if item.label and item.label.isalpha() else None


def _question(group: _Gathered) -> Pasted:
    question, items = group.question, group.items
    if not group.labels:
        if group.options:
            raise ExamError(group.options[0].number, "these options name labels that no item has")
        question.fields["text"] = "\n".join(item.text for item in items)
        return question
    if not form_a_run(group.labels):
        shown = ", ".join(group.labels[:12])
        raise ExamError(question.line, f"the items' labels run {shown}, which skips or repeats one")
    items.sort(key=lambda i: bool(_FIXED.match(i.text)) and not _OPENING.match(i.text))
    are_sentences = has_stop(items[-1].text) and has_stop(items[-2].text)  # and no parts of one
    while are_sentences and not (items[0].start or has_stop(items[0].text)):
        question.aside.append(Line(question.line, items.pop(0).text, "text", False))
    while not (items[0].label or items[1].label):  # an opening of several lines
        items[0].text += "\n" + items.pop(1).text
    if any(not item.label for item in items[1:-1]):
        raise ExamError(
            question.line, "only the first and the last sentence can have a given place"
        )
    number = NUMBER.match(items[0].text) if not items[0].label else None
    items[0].start = number.end() if number else items[0].start
    labels = [item.label for item in items]
    question.fields |= {
        "sentences": [item.text for item in items],
        "labels": labels,
        "blocks": [sentences_of(item.text[item.start :], "running") for item in items],
        "first": None if labels[0] else 0,
        "last": None if labels[-1] else len(items) - 1,
    }
    if options := [pair for line in group.options for pair in _options(line, labels)]:
        question.fields["option_names"] = [name and name.rstrip(".:") for name, _ in options]
        question.fields["options"] = [order for _, order in options]
    return question


def _options(line: Line, labels: list[str | None]) -> list[tuple[str | None, list[int]]]:
    """Each option's label and order. A label is known by its place, as both may be A to D."""
    text, known = _NO_ORDER.sub("", line.text), [plain_label(each) for each in labels if each]
    found, start, name = [], 0, None
    for mark in [*_OPTION.finditer(text), None]:
        body = text[start : mark.start() if mark else None]
        if not atoms(body, known) and not (name and mark):
            name, start = (mark[0], mark.end()) if mark else (None, len(text))
        elif order := order_by_labels(body, labels):
            found.append((name, order))
            name, start = (mark[0], mark.end()) if mark else (None, len(text))
    if text[start:].strip():
        raise ExamError(
            line.number,
            f'the option "{shortened(text[start:], 30)}" does not name each of '
            f"{', '.join(known)} once",
        )
    return found
