"""seamline quiz"""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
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
    Layout,
    Where,
)
from seamline.cli.streams import read_file_set, remark, say, say_what_was_not_read
from seamline.tool import models

if TYPE_CHECKING:
    from seamline.lessons.search import Step


def quiz(
    context: typer.Context,
    file: File,
    kind: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="insert, order, blocks, fill, several with commas, or mixed for all.",
        ),
    ] = "insert",
    count: Annotated[
        int | None, typer.Option(min=1, help="At most so many questions; else all that are found.")
    ] = None,
    slots: Annotated[int, typer.Option(help="In an insertion question: 4, or 5.")] = 4,
    versions: Annotated[
        int, typer.Option(metavar="N", help="Sheets for neighbours, with other keys.")
    ] = 1,
    title: Annotated[
        str | None, typer.Option(help="The sheet's title; else the article's.")
    ] = None,
    source: Annotated[
        str | None, typer.Option(help="What its source line says; else the file's name.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Another number searches in another order.")] = 0,
    as_json: AsJson = False,
    output: Annotated[
        Path | None,
        typer.Option(
            help="Write a .docx worksheet, an .html page, .xml for Moodle, a QTI .zip, .txt or "
            ".json(l)."
        ),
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
    """Make a lesson's questions from any article, with a key.

    It keeps only questions in which the author's text clearly beats every other answer. Passages
    run across paragraphs, but never across a heading, and no question prints another's answer.

    \b
    Examples:
      seamline quiz article.docx --kind mixed --versions 2 --output worksheet.docx
      seamline quiz chapter.md --count 8 --slots 5 --output quiz.html
      seamline quiz article.txt --kind fill,blocks --output moodle.xml
    """
    from seamline.documents.account import counted
    from seamline.lessons import making
    from seamline.lessons.exports import WRITERS
    from seamline.lessons.heading import heading_of
    from seamline.lessons.questions import record_of
    from seamline.lessons.text import as_text
    from seamline.tool.output import Output

    wishes = making.wishes_of(kind, count, seed, slots, versions)
    writer = Output(output, list(WRITERS)) if output else None
    models.find_run(model, "insertion")
    file_set = read_file_set(context.params, [file])
    if writer:
        writer.refuse_to_replace([file, *file_set.paths])
    say_what_was_not_read(file_set)
    status = 2 if file_set.errors else 0
    questions = making.quiz(file_set.passages, wishes, model, device, _with_progress)
    if not questions:
        consequence = ", so no file is written" if writer else ""
        remark(f"no fair question was found{consequence}")
        raise typer.Exit(status)

    file_name = None if file == "-" else file
    heading = heading_of(file_set.passages, file_name, title, source)
    records = list(map(record_of, questions))
    if writer and writer.is_json:
        writer.write_records(records)
    elif writer:
        writer.write(WRITERS[writer.suffix](questions, heading))
    if as_json:
        say("\n".join(map(json.dumps, records)))
    elif writer:
        in_versions = f", in {versions} versions," if versions > 1 else ""
        say(f"{counted(len(questions) // versions, 'question')}{in_versions} in {output}")
    else:
        say(as_text(questions, heading).decode().removesuffix("\n"))
    raise typer.Exit(status)


def _with_progress(steps: Iterable["Step"]) -> Iterator["Step"]:
    """Yield the search's steps. On a terminal, show a progress bar if they take a while."""
    from tqdm import tqdm

    layout = "looking for questions: {percentage:3.0f}% {bar} {elapsed}"
    with tqdm(total=1.0, bar_format=layout, delay=2, leave=False, disable=None) as bar:
        for step in steps:
            bar.update(max(0, step.progress - bar.n))
            yield step
