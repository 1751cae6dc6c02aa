"""seamline split"""

import typer

from seamline.cli.options import AsJson, Column, Delimiter, Encoding, File, Format, Header, Layout
from seamline.cli.streams import print_result, source_of, with_progress


def split(
    context: typer.Context,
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

    Each paragraph of a document is split by itself. A JSON line is {"text": "..."}, perhaps with
    an "id".

    \b
    Examples:
      seamline split essay.txt
      cat abstracts.jsonl | seamline split - --json
    """
    from seamline.inputs.requests import split_of

    with source_of(context.params) as source:
        records = with_progress(source.requests(split_of), None)
        for index, (key, sentences) in enumerate(records):
            print_result(index, {"id": key, "sentences": sentences}, sentences, as_json)
