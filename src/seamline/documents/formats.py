"""The formats of documents, and opening one. A format's library is imported only for its files."""

import codecs
import re
from pathlib import Path

from seamline.documents.document import Document
from seamline.documents.plain import PlainDocument
from seamline.errors import SeamlineError
from seamline.records.lines import encoding_of, joined_up_to, raw_lines
from seamline.records.settings import Reading
from seamline.runtime.choices import Layout
from seamline.text.limits import DRAFT_CHARACTERS

SUFFIXES = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown", ".mdown", ".mdx", ".rmd", ".qmd"),
    "docx": (".docx",),
    "latex": (".tex", ".latex", ".ltx"),
    "html": (".html", ".htm", ".xhtml"),
}
# How a text declares its format: by a tag such as <html> or <p>, or by \documentclass or \section.
_OPENINGS = {
    "html": re.compile(r"\ufeff?\s*+(?:<\?xml[^>]*>\s*+)?<(?:!doctype html|html|p|h1)[\s>]", re.I),
    "latex": re.compile(r"\ufeff?\s*+(?:%.*\s++)*+\\(?:documentclass|chapter|section)\*?[\[{]"),
}
READ_ONLY = {"latex": "LaTeX", "html": "HTML"}

# What the formats that we do not read are called, and what to save them as.
_AS_WORD, _AS_MARKDOWN = "save it as .docx or .txt", "convert it to .md, as Pandoc does"
UNREAD = {
    ".pdf": ("a PDF file", _AS_WORD),
    ".rtf": ("an RTF file", _AS_WORD),
    ".odt": ("an OpenDocument (ODT) file", _AS_WORD),
    ".doc": ("in Word's old format (.doc)", _AS_WORD),
    ".docm": ("a Word file with macros", _AS_WORD),
    ".dotx": ("a Word template", _AS_WORD),
    ".pages": ("a Pages file", _AS_WORD),
    ".epub": ("an EPUB book", _AS_MARKDOWN),
    ".rst": ("reStructuredText (reST)", _AS_MARKDOWN),
    ".adoc": ("AsciiDoc", _AS_MARKDOWN),
    ".asciidoc": ("AsciiDoc", _AS_MARKDOWN),
    ".org": ("an Org file", _AS_MARKDOWN),
    ".ipynb": ("a Jupyter notebook", _AS_MARKDOWN),
}
_BYTE_ORDERS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class TooLongError(SeamlineError):
    """A file is over the limit for a document."""


def format_by_suffix(path: Path) -> str | None:
    suffix = suffix_of(path)
    for name, suffixes in SUFFIXES.items():
        if suffix in suffixes:
            return name
    return None


def suffix_of(path: Path) -> str:
    """Return a file's suffix in lower case, and the one before it if that is .gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def format_by_opening(text: str) -> str:
    """Return the format of a text that has no name: `text`, unless it declares another."""
    for name, opening in _OPENINGS.items():
        if opening.match(text):
            return name
    return "text"


def unread_format(path: Path, suffix: str) -> SeamlineError:
    """Return the error for a file in a format that is not read, with advice on converting it."""
    description, advice = UNREAD[suffix]
    return SeamlineError(f"{path} is {description}, which Seamline does not read; {advice}")


def open_document(path: Path, format: str, reading: Reading) -> Document:
    if format == "docx":
        document = _word_document(path, reading.layout)
        _check_size(path, len(document.source))
    else:
        document = _text_file(path, format, reading)
    document.file = str(path)
    return document


def _text_file(path: Path, format: str, reading: Reading) -> Document:
    text = joined_up_to(raw_lines(path, reading.encoding), DRAFT_CHARACTERS)
    _check_size(path, len(text))
    encoding = encoding_of(path, reading.encoding)
    if codecs.lookup(encoding).name in ("utf-16", "utf-32"):  # which forget the file's byte order
        text = "\ufeff" + text
        encoding = _encoding_by_byte_order_mark(path)
    return text_document(text, format, reading.layout, encoding)


def _encoding_by_byte_order_mark(path: Path) -> str:
    with path.open("rb") as file:
        opening = file.read(4)
    for mark, encoding in _BYTE_ORDERS.items():
        if opening.startswith(mark):
            return encoding
    return "utf-16-le"


def text_document(text: str, format: str, layout: Layout, encoding: str = "utf-8") -> Document:
    """Return a text as a document of the given format."""
    if format == "markdown":
        from seamline.documents.markdown.document import MarkdownDocument

        return MarkdownDocument(text, layout, encoding)
    if format == "html":
        from seamline.documents.html import HtmlDocument

        return HtmlDocument(text, "running")
    if format == "latex":
        from seamline.documents.latex import LatexDocument

        return LatexDocument(text, "running")
    return PlainDocument(text, layout, encoding)


def _word_document(path: Path, layout: Layout) -> Document:
    from seamline.documents.word.document import WordDocument
    from seamline.documents.word.package import PackageError

    try:
        return WordDocument(path.read_bytes(), layout)
    except PackageError as error:
        raise SeamlineError(f"{path} {error}") from None
    except OSError as error:
        raise SeamlineError(f"cannot read {path}: {error.strerror}") from None


def _check_size(path: Path, characters: int) -> None:
    if characters > DRAFT_CHARACTERS:
        raise TooLongError(f"{path} has over {DRAFT_CHARACTERS:,} characters; divide it")
