"""Sorting the lines of pasted ordering questions into one group of items for each question."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from seamline.exams.lines import NUMBER, Line, Pasted, kind_of
from seamline.text.layout import has_stop, sentences_of
from seamline.text.lists import ITEM, form_a_run, label_in

# The label of a sentence whose place is given: "S1:", "S6." or "Last sentence:".
_FIXED_LABEL = re.compile(
    r"\s*\(?(?:S[-_ ]?(\d\d?)|(first|last|opening|closing)(?: sentence)?)"
    r"(?:\s*[.):–-]|(?<=\d)\s)\s*",
    re.I,
)
_OPENING_LABEL = re.compile(r"\W*(?:S\W?1\b|first|opening)", re.I)
# The end of an instruction that names the first item: "Begin with C." or "starting with (b)".
_BEGIN_WITH = re.compile(r"\b(?:begin|start)(?:n?ing)? with (?:sentence )?\(?(\w)\)?\.?$", re.I)
# The space after punctuation, where the next item on a line may begin.
_BETWEEN_ITEMS = re.compile(r"""(?:(?<=[.!?:;/])|(?<=[.!?]["'”’)]))\s+(?=\S)""")


@dataclass
class Item:
    text: str
    label: str | None  # None for a sentence whose place is given
    words_start: int = 0  # in the text, after any label

    @property
    def has_a_prefix(self) -> bool:
        """Whether its text opens with a label of either kind, such as "B." or "S1:"."""
        return self.words_start > 0

    @property
    def is_the_given_ending(self) -> bool:
        return bool(_FIXED_LABEL.match(self.text)) and not _OPENING_LABEL.match(self.text)

    @property
    def is_lettered(self) -> bool:
        return self.label is not None and self.label.isalpha()


@dataclass
class Group:
    """The lines that have been gathered for one question."""

    question: Pasted
    items: list[Item] = field(default_factory=list)
    options: list[Line] = field(default_factory=list)
    has_a_rubric: bool = False  # an instruction, options, a key or a given end
    is_spread: bool = False  # whether its items are not simply one a line
    named_first: str | None = None  # the label that an instruction says to begin with

    @property
    def labels(self) -> list[str]:
        return [item.label for item in self.items if item.label]

    @property
    def is_closed(self) -> bool:
        """Whether its options or its key have come, after which no item can."""
        return bool(self.options or "answer" in self.question.fields)

    def ends_before(self, line: Line, following: Line | None) -> bool:
        """Return whether `line` begins the next question."""
        if len(self.labels) < 2:
            return False
        is_last = following is None or following.kind in ("options", "key")
        if line.kind == "instruction":  # it may stand between the items and their options
            return self.is_closed or not is_last
        if line.kind != "text":
            heads_options = following is not None and following.kind == "options"
            return line.kind == "number" and not heads_options
        item = _item(line.text)
        if item.label:
            return self.is_closed or item.label in self.labels
        if item.has_a_prefix:
            return self.is_closed or bool(_OPENING_LABEL.match(item.text))
        return line.opens_block and (self.is_closed or not is_last)

    def add(self, line: Line, following: Line | None, shares_its_line: bool) -> None:
        """Add a line to the items or the options, or else hand it to the question."""
        if line.kind in ("instruction", "options", "key"):
            self.has_a_rubric = True
        if line.kind == "instruction" and (named := _BEGIN_WITH.search(line.text)):
            self.named_first = named[1]
        if line.kind == "options":
            self.options.append(line)
            return
        if line.kind != "text":
            self.question.take(line)
            return
        item = _item(line.text)
        is_right_under_an_item = self.labels and not line.opens_block
        if item.has_a_prefix or not is_right_under_an_item:
            self._add_item(item, is_apart=line.opens_block or shares_its_line)
        elif self._is_a_remark(following):
            self.question.take(line)
        else:
            self.items[-1].text += f"\n{line.text}"

    def _add_item(self, item: Item, is_apart: bool) -> None:
        if item.has_a_prefix and not item.label:
            self.has_a_rubric = True
        if is_apart and item.label and self.labels:
            self.is_spread = True
        self.items.append(item)

    def _is_a_remark(self, following: Line | None) -> bool:
        """Return whether a line right under the last item is a remark, and no part of the item.

        It is one if no more text follows it, and the items are single, whole sentences.
        """
        if self.is_closed:
            return True
        if following and following.kind == "text" and not following.opens_block:
            return False
        latest_texts = [item.text for item in self.items[-9:] if item.label]
        return len(self.labels) > 2 and all(map(_is_one_sentence, latest_texts))


def group_by_question(exam_lines: list[Line]) -> list[Group]:
    """Return the items, options and other lines in one group for each question."""
    lines = list(_with_numbers_resolved(exam_lines))
    if not lines:
        return []
    groups = [Group(Pasted(lines[0].number))]
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        parts = _run_together_parts(line)
        for part in parts or [line]:
            if groups[-1].ends_before(part, following):
                groups.append(Group(Pasted(part.number)))
            groups[-1].add(part, following, shares_its_line=bool(parts))
    for group in groups:
        _unlabel_numbered_ends(group.items)
    return groups


def _with_numbers_resolved(lines: list[Line]) -> Iterator[Line]:
    """Yield the lines, having decided whether the number that opens each is an item's.

    A question's number before its first item becomes a line of its own. A numbered item that
    only looks like an instruction becomes text.
    """
    labels = [_item(line.text).label or "" for line in lines]
    for index, line in enumerate(lines):
        label_above = labels[index - 1] if index > 0 else ""
        label_below = labels[index + 1] if index + 1 < len(lines) else ""
        is_among_numbers = label_above.isdigit() or label_below.isdigit()
        number = NUMBER.match(line.text)
        if number and not is_among_numbers and _item(line.text[number.end() :]).has_a_prefix:
            yield line._replace(text=number[0], kind="number")
            yield Line(line.number, line.text[number.end() :], "text", opens_block=False)
        elif line.kind == "instruction" and labels[index].isdecimal():
            place = int(labels[index])
            ends_a_list = label_above == str(place - 1) and not line.opens_block and not label_below
            is_an_item = ends_a_list or label_below == str(place + 1)
            yield line._replace(kind="text") if is_an_item else line
        else:
            yield line


def _run_together_parts(line: Line) -> list[Line]:
    """Return as lines the instruction, items and options that a line runs together, or none."""
    starts, labels = _part_starts(line)
    follows_an_instruction = line.kind == "instruction" and any(start > 0 for start in starts)
    # The first label may be the question's number.
    if not (form_a_run(labels) or form_a_run(labels[1:]) or follows_an_instruction):
        return []
    edges = [*sorted({0, *starts}), len(line.text)]
    return [_part_of(line, start, end) for start, end in pairwise(edges)]


def _part_starts(line: Line) -> tuple[list[int], list[str]]:
    """Return where each item on a line starts, then where any options do, and the items' labels."""
    offsets = [0]
    if line.kind in ("text", "instruction"):
        offsets += [space.end() for space in _BETWEEN_ITEMS.finditer(line.text)]
    starts: list[int] = []
    labels: list[str] = []
    for offset in offsets:
        opening = line.text[offset : offset + 40]
        item = _item(opening)
        may_open_options = item.has_a_prefix or opening[:8].lower() in ("options:", "choices:")
        if (
            offset > 0
            and may_open_options
            and _part_of(line, offset, offset + 300).kind == "options"
        ):
            starts.append(offset)
            break
        touches_a_label = starts and offset <= starts[-1] + 4  # as the A of "1. A. Lee left." does
        if item.has_a_prefix and not touches_a_label and item.label not in labels:
            starts.append(offset)
            if item.label:
                labels.append(item.label)
    return starts, labels


def _part_of(line: Line, start: int, end: int) -> Line:
    """Return a stretch of a line as a line, whose kind is judged anew."""
    text = line.text[start:end].strip()
    return Line(line.number, text, kind_of(text), line.opens_block and start == 0)


def _item(text: str) -> Item:
    """Return a text as an item, with the label that opens it, if any does."""
    if fixed_label := _FIXED_LABEL.match(text):
        return Item(text, None, fixed_label.end())
    mark = ITEM.match(text)
    if mark and (mark["name"] or mark["circled"]):
        return Item(text, label_in(mark), mark.end())
    return Item(text, None)


def _is_one_sentence(text: str) -> bool:
    return has_stop(text) and len(sentences_of(text, "running")) < 2


def _unlabel_numbered_ends(items: list[Item]) -> None:
    """Among lettered items, take the label from a first or last one that has a number.

    Such are 1 and 6 around P to S, or a question's number before its opening.
    """
    if not any(item.is_lettered for item in items):
        return
    for item in (items[0], items[-1]):
        if not item.is_lettered:
            item.label = None
