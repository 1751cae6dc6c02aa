"""The `seamline` command. Each of its commands is a module here."""

import io
import logging
import sys
from typing import Annotated, TextIO

import typer

from seamline.cli import check, fill, insert, order, quiz, rows, run, score, serve, split
from seamline.errors import SeamlineError
from seamline.tool.display import printable

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

app.command()(order.order)
app.command()(insert.insert)
app.command()(fill.fill)
app.command()(check.check)
app.command()(quiz.quiz)
app.command()(serve.serve)
app.command()(split.split)
app.command()(score.score)
app.command()(rows.rows)
app.command(cls=run.Verbatim)(run.run)


def _show_version(is_asked_for: bool) -> None:
    if is_asked_for:
        from importlib.metadata import version

        print(f"seamline {version('seamline')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Put English sentences where they belong."""


class _Printable(logging.Formatter):
    """Formats a log record without any character that a terminal would obey."""

    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


def _set_encoding(stream: TextIO) -> None:
    """Make a file or a pipe UTF-8, even on Windows, and escape what a stream cannot encode."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def main() -> None:
    """Run the command line. An error that the user can mend is printed, and exits with 2."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Printable())
    logging.basicConfig(handlers=[handler])
    for stream in (sys.stdout, sys.stderr):
        _set_encoding(stream)
    try:
        app(prog_name="seamline")
    except (SeamlineError, OSError) as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
