"""seamline order"""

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
    OutputPath,
    Where,
)
from seamline.cli.streams import Answering, source_of
from seamline.errors import SeamlineError
from seamline.tool import display, models
from seamline.tool.results import Ordering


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
    from seamline.exams.ordering import ordering_questions
    from seamline.inputs.draft_requests import paragraphs_to_order
    from seamline.inputs.requests import ToOrder, constrained, ordering_of
    from seamline.tool import doubts, ordering
    from seamline.tool.output import TEXTS, Output

    target = Output(output, TEXTS) if output else None
    models.find_run(model, "ordering")
    flags = {"first": first, "last": last, "options": option}
    fixed = {name: value for name, value in flags.items() if value}
    with source_of(context.params) as source:
        rewrites = bool(target and target.keeps_the_draft(source) and source.document.blocks)
        is_a_draft = source.is_formatted or rewrites
        paragraphs = paragraphs_to_order(source.document) if is_a_draft else []
        has_formatted_prose = source.is_formatted and bool(paragraphs)
        exam = []
        if source.reading.format != "text" and not (rewrites and has_formatted_prose):
            exam = source.exam(partial(ordering_questions, needs_a_rubric=has_formatted_prose))
        if exam:
            rewrites, paragraphs = False, []
        elif rewrites and not paragraphs:
            raise SeamlineError(f"{source.name} has no paragraph in which a sentence can move")
        if target and not rewrites:
            target.spare([file, *source.files()])
        paragraphs = [constrained(paragraph, fixed) for paragraph in paragraphs]
        records = exam or ([] if paragraphs else source.as_one_document())

        def save(answered: list[tuple[ToOrder, Ordering]]) -> None:
            assert target
            if rewrites:
                target.write(ordering.reordered(source.document, answered, min_confidence))
            else:
                texts = ["\n".join(result.sentences) for _, result in answered]
                target.write_results([asdict(result) for _, result in answered], texts)

        Answering(
            lambda: paragraphs or source.requests(partial(ordering_of, fixed=fixed), records),
            doubts.doubt_ordering,
            partial(ordering.order, model=model, device=device, top=top),
            display.ordering_lines,
            lambda asked, result: display.is_right_order(asked, result) if asked.answer else None,
        ).show(as_json, save if target else None)
