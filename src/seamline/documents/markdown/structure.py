"""From Markdown's source to its blocks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from seamline.documents.blocks import Block, Kind, Piece, Role
from seamline.documents.displays import extend, join_through_displays
from seamline.documents.markdown.dialects import dialects_plugin, with_plain_addresses
from seamline.documents.markdown.inline import inline_block
from seamline.text.splitting import Span, stripped

_PARSER = (
    MarkdownIt("commonmark", {"inline_definitions": True, "maxNesting": 60})
    .enable("table")
    .use(footnote_plugin, move_to_end=False)
    .use(dialects_plugin)
    .disable(["inline", "text_join"])  # inline.py does that, and keeps each part's place
)
_KINDS = {
    "heading_open": Kind.HEADING,
    "bullet_list_open": Kind.LIST,
    "ordered_list_open": Kind.LIST,
    "blockquote_open": Kind.QUOTATION,
    "table_open": Kind.TABLE,
    "fence": Kind.CODE,
    "code_block": Kind.CODE,
    "footnote_reference_open": Kind.NOTE,
    "definition": Kind.MARKUP,
    "hr": Kind.MARKUP,
}
_FRONT_MATTER = re.compile(
    r"""\s*(?: ---[ ]*\n (?=(?:\#[^\n]*\n|[ ]*\n)*+(?:["'\w][\w"' .-]{0,40}:(?:\s|$)|---))
               (?:.*?\n)?? (?:---|\.\.\.)
             | \+\+\+[ ]*\n (?:.*?\n)?? \+\+\+ ) [ ]*(?=\n|\Z)""",
    re.DOTALL | re.VERBOSE,
)
_CALLOUT = re.compile(r">[ ]?\[![\w-]+\]")
_QUOTATION_MARKS = re.compile(r"^[ \t]*>[ \t>]*", re.MULTILINE)
_HEADING_TEXT = re.compile(r"(?:#{1,6}[ \t]+)?([^\n]*)")
_BETWEEN_PARAGRAPHS = re.compile(r"</p>(?=\s*<p[\s>])")
_DEFINITION = re.compile(r"\n[ ]{0,3}:[ \t]")
_FENCES = re.compile(r"\A(?:`{3,}|~{3,}).*|^[ \t]*(?:`{3,}|~{3,})\Z", re.MULTILINE)
_DOLLARS = re.compile(r"\A\\\[|\\\]\Z|\$\$")


def markdown_blocks(source: str) -> list[Block]:
    # The parser must meet the same characters at the same offsets, whatever ends the lines.
    text = source.replace("\r\n", " \n").replace("\r", "\n")
    if text.startswith("\ufeff"):
        text = " " + text[1:]
    blocks = []
    if front_matter := _FRONT_MATTER.match(text):
        blocks.append(Block.verbatim(Kind.MARKUP, source, stripped(text, *front_matter.span())))
        text = re.sub(r"[^\n]", " ", front_matter[0]) + text[front_matter.end() :]
    return blocks + join_through_displays(_joined(text, list(_parse(source, text))))


def _parse(source: str, text: str) -> Iterator[Block]:
    definitions: dict[str, Any] = {}
    tokens = _PARSER.parse(with_plain_addresses(text), definitions)
    line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    for token, is_quoted in _outermost(tokens, text, line_starts):
        assert token.map
        start, end = (min(len(text), line_starts[line]) for line in token.map)
        yield from _blocks_of(token, source, text, (start, end), definitions, is_quoted)


def _outermost(
    tokens: list[Token], text: str, line_starts: list[int]
) -> Iterator[tuple[Token, bool]]:
    """Yield the tokens that lie in no other block, and whether each is in a callout.

    A callout is typed as a quotation, but is the writer's own prose.
    """
    depth = callouts = 0
    for token in tokens:
        if not depth and token.type == "blockquote_open" and token.map:
            line = text[line_starts[token.map[0]] : line_starts[token.map[0] + 1]]
            if _CALLOUT.search(line):
                callouts += 1
                continue
        if not depth and token.type == "blockquote_close":
            callouts -= 1
            continue
        if not depth and token.map:
            yield token, callouts > 0
        depth += token.nesting


def _blocks_of(
    token: Token, source: str, text: str, lines: Span, definitions: dict[str, Any], is_quoted: bool
) -> Iterator[Block]:
    start, end = stripped(text, *lines)
    if token.type == "heading_open":
        title = _HEADING_TEXT.match(text, start, end)
        assert title
        title_span = title.start(1), title.start(1) + len(title[1].rstrip("# "))
        heading = inline_block(text, title_span, definitions)
        yield replace(heading, kind=Kind.HEADING, span=(start, end))
        return
    if token.type != "paragraph_open":
        kind = token.meta["kind"] if token.type == "dialect" else _KINDS[token.type]
        build = _set_off if kind in (Kind.CODE, Kind.MATHS) else Block.verbatim
        closed = token.meta.get("end", end)
        yield build(kind, source, (start, closed))
        start = closed
    if is_quoted and _CALLOUT.search(text[start:end].partition("\n")[0]):
        title_end = start + len(text[start:end].partition("\n")[0])
        yield Block.verbatim(Kind.MARKUP, source, stripped(text, start, title_end))
        start = title_end
    if text.startswith((": ", ":\t"), start) or _DEFINITION.search(text, start, end):
        yield Block.verbatim(Kind.LIST, source, (start, end))
        return
    paragraph = text[start:end]
    if is_quoted:
        paragraph = _QUOTATION_MARKS.sub(lambda marks: " " * len(marks[0]), paragraph)
    edges = [0, *(tag.end() for tag in _BETWEEN_PARAGRAPHS.finditer(paragraph)), len(paragraph)]
    for part in pairwise(edges):
        span = stripped(paragraph, *part)
        if span[0] < span[1]:
            yield _classified(inline_block(paragraph, span, definitions, offset=start), source)


def _classified(paragraph: Block, source: str) -> Block:
    """Return it as what it is: a picture or a badge on its own is no prose."""
    if any(piece.role is Role.TEXT and re.search(r"\w", piece.read) for piece in paragraph.pieces):
        return paragraph
    typed = source[paragraph.span[0] : paragraph.span[1]]
    if "![" in typed or "<img" in typed:
        return Block.verbatim(Kind.FIGURE, source, paragraph.span)
    return Block.verbatim(Kind.FRAGMENT, source, paragraph.span)


def _set_off(kind: Kind, source: str, span: Span) -> Block:
    """Return code or an equation, which shows none of the marks around it."""
    typed = source[span[0] : span[1]]
    shown = _FENCES.sub("", typed).strip() if kind is Kind.CODE else _DOLLARS.sub("", typed).strip()
    return Block(kind, span, [Piece(*span, Role.WORD, shown, shown)])


def _joined(text: str, blocks: list[Block]) -> list[Block]:
    """Return the blocks, with a paragraph made whole where a comment or an equation cut it."""
    joined: list[Block] = []
    between: list[Block] = []
    for block in blocks:
        previous = (between or joined or [block])[-1]
        is_attached = text.count("\n", previous.span[1], block.span[0]) == 1
        goes_on = is_attached and joined[-1].kind is Kind.PROSE
        is_a_footnote = text.startswith("[^", block.span[0])
        if goes_on and block.kind in (Kind.MATHS, Kind.NOTE) and not is_a_footnote:
            between.append(block)
            continue
        # Prose that follows a closing tag on its line goes on in the next.
        is_cut = between or not text.startswith("<", block.span[0])
        if goes_on and is_cut and block.kind is Kind.PROSE:
            extend(joined[-1], between, block)
        else:
            joined += [*between, block]
        between = []
    return joined + between
