"""The `seamline` command. Each of its commands is a module here."""

import logging
import sys

import typer

from seamline.cli import insert, order, rows, run, score, split
from seamline.errors import SeamlineError

app = typer.Typer(
    help="Order shuffled English sentences, or insert a missing one.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

for command in (order.order, insert.insert, split.split, score.score, rows.rows):
    app.command()(command)
app.command(cls=run.Verbatim)(run.run)


def main() -> None:
    logging.basicConfig(format="%(message)s")
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="seamline")
    except (SeamlineError, OSError) as error:
        from seamline.tool.display import printable

        print(f"error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
