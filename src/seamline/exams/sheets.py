"""Reading back the sheets that `quiz` writes, whose layout is known exactly.

So a sheet may mix kinds and versions, and a passage's own words are never taken for an instruction.
Any other text, and a sheet whose layout was changed, is left to the readers of pasted exams.
"""

import re
from typing import Any, NamedTuple

from seamline.errors import SeamlineError, note_once
from seamline.exams.lines import ExamError, Pasted, kind_of
from seamline.text.question import slot_label
from seamline.text.splitting import split_sentences

INSTRUCTIONS = {
    "insert": "Where does the following sentence fit best in the passage?",
    "order": "Put the sentences in the correct order.",
    "blocks": "Put the three parts in the correct order after the opening.",
    "fill": "Choose the sentence that fits each gap. There is one extra sentence.",
}
BEGIN_WITH = "Begin with"  # and a letter, after the instruction to order
COMMANDS = {"insert": "insert", "order": "order", "blocks": "order", "fill": "fill"}
KEY_HEADING = "Answer key"
BLANK = "______"

_KINDS = {instruction: kind for kind, instruction in INSTRUCTIONS.items()}
_INSTRUCTION = re.compile(rf"(.*?)(?: {BEGIN_WITH} ([A-H])\.)?")
_QUESTION = re.compile(r"Question (\d{1,4})(?: \((?:easier|harder)\))?")
_VERSION = re.compile(r"Version ([A-Z])")
_KEY_HEADING = re.compile(rf"{KEY_HEADING}(?:, version ([A-Z]))?")
# "1. B", "2. C A B" or "3. (1) B (2) D", perhaps with a word in brackets after it.
_KEY = re.compile(r"(\d{1,4})\. ((?:\(\d\d?\) )?[A-Z](?: +(?:\(\d\d?\) )?[A-Z])*)(?: \([a-z]+\))?")
_SLOT = re.compile(r"\[([A-H])\]")
_GAP = re.compile(rf"\(\d\d?\)\s{BLANK}")
_ITEM = re.compile(r"([A-H])\.\s+(\S.*)")
_TO_WRITE_ON = re.compile(r"Your answer:[\s_()\d]*")


class OtherKindError(SeamlineError):
    """A question of a mixed quiz is for another command. The rest can still be answered."""

    def __init__(self, kind: str) -> None:
        super().__init__(f"`{kind}` questions are left for `seamline {COMMANDS[kind]}`")


class _PrintedQuestion(NamedTuple):
    line: int
    version: str | None
    number: str
    kind: str
    first: str | None  # the letter of the sentence to begin with
    body: list[str]  # its lines, of which each is a paragraph or an item


def has_marks(sentence: str) -> bool:
    """Return whether a part of it looks like a slot or a gap, to a pupil as to this reader."""
    return bool(_SLOT.search(sentence)) or "___" in sentence


def refuse_kind_of_another_command(kind: object, command: str) -> None:
    """Raise if a record's `kind` is one that `quiz` writes for another command."""
    if isinstance(kind, str) and COMMANDS.get(kind, command) != command:
        raise OtherKindError(kind)


def sheet_questions(text: str, command: str) -> list[Pasted]:
    """Return the questions that the command answers, or none if the text is no such sheet."""
    lines = [line.strip() for line in re.split(r"\r\n?|\n", text)]
    question_lines, key_lines = _split_at_the_key(lines)
    printed = _printed_questions(question_lines)
    records = [_fields(question) for question in printed]
    if not printed or None in records:
        return []
    keys = _keys(key_lines)
    answers = [keys.get((question.version, question.number)) for question in printed]
    if key_lines and None in answers:
        return []

    questions = []
    other_kinds: list[str] = []
    for question, fields, answer in zip(printed, records, answers, strict=True):
        if fields and COMMANDS[question.kind] == command:
            questions.append(Pasted(question.line, fields | {"answer": answer}))
        elif question.kind not in other_kinds:
            other_kinds.append(question.kind)
    if not questions:
        commands = dict.fromkeys(f"`seamline {COMMANDS[kind]}`" for kind in other_kinds)
        cause = f"this sheet has questions only for {' and '.join(commands)}"
        raise ExamError(printed[0].line, cause)
    for kind in other_kinds:
        note_once(str(OtherKindError(kind)))
    return questions


def _split_at_the_key(lines: list[str]) -> tuple[list[str], list[str]]:
    """Return the lines above the first heading of an answer key, and the rest."""
    for index, line in enumerate(lines):
        if _KEY_HEADING.fullmatch(line):
            return lines[:index], lines[index:]
    return lines, []


def _printed_questions(lines: list[str]) -> list[_PrintedQuestion]:
    """Return the sheet's questions, or none if any lacks an instruction that `quiz` writes."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line]
    questions: list[_PrintedQuestion] = []
    version = None
    is_in_a_question = False
    for place, (number, line) in enumerate(filled):
        if heading := _QUESTION.fullmatch(line):
            next_line = filled[place + 1][1] if place + 1 < len(filled) else ""
            instruction = _INSTRUCTION.fullmatch(next_line)
            if not instruction or instruction[1] not in _KINDS:
                return []
            kind, first = _KINDS[instruction[1]], instruction[2]
            questions.append(_PrintedQuestion(number, version, heading[1], kind, first, body=[]))
            is_in_a_question = True
        elif label := _VERSION.fullmatch(line):
            version = label[1]
            is_in_a_question = False
        elif _TO_WRITE_ON.fullmatch(line):
            is_in_a_question = False
        elif is_in_a_question:
            questions[-1].body.append(line)
    # The first line of each body is its instruction.
    return [question._replace(body=question.body[1:]) for question in questions]


def _keys(lines: list[str]) -> dict[tuple[str | None, str], str]:
    """Return each key by its version and its question's number."""
    keys = {}
    version = None
    for line in lines:
        if heading := _KEY_HEADING.fullmatch(line):
            version = heading[1]
        elif key := _KEY.fullmatch(line):
            keys[version, key[1]] = key[2]
    return keys


def _fields(question: _PrintedQuestion) -> dict[str, Any] | None:
    """Return a question as a record, or None if it is not laid out as `quiz` does it."""
    if question.kind == "insert":
        return _insertion_fields(question.body)
    given, listed = _split_at_the_list(question.body)
    items = _lettered_items(listed)
    if not items:
        return None
    if question.kind == "fill":
        return _gap_fields(given, items)
    opening_lines = 1 if question.kind == "blocks" else 0
    if len(given) != opening_lines:
        return None
    return _ordering_fields(given, listed, items, question.first)


def _split_at_the_list(body: list[str]) -> tuple[list[str], list[str]]:
    """Return the lines above the last one that is lettered A, and the rest."""
    for index in reversed(range(len(body))):
        if re.match(r"A\.\s", body[index]):
            return body[:index], body[index:]
    return body, []


def _lettered_items(lines: list[str]) -> dict[str, str]:
    """Return each item's text by its letter, or nothing unless the lines run A, B, C, ..."""
    items = {}
    for index, line in enumerate(lines):
        item = _ITEM.fullmatch(line)
        if not item or item[1] != slot_label(index):
            return {}
        items[item[1]] = item[2]
    return items if len(items) > 1 else {}


def _insertion_fields(body: list[str]) -> dict[str, Any] | None:
    """Return the record of a sentence above a passage with slots, or None if it is not that."""
    passage = body[1:]
    parts = _SLOT.split("\n\n".join(passage))
    segments, labels = parts[::2], parts[1::2]
    if len(labels) < 2 or not _are_in_sequence(labels):
        return None
    sentence = body[0]
    if len(split_sentences(sentence)) > 1 or not all(map(_is_a_paragraph, passage)):
        return None
    return {"sentence": sentence, "segments": segments, "slot_labels": labels}


def _gap_fields(passage: list[str], items: dict[str, str]) -> dict[str, Any] | None:
    """Return the record of a passage with gaps and its candidates, or None if it has no gap."""
    segments = _GAP.split("\n\n".join(passage))
    if len(segments) < 2 or not all(map(_is_a_paragraph, passage)):
        return None
    return {"segments": segments, "candidates": list(items.values()), "labels": list(items)}


def _ordering_fields(
    opening: list[str], listed: list[str], items: dict[str, str], first: str | None
) -> dict[str, Any]:
    """Return the record of single sentences to order, or of longer parts after an opening."""
    if not opening:
        blocks = [[text] for text in items.values()]
        return {"sentences": listed, "labels": list(items), "blocks": blocks, "first": first}
    blocks = [split_sentences(text) for text in (*opening, *items.values())]
    return {"sentences": opening + listed, "labels": [None, *items], "blocks": blocks, "first": 0}


def _are_in_sequence(labels: list[str]) -> bool:
    return labels == list(map(slot_label, range(len(labels))))


def _is_a_paragraph(line: str) -> bool:
    """Return whether a line is a whole paragraph: no wrapped line, key, option or instruction."""
    kind = kind_of(line)
    is_text = kind == "text" or (kind == "instruction" and has_marks(line))
    is_wrapped = re.search(r"[a-z,]$", line)
    return is_text and not is_wrapped
