"""Standard Ebooks' books in XHTML, where a document is a chapter."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from seamline.corpora.prose.archive import Archive
from seamline.corpora.prose.blocks import LOST, Block, Kind
from seamline.corpora.prose.elements import name_of, whole_block
from seamline.corpora.prose.quality import block_of

_NOTE_MARK = re.compile(r'<a [^>]*"noteref"[^>]*>\d+</a>')
_HEADING_TAG = re.compile("h[1-6]|hgroup|header")


def read(archive: Archive, names: list[str]) -> Iterator[tuple[str, list[Block]]]:
    """Yield the name and the blocks of each listed chapter of this book."""
    book = archive.repository.partition("/")[2]
    for path in archive.paths():
        name = f"{book}/{path.stem}"
        if name in names:
            source = _NOTE_MARK.sub("", archive.text(path))
            root = fromstring(source.replace("<br/>", LOST))  # only verse and letters break lines
            yield name, [block for body in root.iterfind("{*}body") for block in _blocks(body)]


def _blocks(container: Element) -> Iterator[Block]:
    """Yield the blocks in an element, with a divider for each rule and each edge of a section."""
    for child in container:
        tag = name_of(child)
        if tag == "p":
            yield block_of("".join(child.itertext()))
        elif tag == "section":
            yield Block(Kind.DIVIDER)
            yield from _blocks(child)
            yield Block(Kind.DIVIDER)
        elif tag == "hr":
            yield Block(Kind.DIVIDER)
        elif _HEADING_TAG.fullmatch(tag):
            yield whole_block(Kind.HEADING, child)
        else:
            yield whole_block(Kind.OTHER, child)
