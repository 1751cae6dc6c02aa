"""Insertion questions as TOEFL and the Korean CSAT print them."""

import re
from itertools import pairwise

from seamline.errors import shortened
from seamline.exams.insertion_lines import Group, bare_sentence, group_by_question, split_line
from seamline.exams.keys import plain_label
from seamline.exams.lines import ExamError, Line, Pasted, read_exam_lines, with_keys
from seamline.exams.other_kinds import refuse_other_kinds
from seamline.exams.sheets import sheet_questions
from seamline.exams.slot_options import count_up, gap_options, is_a_row_of_labels, slot_options
from seamline.text.layout import has_stop
from seamline.text.lists import ITEM
from seamline.text.marks import find_marks
from seamline.text.splitting import unwrapped

_OF_INSERTING = re.compile(r"sentence|square|insert|best fit|문장|句", re.I)


def insertion_questions(text: str, sentence: str | None = None) -> list[Pasted]:
    """Return the insertion questions in a paste, or none if it is no exam.

    If the `sentence` is given apart, only an instruction to insert makes the text an exam.
    """
    if sentence is None:
        questions = sheet_questions(text, "insert")
        if questions:
            return questions
    lines, key_list = read_exam_lines(text)
    parts = [part for line in lines for part in split_line(line)]
    refuse_other_kinds(parts, is_in_a_draft=sentence is not None)
    if sentence is not None and not any(map(_asks_to_insert, parts)):
        return []
    groups = group_by_question(parts)
    if not all(group.marked for group in groups):
        return []
    return with_keys([_question(group, sentence) for group in groups], key_list)


def _asks_to_insert(line: Line) -> bool:
    return line.kind == "instruction" and bool(_OF_INSERTING.search(line.text))


def _question(group: Group, sentence: str | None) -> Pasted:
    """Return the question that a group's lines make."""
    lines = group.lines
    outside = group.outside_the_passage()
    _refuse_unread_options([lines[index] for index in outside])
    question = Pasted(lines[0].number)
    if sentence is None:
        sentence_index = _index_of_the_sentence(group)
        question.fields["sentence"] = unwrapped(bare_sentence(lines[sentence_index].text))
        left_out = {sentence_index}
    else:  # the paste may hold it as well
        words = sentence.split()
        left_out = {index for index in outside if bare_sentence(lines[index].text).split() == words}

    titles = {index for index in outside if not has_stop(lines[index].text)}
    passage: list[str] = []
    for index, line in enumerate(lines):
        if index in left_out:
            continue
        if line.kind != "text" or index in titles:
            question.take(line)
            continue
        if passage:
            passage.append(_space_between(lines[index - 1], line))
        passage.append(line.text)
    question.fields["text"] = "".join(passage)
    _read_options(question, [line for line in lines if line.kind == "options"])
    return question


def _index_of_the_sentence(group: Group) -> int:
    """Return which line is the sentence to insert, or raise if there is none or several."""
    likeliest = group.likeliest_sentences()
    if len(likeliest) == 1:
        return likeliest[0]
    if likeliest:
        quoted = [f'"{shortened(group.lines[index].text, 30)}"' for index in likeliest[:3]]
        cause = f"the sentence to insert could be {' or '.join(quoted)}"
    else:
        cause = "there is no sentence to insert"
    raise ExamError(group.lines[0].number, f"{cause}; give it with --sentence")


def _space_between(previous: Line, line: Line) -> str:
    if line.opens_block:
        return "\n\n"
    return " " if previous.number == line.number else "\n"


def _refuse_unread_options(outside: list[Line]) -> None:
    """Raise if lettered lines stand beside the passage, since they answer some other question."""
    labelled_lines = []
    labels = []
    for line in outside:
        item = ITEM.match(line.text)
        if item and item["name"]:
            labelled_lines.append(line)
            labels.append(item["name"])
    if count_up(labels) and labels[0].isalpha():
        first = labelled_lines[0]
        raise ExamError(
            first.number,
            f'the option "{shortened(first.text, 30)}" names no slot, so this is a kind of '
            "question that `insert` does not answer; `seamline fill` chooses among sentences",
        )


def _read_options(question: Pasted, lines: list[Line]) -> None:
    """Add to a question the options that name its slots, or places beside numbered sentences.

    Options that only repeat the slots' labels stay set aside.
    """
    text = " ".join(line.text for line in lines)
    if gaps := gap_options(text):
        passage = question.fields.pop("text")
        question.fields |= _slots_beside_sentences(passage, gaps, lines[0])
    elif options := slot_options(text):
        if all(plain_label(option.label) == plain_label(option.slot) for option in options):
            return
        question.fields["slot_options"] = options
    elif is_a_row_of_labels(text):
        return
    else:
        raise ExamError(
            lines[0].number,
            f'the options "{shortened(text, 30)}" cannot be read; write each as "A. Option 4", '
            "or delete them and give the key as a slot",
        )
    question.aside = [line for line in question.aside if line.kind != "options"]


def _slots_beside_sentences(text: str, gaps: dict[str, int], options: Line) -> dict[str, object]:
    """Return the fields of a passage whose marks number its sentences, with a slot an option."""
    marked = find_marks(text, "numbers")
    assert marked
    opening, *sentences = marked.segments
    cuts = sorted(gaps.values())
    repeats_a_place = len(set(cuts)) < len(cuts)
    if cuts[0] < 0 or cuts[-1] > len(sentences) or repeats_a_place:
        raise ExamError(options.number, "these options repeat a place, or name no sentence")
    edges = [0, *cuts, len(sentences)]
    segments = [" ".join(sentences[start:end]) for start, end in pairwise(edges)]
    segments[0] = f"{opening} {segments[0]}".strip()
    return {"segments": segments, "slot_labels": sorted(gaps, key=lambda label: gaps[label])}
