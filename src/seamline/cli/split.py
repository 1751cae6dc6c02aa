"""seamline split"""

from seamline.cli.options import AsJson, Column, Delimiter, Encoding, File, Format, Header, Layout
from seamline.cli.streams import reading_of, with_progress, write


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

    with reading_of(
        file,
        split_of,
        column,
        format=format,
        layout=layout,
        encoding=encoding,
        delimiter=delimiter,
        header=header,
    ) as read:
        for index, (key, sentences) in enumerate(with_progress(read(), None)):
            write(index, {"id": key, "sentences": sentences}, None if as_json else sentences)
