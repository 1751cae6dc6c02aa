"""seamline insert"""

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
    Where,
)
from seamline.cli.streams import answer, reading_of
from seamline.config import choices


def insert(
    file: File,
    sentence: Annotated[
        str | None, typer.Option(help="The sentence to insert, for plain text.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            help="best (the default), judge, fast, likelihood, or a trained run's folder."
        ),
    ] = None,
    as_json: AsJson = False,
    marks: Annotated[choices.Marks, typer.Option(help="What marks the slots.")] = "auto",
    format: Format = "auto",
    layout: Layout = "auto",
    encoding: Encoding = None,
    delimiter: Delimiter = None,
    header: Header = None,
    column: Column = None,
    device: Where = "auto",
) -> None:
    """Find where a sentence belongs in a paragraph.

    A paragraph may mark its slots with [A], (A), [1], a repeated square or circled numbers. With no
    marks, every gap between sentences and both ends are slots. A JSON line has a "sentence" and a
    "context" or the "segments" between the slots, perhaps with an "id" and an "answer".

    \b
    Examples:
      seamline insert paragraph.txt --sentence "Then it began to rain."
      seamline insert questions.jsonl --json > answers.jsonl
    """
    from seamline.corpora.requests import insertion_of
    from seamline.tool import display

    with reading_of(
        file,
        partial(insertion_of, sentence=sentence),
        column,
        format=format,
        layout=layout,
        encoding=encoding,
        delimiter=delimiter,
        header=header,
        marks=marks,
    ) as read:
        answer(read, "insertion", model, device, None if as_json else display.insertion_lines)
