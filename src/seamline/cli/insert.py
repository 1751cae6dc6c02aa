"""seamline insert"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from seamline.cli.options import (
    AsJson,
    Column,
    Delimiter,
    Encoding,
    File,
    Format,
    Header,
    KeysFrom,
    Layout,
    Marks,
    OutputPath,
    Where,
)
from seamline.cli.streams import Answering, source_of
from seamline.errors import SeamlineError
from seamline.tool import display, models
from seamline.tool.results import Insertion

if TYPE_CHECKING:
    from seamline.inputs.requests import ToInsert
    from seamline.inputs.source import Source
    from seamline.records.record import Record
    from seamline.tool.output import Output


def insert(
    context: typer.Context,
    file: File,
    sentence: Annotated[
        list[str] | None, typer.Option(help="The sentence to insert, unless FILE holds it.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(help="best (the default), fast, likelihood, or a trained run's folder."),
    ] = None,
    as_json: AsJson = False,
    output: OutputPath = None,
    marks: Marks = "auto",
    keys_from: KeysFrom = None,
    format: Format = "auto",
    layout: Layout = "auto",
    encoding: Encoding = None,
    delimiter: Delimiter = None,
    header: Header = None,
    column: Column = None,
    device: Where = "auto",
) -> None:
    """Find where a sentence belongs in a paragraph, or in a whole draft.

    Paste an exam question as it is. A text may mark its slots with [A], (A), [1], a repeated square
    or circled numbers. With no marks, every gap between sentences and both ends are slots. A JSON
    line has a "sentence" and a "context" or the "segments" between the slots, perhaps with an "id"
    and an "answer". A sentence that a draft already holds is moved.

    \b
    Examples:
      seamline insert question.txt
      seamline insert draft.md --sentence "Then it began to rain." --output new.md
      seamline insert questions.jsonl --json > answers.jsonl
    """
    from seamline.inputs.requests import insertion_of
    from seamline.text.edits import Edit
    from seamline.tool import input_warnings, insertion
    from seamline.tool.output import TEXTS, Output

    if len(sentence or []) > 1:
        raise SeamlineError("give --sentence once; `seamline fill` places several sentences")
    missing = sentence[0] if sentence else None
    writer = Output(output, TEXTS) if output else None
    models.find_run(model, "insertion")
    with source_of(context.params) as source:
        draft, records, rewrites = _read_input(source, file, writer, missing)
        edits: list[Edit] = []  # of the latest result; a draft has only one

        def read() -> Iterable["ToInsert"]:
            if draft:
                return [draft]
            return source.requests(partial(insertion_of, sentence=missing), records)

        def warn(request: "ToInsert") -> None:
            question = request.question
            input_warnings.warn_if_not_english([*question.segments, question.missing])

        def solve(requests: Iterable["ToInsert"]) -> Iterator[Insertion]:
            for inserted in insertion.insert(requests, model, device):
                edits[:] = inserted.edits
                yield inserted.result

        def save(answered: list[tuple["ToInsert", Insertion]]) -> None:
            assert writer
            if rewrites:
                writer.write(source.document.saved(edits))
            else:
                texts = [result.text for _, result in answered]
                writer.write_results([asdict(result) for _, result in answered], texts)

        Answering(
            read=read,
            warn=warn,
            solve=solve,
            lines=display.insertion_lines,
            grade=_is_right,
        ).show(as_json, save if writer else None)


class _Input(NamedTuple):
    """What there is to insert into. With no draft and no record, it is the file's own records."""

    draft: "ToInsert | None"
    records: list["Record"]  # an exam's questions, or one passage of several paragraphs
    rewrites: bool = False  # whether the output is the draft itself, with the sentence in it


def _read_input(
    source: "Source", file: str, writer: "Output | None", sentence: str | None
) -> _Input:
    """Return the source as an exam, a draft or records. Refuse an output that would destroy it."""
    from seamline.inputs.draft_requests import draft_to_insert, is_one_passage
    from seamline.records.record import Record

    marks = source.reading.marks
    keeps_the_draft = bool(writer and writer.keeps_the_draft(source))
    exam = _exam_questions(source, sentence, keeps_the_draft)
    if sentence is not None and not exam and keeps_the_draft:
        draft = draft_to_insert(source.document, sentence, marks, is_written_back=True)
        return _Input(draft, [], rewrites=True)

    if writer:
        writer.refuse_to_replace([file, *source.files()])
    if exam or sentence is None:
        return _Input(None, exam)
    if source.is_formatted:
        return _Input(draft_to_insert(source.document, sentence, marks), [])
    if not sentence:  # which reading the records refuses
        return _Input(None, [])

    if source.format == "text":
        if writer and writer.suffix == ".docx":
            if marks == "auto":  # the text is copied into Word, marks and all
                source.reading = source.reading.model_copy(update={"marks": "none"})
        elif marks in ("auto", "none") and _holds_the_sentence(source, sentence):
            return _Input(draft_to_insert(source.document, sentence, marks), [])
    if is_one_passage(source.pasted_text, source.reading.marks):
        return _Input(None, [Record(source.path, 1, {"text": source.pasted_text})])
    return _Input(None, [])


def _exam_questions(
    source: "Source", sentence: str | None, keeps_the_draft: bool
) -> list["Record"]:
    """Return the source's exam questions, if it has any.

    A formatted document with --sentence is a draft, unless it is Word and is not written back.
    """
    from seamline.exams.insertion import insertion_questions

    is_a_draft = sentence is not None and source.is_formatted
    if is_a_draft and (source.format != "docx" or keeps_the_draft):
        return []
    return source.exam(partial(insertion_questions, sentence=sentence))


def _holds_the_sentence(source: "Source", sentence: str) -> bool:
    """Return whether plain text has the sentence once, which makes it a draft to move it in."""
    from seamline.inputs.draft_requests import held_sentence

    try:
        return held_sentence(source.document, sentence) is not None
    except SeamlineError:  # it is too long for a draft, or several questions hold the sentence
        return False


def _is_right(request: "ToInsert", result: Insertion) -> bool | None:
    """Return whether the result matches the request's key, or None if it has no key."""
    return None if request.answer is None else result.slot == request.answer
