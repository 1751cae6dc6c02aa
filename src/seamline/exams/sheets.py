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
COMMANDS = {"insert": "insert", "order": "order", "blocks": "order", "fill": "fill"}
KEY_HEADING = "Answer key"
BLANK = "______"

_KINDS = {instruction: kind for kind, instruction in INSTRUCTIONS.items()}
_QUESTION = re.compile(r"Question (\d{1,4})(?: \((?:easier|harder)\))?")
_VERSION = re.compile(r"Version ([A-Z])")
_KEY_HEADING = re.compile(rf"{KEY_HEADING}(?:, version ([A-Z]))?")
_KEY = re.compile(r"(\d{1,4})\. ((?:\(\d\d?\) )?[A-Z](?: +(?:\(\d\d?\) )?[A-Z])*)(?: \([a-z]+\))?")
_SLOT = re.compile(r"\[([A-H])\]")
_GAP = re.compile(rf"\(\d\d?\)\s{BLANK}")
_ITEM = re.compile(r"([A-H])\.\s+(\S.*)")
_TO_WRITE_ON = re.compile(r"Your answer:[\s_()\d]*")


class OtherKindError(SeamlineError):
    """A question of a mixed quiz is for another command. The rest can still be answered."""

    def __init__(self, kind: str) -> None:
        super().__init__(f"`{kind}` questions are left for `seamline {COMMANDS[kind]}`")


class _Printed(NamedTuple):
    line: int
    version: str | None
    number: str
    kind: str
    body: list[str]  # its lines, of which each is a paragraph or an item


def has_marks(sentence: str) -> bool:
    """Return whether a part of it looks like a slot or a gap, to a pupil as to this reader."""
    return bool(_SLOT.search(sentence)) or "___" in sentence


def refuse_another_commands(kind: object, command: str) -> None:
    """Raise if a record's `kind` is one that `quiz` writes for another command."""
    if isinstance(kind, str) and COMMANDS.get(kind, command) != command:
        raise OtherKindError(kind)


def sheet_questions(text: str, command: str) -> list[Pasted]:
    """Return those that the command answers, or none if the text is no such sheet."""
    lines = [line.strip() for line in re.split(r"\r\n?|\n", text)]
    key_start = next(
        (n for n, line in enumerate(lines) if _KEY_HEADING.fullmatch(line)), len(lines)
    )
    printed = _printed_questions(lines[:key_start])
    fields = [_fields(question) for question in printed]
    if not printed or None in fields:
        return []
    keys = _keys(lines[key_start:])
    if key_start < len(lines) and any((q.version, q.number) not in keys for q in printed):
        return []
    questions = []
    for question, its_fields in zip(printed, fields, strict=True):
        if its_fields and COMMANDS[question.kind] == command:
            answer = keys.get((question.version, question.number))
            questions.append(Pasted(question.line, its_fields | {"answer": answer}))
    others = list(dict.fromkeys(q.kind for q in printed if COMMANDS[q.kind] != command))
    if not questions:
        commands = " and ".join(dict.fromkeys(f"`seamline {COMMANDS[kind]}`" for kind in others))
        raise ExamError(printed[0].line, f"this sheet has questions only for {commands}")
    for kind in others:
        note_once(str(OtherKindError(kind)))
    return questions


def _printed_questions(lines: list[str]) -> list[_Printed]:
    filled = [(number, line) for number, line in enumerate(lines, 1) if line]
    questions: list[_Printed] = []
    version, is_inside = None, False
    for place, (number, line) in enumerate(filled):
        if heading := _QUESTION.fullmatch(line):
            instruction = filled[place + 1][1] if place + 1 < len(filled) else ""
            if instruction not in _KINDS:
                return []
            questions.append(_Printed(number, version, heading[1], _KINDS[instruction], []))
            is_inside = True
        elif label := _VERSION.fullmatch(line):
            version, is_inside = label[1], False
        elif _TO_WRITE_ON.fullmatch(line):
            is_inside = False
        elif is_inside:
            questions[-1].body.append(line)
    return [question._replace(body=question.body[1:]) for question in questions]


def _keys(lines: list[str]) -> dict[tuple[str | None, str], str]:
    keys, version = {}, None
    for line in lines:
        if heading := _KEY_HEADING.fullmatch(line):
            version = heading[1]
        elif key := _KEY.fullmatch(line):
            keys[version, key[1]] = key[2]
    return keys


def _fields(question: _Printed) -> dict[str, Any] | None:
    """Return it as a record, or None if it is not laid out as `quiz` does it."""
    body = question.body
    if question.kind == "insert":
        parts = _SLOT.split("\n\n".join(body[1:]))
        segments, labels = parts[::2], parts[1::2]
        if len(labels) < 2 or not _are_in_sequence(labels):
            return None
        if len(split_sentences(body[0])) > 1 or not all(map(_is_a_paragraph, body[1:])):
            return None
        return {"sentence": body[0], "segments": segments, "slot_labels": labels}
    starts = [place for place, line in enumerate(body) if re.match(r"A\.\s", line)]
    given, listed = (body[: starts[-1]], body[starts[-1] :]) if starts else (body, [])
    items = [item for line in listed if (item := _ITEM.fullmatch(line))]
    labels, texts = [item[1] for item in items], [item[2] for item in items]
    if not 1 < len(items) == len(listed) or not _are_in_sequence(labels):
        return None
    if question.kind == "fill":
        segments = _GAP.split("\n\n".join(given))
        if len(segments) < 2 or not all(map(_is_a_paragraph, given)):
            return None
        return {"segments": segments, "candidates": texts, "labels": labels}
    if len(given) != (1 if question.kind == "blocks" else 0):
        return None
    return {
        "sentences": [*given, *listed],
        "labels": [*[None] * len(given), *labels],
        "blocks": [split_sentences(text) if given else [text] for text in (*given, *texts)],
        "first": 0 if given else None,
    }


def _are_in_sequence(labels: list[str]) -> bool:
    return labels == list(map(slot_label, range(len(labels))))


def _is_a_paragraph(line: str) -> bool:
    """Return whether it is a whole one, and no wrapped line, key, option or further instruction."""
    is_text = kind_of(line) == "text" or (has_marks(line) and kind_of(line) == "instruction")
    return is_text and not re.search(r"[a-z,]$", line)
