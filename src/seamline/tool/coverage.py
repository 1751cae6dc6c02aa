"""What `check` read of a file, and what it left."""

from collections import Counter
from typing import NamedTuple

from seamline.documents.account import counted, in_words
from seamline.inputs.passages import ReadFile, Shelf
from seamline.tool.drafts import DISMISSED, Draft


class Coverage(NamedTuple):
    paragraphs: int  # that were checked
    left: Counter[str]

    @property
    def is_unread(self) -> bool:
        """Whether it had nothing to check. What the writer has dismissed could have been read."""
        return not (self.paragraphs or self.left[DISMISSED])

    def __str__(self) -> str:
        read = counted(self.paragraphs, "paragraph") if self.paragraphs else "nothing"
        return f"read {read}; left {in_words(self.left)}" if self.left else f"read {read}"


def coverage_of(file: ReadFile) -> Coverage:
    drafts = map(Draft, file.documents)
    reasons = [draft.why_left(block) for draft in drafts for block in draft.document.blocks]
    return Coverage(reasons.count(None), Counter(filter(None, reasons)))


def folder_lines(shelf: Shelf) -> list[str]:
    return [f"{folder}: left {in_words(left)}" for folder, left in shelf.left.items() if left]


def summary_of(findings: int, paragraphs: int) -> str:
    if not paragraphs:
        return "Nothing to check: there are no three sentences of prose in a row to read"
    if findings:
        return f"{counted(findings, 'finding')} in {counted(paragraphs, 'paragraph')}"
    return f"No sentence seems out of place in {counted(paragraphs, 'paragraph')}"
