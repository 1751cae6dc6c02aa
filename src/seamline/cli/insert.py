"""seamline insert"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Annotated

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
    from seamline.inputs.source import Source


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
    from seamline.exams.insertion import insertion_questions
    from seamline.inputs.draft_requests import draft_to_insert, is_one_passage
    from seamline.inputs.requests import ToInsert, insertion_of
    from seamline.records.record import Record
    from seamline.text.edits import Edit
    from seamline.tool import doubts, insertion
    from seamline.tool.output import TEXTS, Output

    if len(sentence or []) > 1:
        raise SeamlineError("give --sentence once; `seamline fill` places several sentences")
    missing = sentence[0] if sentence else None
    target = Output(output, TEXTS) if output else None
    models.find_run(model, "insertion")
    with source_of(context.params) as source:
        keeps_the_draft = bool(target and target.keeps_the_draft(source))
        is_a_draft = missing is not None and source.is_formatted
        questions_in = partial(insertion_questions, sentence=missing)
        may_be_an_exam = not is_a_draft or (source.format == "docx" and not keeps_the_draft)
        records = source.exam(questions_in) if may_be_an_exam else []
        if missing and source.format == "text" and not records and marks in ("auto", "none"):
            is_a_draft = _is_to_be_moved(source, missing) and not (
                target and target.suffix == ".docx"
            )
        is_a_draft = is_a_draft and not records
        rewrites = keeps_the_draft and missing is not None and not records
        if target and not rewrites:
            target.spare([file, *source.files()])
        is_copied = bool(target and not target.is_json and source.format == "text" and missing)
        if is_copied and not (rewrites or records) and marks == "auto":  # into Word, marks and all
            source.reading = source.reading.model_copy(update={"marks": "none"})
        drafts = []
        if missing is not None and (rewrites or is_a_draft):
            drafts = [draft_to_insert(source.document, missing, marks, rewrites)]
        elif missing and not records and is_one_passage(source.pasted_text, source.reading.marks):
            records = [Record(source.path, 1, {"text": source.pasted_text})]
        edits: list[Edit] = []

        def solve(requests: Iterable[ToInsert]) -> Iterator[Insertion]:
            for inserted in insertion.insert(requests, model, device):
                edits[:] = inserted.edits
                yield inserted.result

        def save(answered: list[tuple[ToInsert, Insertion]]) -> None:
            assert target
            if rewrites:
                target.write(source.document.saved(edits))
            else:
                texts = [result.text for _, result in answered]
                target.write_results([asdict(result) for _, result in answered], texts)

        Answering(
            lambda: drafts or source.requests(partial(insertion_of, sentence=missing), records),
            lambda asked: doubts.doubt_language([*asked.question.segments, asked.question.missing]),
            solve,
            display.insertion_lines,
            lambda asked, result: None if asked.answer is None else result.slot == asked.answer,
        ).show(as_json, save if target else None)


def _is_to_be_moved(source: "Source", sentence: str) -> bool:
    """Plain text is a question a paragraph, unless it is a draft that holds the sentence."""
    from seamline.inputs.draft_requests import held_sentence

    try:
        return held_sentence(source.document, sentence) is not None
    except SeamlineError:  # it is too long for a draft, or several questions hold the sentence
        return False
