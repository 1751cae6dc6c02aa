"""Choosing the kind of draft. Each kind's library is imported only for a file of that kind."""

from collections.abc import Iterator
from pathlib import Path

from seamline.documents.plain import Draft
from seamline.records.record import Record
from seamline.records.settings import Reading

_BY_SUFFIX = dict.fromkeys((".md", ".markdown", ".mdown", ".rmd", ".qmd"), "markdown")
_BY_SUFFIX |= {".docx": "docx", ".txt": "text", ".text": "text"}


def kind_by_name(path: Path) -> str | None:
    return _BY_SUFFIX.get(path.suffix.lower())


def open_draft(path: Path, kind: str, reading: Reading) -> Draft:
    if kind == "markdown":
        from seamline.documents.markdown import MarkdownDraft

        return MarkdownDraft.read(path, reading.layout, reading.encoding)
    if kind == "docx":
        from seamline.documents.word import WordDraft

        return WordDraft.read(path, reading.layout, reading.encoding)
    return Draft.read(path, reading.layout, reading.encoding)


def read_word(path: Path, reading: Reading) -> Iterator[Record]:
    """Each paragraph is a document."""
    for number, text in enumerate(open_draft(path, "docx", reading).text.split("\n"), 1):
        if text.strip():
            yield Record(path, number, {"text": text}, text, unit="paragraph")
