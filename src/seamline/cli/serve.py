"""seamline serve"""

from typing import Annotated

import typer

from seamline.cli.options import Where

PORT = 7326  # always the same, since the browser keeps the page's work under its address


def serve(
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port; 0 takes any free one.")
    ] = PORT,
    browser: Annotated[bool, typer.Option(help="Whether to open the page.")] = True,
    device: Where = "auto",
) -> None:
    """Open a page in the browser: make a lesson, check a draft or answer a question.

    Only this computer can reach the page, and your text goes nowhere else. Ctrl+C stops it.
    """
    from seamline.page import server

    server.serve(port, browser, device)
