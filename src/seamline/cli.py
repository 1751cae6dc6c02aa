"""The `seamline` command. Heavy libraries load only once the input has been checked."""

import json
import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from itertools import tee
from typing import Annotated, Any, Literal

import typer

from seamline.api import DEFAULT_MODEL, Device, Marks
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
    str, typer.Argument(metavar="FILE", help="Plain text or JSON Lines; - is standard input.")
]
AsJson = Annotated[
    bool, typer.Option("--json", help="Write JSON Lines, one record for each input.")
]
Format = Annotated[Literal["auto", "jsonl", "text", "toefl"], typer.Option(help="What FILE holds.")]
Layout = Annotated[
    Literal["auto", "lines", "running"],
    typer.Option(help="Whether text has one sentence a line, or runs on."),
]
Encoding = Annotated[
    str | None, typer.Option(help="FILE's encoding, such as cp1252, if it is not UTF-8.")
]
Where = Annotated[Device, typer.Option(help="Where the model runs.")]


@app.command()
def order(
    file: File,
    model: Annotated[
        str, typer.Option(help="best, fast, or the folder of a trained run.")
    ] = DEFAULT_MODEL,
    as_json: AsJson = False,
    format: Format = "auto",
    layout: Layout = "auto",
    encoding: Encoding = None,
    device: Where = "auto",
) -> None:
    """Put each document's sentences in order.

    In plain text, a blank line separates documents. A JSON line is {"sentences": [...]} or
    {"text": "..."}, perhaps with an "id" and the true order as "answer".

    \b
    Examples:
      seamline order story.txt
      seamline order stories.jsonl --model fast --json > ordered.jsonl
    """
    from seamline.tool import display, files

    with files.readable_twice(file) as path:
        source = files.Source(path, format, layout, encoding)
        _answer(
            source.to_order, "ordering", model, device, None if as_json else display.ordering_lines
        )


@app.command()
def insert(
    file: File,
    sentence: Annotated[
        str | None, typer.Option(help="The sentence to insert, for plain text.")
    ] = None,
    model: Annotated[
        str, typer.Option(help="best, fast, likelihood, or the folder of a trained run.")
    ] = DEFAULT_MODEL,
    as_json: AsJson = False,
    marks: Annotated[Marks, typer.Option(help="What marks the slots.")] = "auto",
    format: Format = "auto",
    layout: Layout = "auto",
    encoding: Encoding = None,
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
    from seamline.tool import display, files

    with files.readable_twice(file) as path:
        source = files.Source(path, format, layout, encoding)
        lines = None if as_json else display.insertion_lines
        _answer(lambda: source.to_insert(sentence, marks), "insertion", model, device, lines)


@app.command()
def split(
    file: File,
    as_json: AsJson = False,
    format: Format = "auto",
    layout: Layout = "auto",
    encoding: Encoding = None,
) -> None:
    """Split text into sentences.

    In plain text, a blank line separates documents. A JSON line is {"text": "..."}, perhaps
    with an "id".

    \b
    Examples:
      seamline split essay.txt
      cat abstracts.jsonl | seamline split - --json
    """
    from seamline.tool import files

    with files.readable_twice(file) as path:
        source = files.Source(path, format, layout, encoding)
        for index, (key, sentences) in enumerate(_progress(source.to_split(), None)):
            _write(index, {"id": key, "sentences": sentences}, None if as_json else sentences)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def run(context: typer.Context) -> None:
    """Run the workflow here, from corpora to results/tables.md.

    Every argument goes to Snakemake. Without any, it runs a small sample on all cores.

    \b
    Examples:
      seamline run --cores 2
      seamline run --cores 8 --config preset=laptop data_dir=data
    """
    # Of two values for --cores, Snakemake takes the later.
    has_profile = any(argument.startswith(("--profile", "--executor")) for argument in context.args)
    own = [*([] if has_profile else ["--cores", "all"]), "--snakefile", str(ROOT / "Snakefile")]
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *own, *context.args])


def _answer(
    read: Callable[[], Iterator[Any]],
    task: Literal["ordering", "insertion"],
    model: str,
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
