"""The questions of a pasted exam, when no command says of which kind they are."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Literal

from seamline.errors import InputError, SeamlineError
from seamline.exams.gapped import gapped_questions
from seamline.exams.insertion import insertion_questions
from seamline.exams.lines import ExamError, Pasted, read_exam_lines
from seamline.exams.ordering import ordering_questions
from seamline.exams.other_kinds import refuse_other_kinds
from seamline.exams.sheets import sheet_questions
from seamline.inputs.draft_requests import is_one_passage
from seamline.inputs.gap_requests import ToFill, filling_of
from seamline.inputs.requests import ToInsert, ToOrder, insertion_of, ordering_of
from seamline.inputs.source import Check, Source
from seamline.records.record import Record

Command = Literal["insert", "order", "fill"]
ExamRequest = ToInsert | ToOrder | ToFill

_COMMANDS: tuple[Command, ...] = ("fill", "insert", "order")  # the strictest reader first
_READERS: dict[Command, Callable[[str], list[Pasted]]] = {
    "fill": gapped_questions,
    "insert": partial(insertion_questions, sentence=None),
    "order": ordering_questions,
}
_CHECKS: dict[Command, Check[ExamRequest]] = {
    "fill": filling_of,
    "insert": insertion_of,
    "order": ordering_of,
}
_CUES: dict[Command, re.Pattern[str]] = {
    "fill": re.compile(r"\b(?:gaps|blanks|removed|extra|spare)\b", re.I),
    "insert": re.compile(r"\b(?:where|insert\w*|added|squares?)\b|들어가", re.I),
    "order": re.compile(r"\b(?:order|(?:re-?)?arrange\w*|sequence\w*|jumbled)\b|순서", re.I),
}


def requests_of(source: Source, command: Command, sentence: str | None = None) -> list[ExamRequest]:
    """Return the questions as that command reads them."""
    if command == "fill":
        return list(source.requests(filling_of, source.exam(gapped_questions)))
    if command == "order":
        records = source.exam(ordering_questions) or source.as_one_document()
        return list(source.requests(ordering_of, records))
    records = source.exam(partial(insertion_questions, sentence=sentence))
    if sentence and not records and is_one_passage(source.pasted_text, source.reading.marks):
        records = [Record(source.path, 1, {"text": source.pasted_text})]
    return list(source.requests(partial(insertion_of, sentence=sentence), records))


def commands_for(source: Source) -> list[Command]:
    """Return those that answer its questions: several for a mixed quiz, and none if in doubt."""
    text = source.pasted_text
    if not text:
        return _commands_for_records(source)
    if on_a_sheet := [command for command in _COMMANDS if _sheet_questions(text, command)]:
        return on_a_sheet
    able = [command for command in _COMMANDS if _reads(source, command)]
    lines, _ = read_exam_lines(text)
    instructions = " ".join(line.text for line in lines if line.kind == "instruction")
    named = [command for command in _COMMANDS if _CUES[command].search(instructions)]
    agreed = [command for command in able if command in named]
    if "fill" in (agreed or able):  # only it needs both gaps and lettered sentences
        return ["fill"]
    if not named and able == ["order"] and _may_lack_its_sentence(text):
        return []
    # A command that is named and cannot read the text will say why.
    likely = agreed or named or able
    return likely if len(likely) == 1 else []


def refuse_unanswered_kinds(source: Source) -> None:
    """Raise, and name the kind, if it asks for something that no command does."""
    try:
        refuse_other_kinds(read_exam_lines(source.pasted_text)[0])
    except ExamError as error:
        raise InputError(source.path, error.line, str(error)) from None


def mixed_requests(source: Source, commands: list[Command]) -> list[ExamRequest]:
    """Return the questions of all these commands, in the order of the input."""
    if len(commands) == 1:
        return requests_of(source, commands[0])
    requests = [request for command in commands for request in requests_of(source, command)]
    text = source.pasted_text
    lines = [question.line for command in commands for question in _sheet_questions(text, command)]
    if len(lines) != len(requests):
        return requests
    return [requests[index] for index in sorted(range(len(lines)), key=lines.__getitem__)]


def _commands_for_records(source: Source) -> list[Command]:
    commands: list[Command] = []
    answered: set[str | int] = set()
    for command in _COMMANDS:
        with suppress(SeamlineError):
            ids = {request.id for request in requests_of(source, command)}
            if ids - answered:
                commands.append(command)
                answered |= ids
    return commands


def _sheet_questions(text: str, command: Command) -> list[Pasted]:
    try:
        return sheet_questions(text, command)
    except ExamError:  # the sheet has questions only for others
        return []


def _may_lack_its_sentence(text: str) -> bool:
    """Slots without a sentence to insert look like the labels of items to order."""
    try:
        insertion_questions(text)
    except ExamError:
        return not all(question.fields.get("options") for question in ordering_questions(text))
    return False


def _reads(source: Source, command: Command) -> bool:
    """Any text can be ordered, so one that is no exam counts only if its items are labelled."""
    try:
        questions = _READERS[command](source.pasted_text)
        if questions:
            records = [Record(source.path, one.line, one.fields) for one in questions]
            return bool(list(source.requests(_CHECKS[command], records)))
        return command == "order" and all(
            any(request.labels) for request in source.requests(ordering_of)
        )
    except SeamlineError:
        return False
