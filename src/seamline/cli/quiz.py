"""seamline quiz"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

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
    Where,
)
from seamline.cli.streams import say, source_of, with_progress
from seamline.tool import models


def quiz(
    context: typer.Context,
    file: File,
    kind: Annotated[
        Literal["insert", "order"], typer.Option(help="Insert one sentence, or order several.")
    ] = "insert",
    count: Annotated[
        int | None, typer.Option(min=1, help="At most so many questions; else all the fair ones.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Another number gives another quiz.")] = 0,
    as_json: AsJson = False,
    output: Annotated[
        Path | None, typer.Option(help="Write a .docx worksheet, an .html page, .txt or .json(l).")
    ] = None,
    model: Annotated[
        str | None, typer.Option(help="A trained run that uses an orderer and a judge.")
    ] = None,
    format: Format = "auto",
    layout: Layout = "auto",
    encoding: Encoding = None,
    delimiter: Delimiter = None,
    header: Header = None,
    column: Column = None,
    device: Where = "auto",
) -> None:
    """Make exercises from any passages, with a key.

    It keeps only questions in which the author's text clearly beats every other answer, so some
    paragraphs give none. A paragraph needs four sentences.

    \b
    Examples:
      seamline quiz chapter.docx --count 8 --output worksheet.docx
      seamline quiz passages.txt --kind order --output quiz.html
    """
    from seamline.inputs.passages import passages_in
    from seamline.runtime.atomic import write_over
    from seamline.tool import doubts, quiz_making, quiz_sheets, quiz_text
    from seamline.tool.output import check_output, refuse_to_replace, write_records

    suffix = output and check_output(output, [".docx", ".html", ".txt"])
    models.find_run(model, "insertion")
    with source_of(context.params) as source:
        refuse_to_replace(source, output)
        passages = list(passages_in(source))
    for passage in passages:
        doubts.doubt_language(passage.sentences)
    questions = quiz_making.quiz(
        passages,
        kind,
        count,
        seed,
        model,
        device,
        lambda own: with_progress(own, len(own), "passages"),
    )
    if not questions:
        typer.echo(
            f"no fair question was found{', so no file is written' * bool(output)}", err=True
        )
        return
    records = list(map(asdict, questions))
    if suffix == ".docx" and output:
        write_over(output, quiz_sheets.as_worksheet(questions))
    elif suffix in (".html", ".txt") and output:
        text = (quiz_sheets.as_page if suffix == ".html" else quiz_text.as_text)(questions)
        write_over(output, f"{text}\n".encode())
    elif output:
        write_records(output, records)
    if as_json:
        say("\n".join(map(json.dumps, records)))
    elif output:
        say(f"{len(questions)} question{'s' * (len(questions) > 1)} in {output}")
    else:
        say(quiz_text.as_text(questions))
