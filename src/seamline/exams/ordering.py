"""Ordering questions: labelled items, perhaps with fixed ends and a list of allowed orders."""

import re
from typing import NamedTuple

from seamline.errors import shortened
from seamline.exams.keys import atoms, order_by_labels, plain_label
from seamline.exams.lines import (
    NO_ORDER,
    NUMBER,
    ExamError,
    Line,
    Pasted,
    read_exam_lines,
    with_keys,
)
from seamline.exams.ordering_lines import Group, Item, group_by_question
from seamline.exams.other_kinds import refuse_other_kinds
from seamline.exams.sheets import sheet_questions
from seamline.text.layout import has_stop, sentences_of
from seamline.text.lists import form_a_run
from seamline.text.marks import CIRCLED

# An option that names no order, as "(e) None of these" does, and the heading "Options:".
_NO_ORDER = re.compile(rf"\(?\w[.)]\s*{NO_ORDER}\.?|^(?:options|choices)\s*:", re.I)
_OF_ORDERING = re.compile("order|arrange|sequence|scrambl|jumbl", re.I)
# What may be an option's name: "③", "(a)" or "ii.", but not the first label of "(B)-(A)-(C)".
_OPTION_NAME = re.compile(rf"[{CIRCLED}]|(?<!\S)[(\[]?(?:\w|[ivx]+)[.)\]:](?!\S*[-–→,])")


class _Option(NamedTuple):
    name: str | None
    order: list[int]


def ordering_questions(text: str, needs_a_rubric: bool = False) -> list[Pasted]:
    """Return the ordering questions in a paste, or none if it is no exam.

    A list with one item a line, and nothing more, is no exam. Unless it `needs_a_rubric`, items
    that are run together or set apart are one, if the text holds nothing else but their opening.
    """
    if questions := sheet_questions(text, "order"):
        return questions
    lines, key_list = read_exam_lines(text)
    refuse_other_kinds(lines, is_in_a_draft=needs_a_rubric)
    groups = group_by_question(lines)
    has_a_rubric = key_list or any(group.has_a_rubric for group in groups)
    if not has_a_rubric and (needs_a_rubric or not _are_only_spread_items(groups)):
        return []
    has_items_to_order = any(
        form_a_run(group.labels) or (group.labels and group.options) for group in groups
    )
    if not has_items_to_order and not _opens_by_asking_to_order(lines):
        return []
    return with_keys([_question(group) for group in groups if group.items], key_list)


def _are_only_spread_items(groups: list[Group]) -> bool:
    """Return whether each group is three or more labelled items, not all simply one a line."""
    for group in groups:
        if len(group.labels) < 3 or not form_a_run(group.labels):
            return False
        if not all(item.label for item in group.items[1:]):  # the first may be an opening
            return False
    return any(group.is_spread for group in groups)


def _opens_by_asking_to_order(lines: list[Line]) -> bool:
    for line in lines:
        if line.kind != "number":
            return line.kind == "instruction" and bool(_OF_ORDERING.search(line.text))
    return False


def _question(group: Group) -> Pasted:
    """Return the question that a group's items and options make."""
    question = group.question
    if not group.labels:
        if group.options:
            raise ExamError(group.options[0].number, "these options name labels that no item has")
        question.fields["text"] = "\n".join(item.text for item in group.items)
        return question
    if not form_a_run(group.labels):
        shown = ", ".join(group.labels[:12])
        raise ExamError(question.line, f"the items' labels run {shown}, which skips or repeats one")

    items = sorted(group.items, key=lambda item: item.is_the_given_ending)
    _set_titles_aside(items, question)
    _join_the_opening(items)
    if not all(item.label for item in items[1:-1]):
        cause = "only the first and the last sentence can have a given place"
        raise ExamError(question.line, cause)
    labels = [item.label for item in items]
    question.fields |= {
        "sentences": [item.text for item in items],
        "labels": labels,
        "blocks": [sentences_of(item.text[item.words_start :], "running") for item in items],
        "first": group.named_first if labels[0] else 0,
        "last": None if labels[-1] else len(items) - 1,
    }
    options = [option for line in group.options for option in _options(line, labels)]
    if options:
        names = [option.name.rstrip(".:") if option.name else None for option in options]
        question.fields["option_names"] = names
        question.fields["options"] = [option.order for option in options]
    return question


def _set_titles_aside(items: list[Item], question: Pasted) -> None:
    """Take from the items those at the top that have neither a label nor a stop."""
    if not (has_stop(items[-1].text) and has_stop(items[-2].text)):
        return  # the items are parts of one sentence, so its opening has no stop either
    while not items[0].has_a_prefix and not has_stop(items[0].text):
        title = items.pop(0)
        question.aside.append(Line(question.line, title.text, "text", opens_block=False))


def _join_the_opening(items: list[Item]) -> None:
    """Make one item of the unlabelled ones at the top, whose words start after any number."""
    opening = items[0]
    if opening.label:
        return
    while not items[1].label:
        opening.text += "\n" + items.pop(1).text
    if number := NUMBER.match(opening.text):
        opening.words_start = number.end()


def _options(line: Line, labels: list[str | None]) -> list[_Option]:
    """Return the options on a line, or raise if one does not name each item once.

    Options and items may both be lettered A to D. So a letter names the next option only if the
    option before it is complete.
    """
    text = _NO_ORDER.sub("", line.text)
    item_labels = [plain_label(label) for label in labels if label]
    options = []
    name = None
    start = 0  # of the current option's order
    for next_name in _OPTION_NAME.finditer(text):
        body = text[start : next_name.start()]
        if name or atoms(body, item_labels):
            order = order_by_labels(body, labels)
            if not order:
                continue
            options.append(_Option(name, order))
        name = next_name[0]
        start = next_name.end()

    last_body = text[start:]
    if not atoms(last_body, item_labels):
        return options
    order = order_by_labels(last_body, labels)
    if not order:
        raise ExamError(
            line.number,
            f'the option "{shortened(last_body, 30)}" does not name each of '
            f"{', '.join(item_labels)} once",
        )
    return [*options, _Option(name, order)]
