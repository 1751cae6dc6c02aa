"""seamline fill"""

from dataclasses import asdict
from functools import partial
from typing import Annotated

import typer

from seamline.cli.options import (
    AsJson,
    Column,
    Delimiter,
    Encoding,
    File,
    Format,
    Header,
    Layout,
    Marks,
    OutputPath,
    Where,
)
from seamline.cli.streams import Answering, source_of
from seamline.errors import SeamlineError
from seamline.tool import display, models
from seamline.tool.results import Filling


def fill(
    context: typer.Context,
    file: File,
    candidate: Annotated[
        list[str] | None,
        typer.Option(help="A sentence for a gap, unless FILE lists them. Repeat it."),
    ] = None,
    model: Annotated[
        str | None, typer.Option(help="best (the default), fast, or a trained run's folder.")
    ] = None,
    as_json: AsJson = False,
    output: OutputPath = None,
    marks: Marks = "auto",
    format: Format = "auto",
    layout: Layout = "auto",
    encoding: Encoding = None,
    delimiter: Delimiter = None,
    header: Header = None,
    column: Column = None,
    device: Where = "auto",
) -> None:
    """Fill a text's gaps from a list of sentences, of which some may be spare.

    Paste an exam question as it is, with blanks or numbers for the gaps and letters for the
    sentences. A JSON line has "candidates" and a "context" or the "segments" between the gaps,
    perhaps with an "id" and an "answer".

    \b
    Examples:
      seamline fill question.txt
      seamline fill questions.jsonl --json > answers.jsonl
    """
    from seamline.exams.gapped import gapped_questions
    from seamline.inputs.gap_requests import ToFill, filling_of
    from seamline.records.record import Record
    from seamline.tool import filling, input_warnings
    from seamline.tool.output import TEXTS, Output

    writer = Output(output, TEXTS) if output else None
    models.find_run(model, "insertion")
    with source_of(context.params) as source:
        if writer:
            writer.refuse_to_replace([file, *source.files()])
        if candidate and not source.pasted_text:
            raise SeamlineError(
                "--candidate is for plain text; a record lists its own `candidates`"
            )
        if candidate:
            fields = {"text": source.pasted_text, "candidates": candidate}
            records = [Record(source.path, 1, fields)]
        else:
            records = source.exam(gapped_questions)

        def save(answered: list[tuple[ToFill, Filling]]) -> None:
            assert writer
            texts = [result.text for _, result in answered]
            writer.write_results([asdict(result) for _, result in answered], texts)

        def warn(request: ToFill) -> None:
            input_warnings.warn_if_not_english([*request.slots.segments, *request.candidates])

        def is_right(request: ToFill, result: Filling) -> bool | None:
            return result.chosen == request.answer if request.answer else None

        Answering(
            read=partial(source.requests, filling_of, records),
            warn=warn,
            solve=partial(filling.fill, model=model, device=device),
            lines=display.filling_lines,
            grade=is_right,
        ).show(as_json, save if writer else None)
