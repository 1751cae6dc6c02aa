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
from seamline.cli.streams import remark, say, shelf_of, with_progress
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
    paragraphs give none. A passage needs four sentences; short paragraphs are joined.

    \b
    Examples:
      seamline quiz chapter.docx --count 8 --output worksheet.docx
      seamline quiz passages.txt --kind order --output quiz.html
    """
    from seamline.documents.account import counted
    from seamline.tool import quiz_making, quiz_sheets, quiz_text
    from seamline.tool.coverage import folder_lines
    from seamline.tool.output import Output

    target = Output(output, [".docx", ".html", ".txt"]) if output else None
    models.find_run(model, "insertion")
    shelf = shelf_of(context.params, [file])
    if target:
        target.spare([file, *shelf.paths])
    for line in [*folder_lines(shelf), *(f"error: {error}" for error in shelf.errors)]:
        remark(line)
    status = 2 if shelf.errors else 0
    questions = quiz_making.quiz(
        shelf.passages,
        kind,
        count,
        seed,
        model,
        device,
        lambda pieces: with_progress(pieces, len(pieces), "passages"),
    )
    if not questions:
        remark("no fair question was found" + (", so no file is written" if target else ""))
        raise typer.Exit(status)

    records = [asdict(question) for question in questions]
    if target and target.is_json:
        target.write_records(records)
    elif target and target.suffix == ".docx":
        target.write(quiz_sheets.as_worksheet(questions))
    elif target:
        render = quiz_sheets.as_page if target.suffix == ".html" else quiz_text.as_text
        target.write(f"{render(questions)}\n".encode())
    if as_json:
        say("\n".join(map(json.dumps, records)))
    elif target:
        say(f"{counted(len(questions), 'question')} in {output}")
    else:
        say(quiz_text.as_text(questions))
    raise typer.Exit(status)
