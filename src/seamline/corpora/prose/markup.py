"""The blocks of a Jekyll or Eleventy page, whose Markdown is mixed with HTML and templates."""

import html
import re
from collections.abc import Iterator

from seamline.corpora.prose.blocks import LOST, Block, Kind
from seamline.corpora.prose.quality import block_of
from seamline.corpora.prose.wording import squeezed

HOLE = f"\n\n{LOST}\n\n"  # in place of what is cut out of a page

_UNREAD = re.compile(r"\A---\n.*?\n---\n|(?P<code>```.*?```)|<!--.*?-->", re.DOTALL)
_BLANK_LINE = re.compile(r"\n\s*\n")
_HEADINGS = re.compile(r"(?:#.*(?:\n|$))+")
_SET_APART = re.compile(r"\s|<|\*\*|__")  # indented, HTML, or led by a bold label
_ITEM_OR_QUOTATION = re.compile(r"^\s*(?:[-*+>#]|\d+\.) ", re.MULTILINE)
_TEMPLATE_OR_NOTE_MARK = re.compile(r"\{\{.*?\}\}|\{:.*?\}|\[\^\w+\]", re.DOTALL)
_LINK = re.compile(r"\[([^\[\]]*)\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])")
_EMPHASIS = re.compile(r"</?(?:a|em|strong|i|b|span)\b[^>]*>|\*+|\b_|_\b")
_ESCAPED = re.compile(r"""\\(["'$.()-])""")


def page_blocks(page: str) -> Iterator[Block]:
    """Yield the page's blocks, without its front matter and its comments."""
    page = _UNREAD.sub(lambda match: HOLE if match["code"] else "\n\n", page)
    for chunk in _BLANK_LINE.split(page):
        chunk = chunk.strip("\n")
        headings = _HEADINGS.match(chunk)
        if headings:
            for line in headings[0].splitlines():
                yield Block(Kind.HEADING, squeezed(_visible_text(line.strip("# "))))
            chunk = chunk[headings.end() :]
        if not chunk.strip():
            continue
        text = _visible_text(chunk)
        if _SET_APART.match(chunk) or _ITEM_OR_QUOTATION.search(chunk) or not squeezed(text):
            yield Block(Kind.OTHER, squeezed(text) or LOST)
        else:
            yield block_of(text)


def _visible_text(markdown: str) -> str:
    """Return the text that a reader sees: without templates, links' targets or emphasis."""
    text = _TEMPLATE_OR_NOTE_MARK.sub("", markdown)
    text = _LINK.sub(r"\1", text)
    text = _EMPHASIS.sub("", text)
    text = _ESCAPED.sub(r"\1", text)
    return html.unescape(text)
