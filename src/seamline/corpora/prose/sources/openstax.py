"""OpenStax's textbooks in CNXML, where a document is a module: one section of a chapter."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from seamline.corpora.prose.archive import Archive
from seamline.corpora.prose.blocks import LOST, Block, Kind
from seamline.corpora.prose.elements import name_of, whole_block
from seamline.corpora.prose.quality import block_of
from seamline.corpora.prose.wording import squeezed

OBJECTIVES = "By the end of this section"

_CONTAINERS = ("content", "section", "note")
_WORDS_IN_THE_LINE = ("emphasis", "term", "link", "foreign", "span", "cite-title")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
# The books' classes for sections and boxes that set tasks or list things.
_NO_EXPOSITION = re.compile(
    """question|exercise|problem|quiz|choice|answer|response|blank|true-false|test-prep|review
      |practice$|check|thinking|activit|application|discussion|skills|yourself|explore|own-words
      |objective|outcome|reference|reading|resource|further|link|media|interactive|teacher|contrib
      |delete-me|my-story|dueling|defining-american|work-?(it-)?out|working-net|prep-workplace
      |building-brand|marketers-do|get-connected|where-go|(read|write)-philosopher""",
    re.IGNORECASE | re.VERBOSE,
)
_YEAR = r"(?:1[5-9]\d\d|20[0-2]\d|n\.d\.)[a-z]?"
_PAGES = r"[,:] ?(?:pp?\. ?)?[\d–-]+"
_CITATION = re.compile(
    rf" ?\((?:e\.g\.,? |see )?[A-Z“][^()]*?[^()\d–-]{_YEAR}(?:{_PAGES})?\)| \({_YEAR}{_PAGES}\)"
)


def read(archive: Archive, names: list[str]) -> Iterator[tuple[str, list[Block]]]:
    """Yield the name and the blocks of each listed module of this book, in the list's order.

    The list has the modules in the book's order, and of one edition.
    """
    book = archive.repository.partition("/")[2].removeprefix("osbooks-").removesuffix("-bundle")
    for name in names:
        listed_book, _, module = name.partition("/")
        if listed_book == book:
            source = archive.text(PurePosixPath("modules", module, "index.cnxml"))
            yield name, list(_blocks(fromstring(source.strip())))


def _blocks(container: Element) -> Iterator[Block]:
    """Yield the blocks in an element, with a divider at each edge of a section or a box."""
    for child in container:
        tag = name_of(child)
        if tag == "title":
            yield whole_block(Kind.HEADING, child)
        elif tag == "para":
            yield from _paragraph(child)
        elif tag in _CONTAINERS and not _NO_EXPOSITION.search(child.get("class", "")):
            yield Block(Kind.DIVIDER)
            yield from _blocks(child)
            yield Block(Kind.DIVIDER)
        elif tag != "metadata":
            yield whole_block(Kind.OTHER, child)


def _paragraph(element: Element) -> Iterator[Block]:
    """Yield a paragraph's titles as headings, and then its text without citations."""
    for title in element.iterfind("{*}title"):
        yield whole_block(Kind.HEADING, title)
    text = _CITATION.sub("", squeezed(_inline_text(element)))
    yield Block(Kind.OTHER, text) if OBJECTIVES in text else block_of(text)


def _inline_text(element: Element) -> str:
    """Return an element's text, with what stands for each of the elements inside it."""
    parts = [element.text or ""]
    for child in element:
        parts.append(_shown_for(child))
        parts.append(child.tail or "")
    return "".join(parts)


def _shown_for(element: Element) -> str:
    """Return the text of an element in a paragraph, with LOST if plain text cannot carry it."""
    tag = name_of(element)
    if tag in ("footnote", "cite", "title") or element.get("class") in ("reference", "delete-me"):
        return ""
    text = _inline_text(element)
    if tag == "link" and (element.get("target-id") or not text.strip()):
        return LOST  # the book prints a figure's or a section's number here
    if tag in _WORDS_IN_THE_LINE or (tag == "sup" and text in _ORDINAL_ENDINGS):
        return text
    return LOST + text
