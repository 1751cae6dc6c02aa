"""What `check` read of a file, and what it left."""

from collections import Counter
from typing import NamedTuple

from seamline.documents.account import counted, in_words
from seamline.documents.blocks import Block, Kind
from seamline.documents.document import Document
from seamline.inference.checker import FEWEST_SENTENCES
from seamline.inputs.passages import ReadFile, Shelf, kind_of_paragraph

SHORT = "short paragraph"


class Coverage(NamedTuple):
    paragraphs: int  # that were checked
    left: Counter[str]

    def __str__(self) -> str:
        read = counted(self.paragraphs, "paragraph") if self.paragraphs else "nothing"
        return f"read {read}; left {in_words(self.left)}" if self.left else f"read {read}"


def why_left(document: Document, block: Block) -> str | None:
    """Return the name of its kind, or None if it is checked."""
    kind = kind_of_paragraph(document, block) if block.kind is Kind.PROSE else block.kind
    if kind is not Kind.PROSE:
        return kind.value
    return SHORT if len(document.whole_sentences(block)) < FEWEST_SENTENCES else None


def coverage_of(file: ReadFile) -> Coverage:
    blocks = ((document, block) for document in file.documents for block in document.blocks)
    reasons = [why_left(document, block) for document, block in blocks]
    return Coverage(reasons.count(None), Counter(filter(None, reasons)))


def folder_lines(shelf: Shelf) -> list[str]:
    return [f"{folder}: left {in_words(left)}" for folder, left in shelf.left.items() if left]
