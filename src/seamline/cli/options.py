"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from seamline.runtime import choices

File = Annotated[
    str,
    typer.Argument(
        metavar="FILE",
        help="A document, CSV, JSON, Parquet, a folder, or - for standard input.",
    ),
]
AsJson = Annotated[
    bool, typer.Option("--json", help="Write JSON Lines, one record for each input.")
]
Format = Annotated[
    choices.FileFormat,
    typer.Option(
        metavar="NAME",
        help="text, markdown, docx, latex, html, csv, json, jsonl, parquet, eos_lines or toefl.",
    ),
]
Layout = Annotated[
    choices.Layout, typer.Option(help="Whether text has one sentence a line, or runs on.")
]
Encoding = Annotated[str | None, typer.Option(help="FILE's encoding, such as cp1250.")]
Delimiter = Annotated[
    str | None, typer.Option(help="What separates a table's columns, such as ; or tab.")
]
Header = Annotated[bool | None, typer.Option(help="Whether a table has a header.")]
Column = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FIELD=NAME",
        help="A column's name, as in text=Essay. Repeat sentences= for each sentence.",
    ),
]
Where = Annotated[choices.Device, typer.Option(help="Where the model runs.")]
Marks = Annotated[choices.Marks, typer.Option(help="What marks the slots.")]
KeysFrom = Annotated[
    int | None,
    typer.Option(min=0, max=1, help="Whether a key that is a bare number counts from 0 or 1."),
]
OutputPath = Annotated[
    Path | None,
    typer.Option(help="Write the text to a .txt, .md or .docx file, or the records to .json(l)."),
]
