"""What `check` read of a file, and what it left."""

from collections import Counter
from typing import NamedTuple

from seamline.documents.account import counted, in_words
from seamline.inputs.passages import FileSet, ReadFile
from seamline.tool.drafts import DISMISSED, Draft


class Coverage(NamedTuple):
    paragraphs: int  # that were checked
    left: Counter[str]  # the other blocks, by the reason why they were not

    @property
    def is_unread(self) -> bool:
        """Return whether the file had nothing to check, not even a paragraph that is dismissed."""
        return not (self.paragraphs or self.left[DISMISSED])

    def __str__(self) -> str:
        read = counted(self.paragraphs, "paragraph") if self.paragraphs else "nothing"
        return f"read {read}; left {in_words(self.left)}" if self.left else f"read {read}"


def coverage_of(file: ReadFile) -> Coverage:
    """Return how many of the file's paragraphs are checked, and what else it holds."""
    checked = 0
    left: Counter[str] = Counter()
    for draft in map(Draft, file.documents):
        for block in draft.document.blocks:
            reason = draft.why_left(block)
            if reason is None:
                checked += 1
            else:
                left[reason] += 1
    return Coverage(checked, left)


def folder_lines(file_set: FileSet) -> list[str]:
    """Return a line for each folder that holds files which were not read."""
    return [f"{folder}: left {in_words(left)}" for folder, left in file_set.left.items() if left]


def summary_of(findings: int, paragraphs: int) -> str:
    """Return the headline of a check with so many findings in so many paragraphs."""
    if not paragraphs:
        return "Nothing to check: there are no three sentences of prose in a row to read"
    if findings:
        return f"{counted(findings, 'finding')} in {counted(paragraphs, 'paragraph')}"
    return f"No sentence seems out of place in {counted(paragraphs, 'paragraph')}"
