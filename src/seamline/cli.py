"""The `seamline` command. Heavy libraries load only once the input has been checked."""

import json
import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from itertools import tee
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from seamline.config import choices
from seamline.errors import SeamlineError
from seamline.paths import ROOT

app = typer.Typer(
    help="Order shuffled English sentences, or insert a missing one.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

File = Annotated[
    str,
    typer.Argument(
        metavar="FILE",
        help="Text, CSV, JSON, JSON Lines, Parquet, a folder, or - for standard input.",
    ),
]
AsJson = Annotated[
    bool, typer.Option("--json", help="Write JSON Lines, one record for each input.")
]
Format = Annotated[
    choices.FileFormat,
    typer.Option(metavar="NAME", help="text, csv, json, jsonl, parquet, eos_lines or toefl."),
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


@app.command()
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

    with _input(
        file,
        ordering_of,
        column,
        format=format,
        layout=layout,
        encoding=encoding,
        delimiter=delimiter,
        header=header,
    ) as read:
        _answer(read, "ordering", model, device, None if as_json else display.ordering_lines)


@app.command()
def insert(
    file: File,
    sentence: Annotated[
        str | None, typer.Option(help="The sentence to insert, for plain text.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(help="best (the default), fast, likelihood, or the folder of a trained run."),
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

    with _input(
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
        _answer(read, "insertion", model, device, None if as_json else display.insertion_lines)


@app.command()
def split(
    file: File,
    as_json: AsJson = False,
    format: Format = "auto",
    layout: Layout = "auto",
    encoding: Encoding = None,
    delimiter: Delimiter = None,
    header: Header = None,
    column: Column = None,
) -> None:
    """Split text into sentences.

    In plain text, a blank line separates documents. A JSON line is {"text": "..."}, perhaps
    with an "id".

    \b
    Examples:
      seamline split essay.txt
      cat abstracts.jsonl | seamline split - --json
    """
    from seamline.corpora.requests import split_of

    with _input(
        file,
        split_of,
        column,
        format=format,
        layout=layout,
        encoding=encoding,
        delimiter=delimiter,
        header=header,
    ) as read:
        for index, (key, sentences) in enumerate(_progress(read(), None)):
            _write(index, {"id": key, "sentences": sentences}, None if as_json else sentences)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def run(context: typer.Context) -> None:
    """Run the workflow here, from corpora to results/tables.md.

    Every argument goes to Snakemake. Without any, it runs a small sample on all cores. The profiles
    gpu, slurm and generic come with Seamline.

    \b
    Examples:
      seamline run --cores 2
      seamline run --cores 8 --config preset=laptop data_dir=data
      seamline run --profile slurm --profile gpu --config preset=paper
    """
    # Of two values for --cores, Snakemake takes the later.
    given = list(map(_with_profile_found, ["", *context.args], context.args))
    choosing = sum(argument.startswith(("--profile", "--executor")) for argument in given)
    is_local = choosing == sum(argument.endswith(str(ROOT / "profiles/gpu")) for argument in given)
    own = [*(["--cores", "all"] if is_local else []), "--snakefile", str(ROOT / "Snakefile")]
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *own, *given])


def _with_profile_found(previous: str, argument: str) -> str:
    """The name of a bundled profile becomes its folder, unless the user has one of that name."""
    name = argument.removeprefix("--profile=")
    if (previous == "--profile" or name != argument) and not Path(name).exists():
        bundled = ROOT / "profiles" / name.removeprefix("profiles/")
        return argument.removesuffix(name) + str(bundled) if bundled.is_dir() else argument
    return argument


@contextmanager
def _input(
    file: str, checked: Callable[..., Any], column: list[str] | None, **settings: object
) -> Iterator[Callable[[], Iterator[Any]]]:
    """A function that reads the checked records, from the start each time."""
    from seamline.config.loading import validate
    from seamline.config.schema import Reading
    from seamline.tool import files

    columns: dict[str, Any] = {}
    for field, equals, name in (each.partition("=") for each in column or []):
        if not equals:
            raise SeamlineError(f"--column takes FIELD=NAME, such as text={field}")
        columns[field] = [*columns.get(field, []), name] if field == "sentences" else name
    reading = validate(Reading, settings | {"columns": columns})
    with files.readable_twice(file) as path:
        yield partial(files.read_requests, path, reading, checked)


def _answer(
    read: Callable[[], Iterator[Any]],
    task: Literal["ordering", "insertion"],
    model: str | None,
    device: str,
    lines: Callable[[Any, Any], Iterable[str]] | None,
) -> None:
    from seamline.tool import display, model_names

    model_names.find_run(model, task)
    if not (count := sum(1 for _ in read())):
        print("the input holds no documents", file=sys.stderr)
        return
    from seamline.tool import solving

    requests, asked = tee(read())
    results = (solving.order if task == "ordering" else solving.insert)(asked, model, device)
    right = scored = 0
    for index, (request, result) in enumerate(
        _progress(zip(requests, results, strict=True), count)
    ):
        _write(index, asdict(result), lines and lines(request, result))
        scored += request.answer is not None
        right += request.answer is not None and display.is_right(request, result)
    if scored:
        print(f"\n{right} of {scored} right", file=sys.stdout if lines else sys.stderr)


def _progress(items: Iterable[Any], count: int | None) -> Iterable[Any]:
    from tqdm import tqdm

    return tqdm(
        items, total=count, unit=" documents", delay=2, leave=False, disable=count == 1 or None
    )


def _write(index: int, record: dict[str, Any], lines: Iterable[str] | None) -> None:
    from tqdm import tqdm

    from seamline.tool.display import printable

    if lines is None:
        tqdm.write(json.dumps(record))
        return
    heading = [] if record["id"] == index else [f"# {record['id']}"]
    tqdm.write("\n" * (index > 0) + "\n".join(map(printable, [*heading, *lines])))


def main() -> None:
    logging.basicConfig(format="%(message)s")
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="seamline")
    except (SeamlineError, OSError) as error:
        from seamline.tool.display import printable

        print(f"error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
