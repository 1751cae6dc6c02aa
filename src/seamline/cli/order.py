"""seamline order"""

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


def order(
    file: File,
    model: Annotated[
        str | None, typer.Option(help="best (the default), fast, or the folder of a trained run.")
    ] = None,
    as_json: AsJson = False,
    format: Format = "auto",
    layout: Layout = "auto",
    encoding: Encoding = None,
    delimiter: Delimiter = None,
    header: Header = None,
    column: Column = None,
    device: Where = "auto",
) -> None:
    """Put each document's sentences in order.

    In plain text, a blank line separates documents. A JSON line is {"sentences": [...]} or
    {"text": "..."}, perhaps with an "id" and the true order as "answer".

    \b
    Examples:
      seamline order story.txt
      seamline order stories.jsonl --model fast --json > ordered.jsonl
      seamline order story.txt --model results/laptop/runs/pruned_graph
    """
    from seamline.corpora.requests import ordering_of
    from seamline.tool import display

    with reading_of(
        file,
        ordering_of,
        column,
        format=format,
        layout=layout,
        encoding=encoding,
        delimiter=delimiter,
        header=header,
    ) as read:
        answer(read, "ordering", model, device, None if as_json else display.ordering_lines)
