"""seamline order"""

from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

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
    OutputPath,
    Where,
)
from seamline.cli.streams import Answering, source_of
from seamline.errors import SeamlineError
from seamline.tool import display, models
from seamline.tool.results import Ordering

if TYPE_CHECKING:
    from seamline.inputs.requests import ToOrder
    from seamline.inputs.source import Source
    from seamline.records.record import Record
    from seamline.tool.output import Output


def order(
    context: typer.Context,
    file: File,
    model: Annotated[
        str | None, typer.Option(help="best (the default), fast, or the folder of a trained run.")
    ] = None,
    first: Annotated[
        str | None,
        typer.Option(help="The sentence that must come first: its label, or its place from 1."),
    ] = None,
    last: Annotated[str | None, typer.Option(help="The one that must come last.")] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="ORDER", help="An allowed order, such as BDAC or 2,4,1,3. Repeat it."),
    ] = None,
    top: Annotated[
        int | None, typer.Option(metavar="K", min=1, help="Also list the K likeliest orders.")
    ] = None,
    min_confidence: Annotated[
        float,
        typer.Option(
            metavar="P",
            min=0,
            max=1,
            help="With --output, a draft's paragraph keeps its order below this confidence.",
        ),
    ] = 0.5,
    as_json: AsJson = False,
    output: OutputPath = None,
    format: Format = "auto",
    layout: Layout = "auto",
    encoding: Encoding = None,
    delimiter: Delimiter = None,
    header: Header = None,
    column: Column = None,
    device: Where = "auto",
) -> None:
    """Put each document's sentences in order.

    Paste an exam question as it is. Each paragraph of a text or a draft is a document of its own. A
    JSON line is {"sentences": [...]} or {"text": "..."},
    perhaps with an "id", "first", "last", "options" and the true order as "answer".

    \b
    Examples:
      seamline order story.txt --first 2 --top 3
      seamline order draft.docx --output ordered.docx
      seamline order stories.jsonl --model fast --json > ordered.jsonl
      seamline order story.txt --model results/laptop/runs/pruned_graph
    """
    from seamline.inputs.requests import ordering_of
    from seamline.tool import input_warnings, ordering
    from seamline.tool.output import TEXTS, Output

    writer = Output(output, TEXTS) if output else None
    models.find_run(model, "ordering")
    flags = {"first": first, "last": last, "options": option}
    fixed = {name: value for name, value in flags.items() if value}
    with source_of(context.params) as source:
        paragraphs, records, rewrites = _read_input(source, file, writer, fixed)

        def read() -> Iterable["ToOrder"]:
            return paragraphs or source.requests(partial(ordering_of, fixed=fixed), records)

        def save(answered: list[tuple["ToOrder", Ordering]]) -> None:
            assert writer
            if rewrites:
                writer.write(ordering.reordered(source.document, answered, min_confidence))
            else:
                texts = ["\n".join(result.sentences) for _, result in answered]
                writer.write_results([asdict(result) for _, result in answered], texts)

        Answering(
            read=read,
            warn=input_warnings.warn_about_ordering,
            solve=partial(ordering.order, model=model, device=device, top=top),
            lines=display.ordering_lines,
            grade=_is_right,
        ).show(as_json, save if writer else None)


class _Input(NamedTuple):
    """What there is to order. With no paragraph and no record, it is the file's own records."""

    paragraphs: list["ToOrder"]  # of a draft
    records: list["Record"]  # an exam's questions, or a Word file with a sentence a paragraph
    rewrites: bool  # whether the output is the draft itself, reordered


def _read_input(
    source: "Source", file: str, writer: "Output | None", fixed: dict[str, Any]
) -> _Input:
    """Return an exam's questions, or else a draft's paragraphs, or else the source's records.

    A source is a draft if it is formatted, or if the output is to be the same text reordered. No
    exam is looked for if the format is "text", or in formatted prose that is to be rewritten.
    A rewrite in which nothing can move is refused, and so is any other output onto an input.
    """
    from seamline.exams.ordering import ordering_questions
    from seamline.inputs.draft_requests import paragraphs_to_order
    from seamline.inputs.requests import constrained

    rewrites = bool(writer and writer.keeps_the_draft(source) and source.document.blocks)
    is_a_draft = source.is_formatted or rewrites
    paragraphs = paragraphs_to_order(source.document) if is_a_draft else []

    has_formatted_prose = source.is_formatted and bool(paragraphs)
    is_surely_no_exam = source.reading.format == "text" or (rewrites and has_formatted_prose)
    exam = []
    if not is_surely_no_exam:
        exam = source.exam(partial(ordering_questions, needs_a_rubric=has_formatted_prose))
    if exam:
        rewrites = False

    if rewrites and not paragraphs:
        raise SeamlineError(f"{source.name} has no paragraph in which a sentence can move")
    if writer and not rewrites:
        writer.refuse_to_replace([file, *source.files()])
    if exam:
        return _Input([], exam, rewrites)
    if paragraphs:
        return _Input([constrained(paragraph, fixed) for paragraph in paragraphs], [], rewrites)
    return _Input([], source.as_one_document(), rewrites)


def _is_right(request: "ToOrder", result: Ordering) -> bool | None:
    """Return whether the result matches the request's key, or None if it has no key."""
    return display.is_right_order(request, result) if request.answer else None
