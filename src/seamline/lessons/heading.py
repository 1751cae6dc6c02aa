"""What stands at the top of a sheet."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from seamline.documents.blocks import Kind
from seamline.documents.document import Document
from seamline.inputs.passages import Passage

DEFAULT_TITLE = "Where the sentences belong"
LONGEST_TITLE = 150  # characters; a longer line is no title


class Heading(NamedTuple):
    title: str = DEFAULT_TITLE
    source: str = ""


def heading_of(
    passages: Sequence[Passage],
    file: str | None = None,
    title: str | None = None,
    source: str | None = None,
) -> Heading:
    """Return what the user gave, or else the article's own title and its file's name."""
    documents = list(dict.fromkeys(passage.document for passage in passages))
    article_title = title_of(documents[0]) if len(documents) == 1 else None
    title = _on_one_line(title or "") or article_title or DEFAULT_TITLE
    if source is None:
        # Only its name, since the folders above it are the teacher's own business.
        names = [article_title if article_title != title else None, file and PurePath(file).name]
        source = ", ".join(filter(None, names))
    return Heading(title, _on_one_line(source))


def title_of(document: Document) -> str | None:
    """Return the heading, or the line without a sentence, that comes before all its prose."""
    for block in document.blocks:
        if block.kind is Kind.PROSE:
            break
        if block.kind in (Kind.HEADING, Kind.FRAGMENT):
            first_line = block.shown().strip().partition("\n")[0]
            title = _on_one_line(first_line if block.kind is Kind.FRAGMENT else block.shown())
            return title if 0 < len(title) <= LONGEST_TITLE else None
    return None


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
