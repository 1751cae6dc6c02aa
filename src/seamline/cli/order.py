"""seamline order"""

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
    Output,
    Where,
)
from seamline.cli.streams import Answering, save, source_of
from seamline.errors import SeamlineError
from seamline.tool import display, models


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
    as_json: AsJson = False,
    output: Output = None,
    format: Format = "auto",
    layout: Layout = "auto",
    encoding: Encoding = None,
    delimiter: Delimiter = None,
    header: Header = None,
    column: Column = None,
    device: Where = "auto",
) -> None:
    """Put each document's sentences in order.

    Paste an exam question as it is. In plain text, a blank line separates documents. In Markdown or
    Word, each paragraph of prose is one. A JSON line is {"sentences": [...]} or {"text": "..."},
    perhaps with an "id", "first", "last", "options" and the true order as "answer".

    \b
    Examples:
      seamline order story.txt --first 2 --top 3
      seamline order draft.docx --output ordered.docx
      seamline order stories.jsonl --model fast --json > ordered.jsonl
      seamline order story.txt --model results/laptop/runs/pruned_graph
    """
    from seamline.exams.ordering import ordering_questions
    from seamline.inputs.draft_requests import paragraphs_to_order
    from seamline.inputs.requests import constrained, ordering_of
    from seamline.runtime.atomic import write_over
    from seamline.text.edits import reordering
    from seamline.tool import doubts, ordering
    from seamline.tool.output import keeps_the_draft, refuse_to_replace

    models.find_run(model, "ordering")
    flags = {"first": first, "last": last, "options": option}
    fixed = {name: value for name, value in flags.items() if value}
    with source_of(context.params) as source:
        rewrites = keeps_the_draft(source, output)
        is_a_draft = source.is_formatted or rewrites
        paragraphs = paragraphs_to_order(source.draft) if is_a_draft else []
        exam = []
        if source.reading.format != "text" and not (
            rewrites and source.is_formatted and paragraphs
        ):
            needs_a_rubric = source.is_formatted and bool(paragraphs)
            exam = source.exam(partial(ordering_questions, needs_a_rubric=needs_a_rubric))
        if exam:
            rewrites, paragraphs = False, []
        elif rewrites and not paragraphs:
            raise SeamlineError(f"{source.name} has no paragraph of two or more sentences")
        paragraphs = [constrained(each, fixed) for each in paragraphs]
        if not rewrites:
            refuse_to_replace(source, output)
        records = exam or ([] if paragraphs else source.as_one_document())
        requests = partial(source.requests, partial(ordering_of, fixed=fixed), records)
        answered = Answering(
            lambda: paragraphs or requests(),
            doubts.doubt_ordering,
            partial(ordering.order, model=model, device=device, top=top),
            display.ordering_lines,
            lambda asked, found: display.is_right_order(asked, found) if asked.answer else None,
        ).show(as_json, keep=bool(output))
        if output and rewrites:
            edits = (edit for a, found in answered for edit in reordering(a.spans, found.order))
            write_over(output, source.draft.saved(edits))
        elif output:
            results = [found for _, found in answered]
            save(output, results, ("\n".join(found.sentences) for found in results))
