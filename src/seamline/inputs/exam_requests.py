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
from seamline.inputs.source import RequestMaker, Source
from seamline.records.record import Record

Command = Literal["insert", "order", "fill"]
ExamRequest = ToInsert | ToOrder | ToFill

_COMMANDS: tuple[Command, ...] = ("fill", "insert", "order")  # the strictest reader first
_READERS: dict[Command, Callable[[str], list[Pasted]]] = {
    "fill": gapped_questions,
    "insert": partial(insertion_questions, sentence=None),
    "order": ordering_questions,
}
_REQUEST_MAKERS: dict[Command, RequestMaker[ExamRequest]] = {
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
    """Return the source's questions as that command reads them."""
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
    """Return the commands for the source's questions: several for a mixed quiz, none if unclear."""
    text = source.pasted_text
    if not text:
        return _commands_for_records(source)
    on_the_sheet = [command for command in _COMMANDS if _sheet_questions(text, command)]
    if on_the_sheet:
        return on_the_sheet

    able = [command for command in _COMMANDS if _can_read(source, command)]
    instructed = _commands_in_instructions(text)
    able_and_instructed = [command for command in able if command in instructed]
    if "fill" in (able_and_instructed or able):  # only it needs both gaps and lettered sentences
        return ["fill"]
    if not instructed and able == ["order"] and _may_lack_its_sentence(text):
        return []
    # A command that the instructions name, and that cannot read the text, will say why.
    likely = able_and_instructed or instructed or able
    return likely if len(likely) == 1 else []


def refuse_unanswered_kinds(source: Source) -> None:
    """Raise an error that names the kind of question, if it is one that no command answers."""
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
    by_line = sorted(zip(lines, requests, strict=True), key=lambda pair: pair[0])
    return [request for _, request in by_line]


def _commands_in_instructions(text: str) -> list[Command]:
    """Return the commands whose cue words are in the exam's instructions."""
    lines, _ = read_exam_lines(text)
    instructions = " ".join(line.text for line in lines if line.kind == "instruction")
    return [command for command in _COMMANDS if _CUES[command].search(instructions)]


def _commands_for_records(source: Source) -> list[Command]:
    """Return each command that can read a record which no stricter command can."""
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
    """Return the command's questions on one of Seamline's worksheets, if the text is one."""
    try:
        return sheet_questions(text, command)
    except ExamError:  # the sheet has questions only for others
        return []


def _may_lack_its_sentence(text: str) -> bool:
    """Return whether the text may be an insertion question without its sentence to insert.

    Its slots would then look like the labels of items to order.
    """
    try:
        insertion_questions(text)
    except ExamError:
        return not all(question.fields.get("options") for question in ordering_questions(text))
    return False


def _can_read(source: Source, command: Command) -> bool:
    """Return whether the command finds valid questions in the source's text.

    Any text can be ordered, so one that is no exam counts only if its items are labelled.
    """
    try:
        questions = _READERS[command](source.pasted_text)
        if questions:
            records = [Record(source.path, pasted.line, pasted.fields) for pasted in questions]
            requests = list(source.requests(_REQUEST_MAKERS[command], records))
            return bool(requests)
        if command != "order":
            return False
        return all(any(request.labels) for request in source.requests(ordering_of))
    except SeamlineError:
        return False
