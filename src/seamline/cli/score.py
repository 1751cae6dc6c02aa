"""seamline score"""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Literal

import typer

from seamline.cli.options import (
    Column,
    Delimiter,
    Encoding,
    Format,
    Header,
    KeysFrom,
    Layout,
    Marks,
)
from seamline.cli.streams import settings_of
from seamline.errors import SeamlineError


def score(
    context: typer.Context,
    gold: Annotated[
        str,
        typer.Argument(
            metavar="GOLD", help="A corpus in true order or with answers, in any format, or -."
        ),
    ],
    predictions: Annotated[
        list[str], typer.Argument(metavar="PREDICTIONS...", help="One file for each system, or -.")
    ],
    reference: Annotated[
        str | None, typer.Option(help="The system to compare the others with; else the first.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Write JSON Lines, one figure a line.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option(help="Write a .tex, .md, .txt, .csv, .json(l) or .parquet file.")
    ] = None,
    split: Annotated[
        Literal["test", "validation"], typer.Option(help="Of a corpus that the workflow prepared.")
    ] = "test",
    read_as: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[SYSTEM=]READING",
            help="How to read the answers: sentences, order, order-from-1, source-order, "
            "own-order, places, places-from-1, slot or slot-from-1.",
        ),
    ] = None,
    invalid: Annotated[
        Literal["refuse", "wrong"],
        typer.Option(help="What becomes of an answer that is invalid or missing."),
    ] = "refuse",
    marks: Marks = "auto",
    keys_from: KeysFrom = None,
    format: Format = "auto",
    layout: Layout = "auto",
    encoding: Encoding = None,
    delimiter: Delimiter = None,
    header: Header = None,
    column: Column = None,
) -> None:
    """Score any system's orders or insertions, with intervals and paired tests.

    A prediction is a JSON line with an "id", and its "sentences" in their new order, or an "order"
    of indices into the sentences as GOLD lists them, or a "slot" from 0, or a slot's "label".
    A file that seems to mean something else is refused, until --read-as says what it means.
    The other flags for reading apply to GOLD.

    \b
    Examples:
      seamline score stories.jsonl mine.jsonl
      seamline score stories.jsonl best.jsonl mine.jsonl --output table.tex
    """
    from seamline.evaluation import score_sheet
    from seamline.evaluation.systems import score_systems
    from seamline.inputs.source import readable_twice
    from seamline.runtime.paths import visible_files
    from seamline.tool.display import printable
    from seamline.tool.output import Output

    files = [gold, *predictions]
    if files.count("-") > 1:
        raise SeamlineError("only one file can be standard input")
    writer = Output(output, score_sheet.SUFFIXES) if output else None
    if writer:
        writer.refuse_to_replace(files)
        for path in map(Path, files):
            if path.is_dir():
                writer.refuse_to_replace(visible_files(path))
    gold_reading = settings_of(context.params)
    system_readings = _readings(read_as or [])
    with ExitStack() as stack:
        gold_path, *system_paths = [stack.enter_context(readable_twice(file)) for file in files]
        figures = score_systems(
            gold_path, system_paths, reference, split, gold_reading, system_readings, invalid
        )
    if writer:
        writer.write(score_sheet.content(writer.suffix, figures))
    if as_json:
        sys.stdout.write(score_sheet.as_json_lines(figures))
    elif not output:
        print(printable(score_sheet.as_plain_text(figures)))


def _readings(flags: list[str]) -> str | dict[str, str]:
    """Return the one reading of all systems, or else that of each system that is named."""
    if len(flags) == 1 and "=" not in flags[0]:
        return flags[0]
    readings = {}
    for flag in flags:
        system, _, reading = flag.rpartition("=")
        if not system:
            raise SeamlineError(f"with several readings, name each system: --read-as SYSTEM={flag}")
        readings[system] = reading
    return readings
