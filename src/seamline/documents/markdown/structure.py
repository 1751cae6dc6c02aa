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
    r"""\s*
    (?: ---[ ]*\n  # YAML, if a key or its end comes after any comments and blank lines
        (?=(?:\#[^\n]*\n|[ ]*\n)*+(?:["'\w][\w"' .-]{0,40}:(?:\s|$)|---))
        (?:.*?\n)?? (?:---|\.\.\.)
      | \+\+\+[ ]*\n (?:.*?\n)?? \+\+\+  # TOML
    ) [ ]*(?=\n|\Z)""",
    re.DOTALL | re.VERBOSE,
)
# "> [!note]", which makes a quotation a box of the writer's own prose.
_CALLOUT = re.compile(r">[ ]?\[![\w-]+\]")
_QUOTATION_MARKS = re.compile(r"^[ \t]*>[ \t>]*", re.MULTILINE)
_HEADING_TEXT = re.compile(r"(?:#{1,6}[ \t]+)?([^\n]*)")
_BETWEEN_PARAGRAPHS = re.compile(r"</p>(?=\s*<p[\s>])")
# The colon that opens a definition, on the line below its term.
_DEFINITION = re.compile(r"\n[ ]{0,3}:[ \t]")
# The marks around a block of code, and around an equation.
_FENCES = re.compile(r"\A(?:`{3,}|~{3,}).*|^[ \t]*(?:`{3,}|~{3,})\Z", re.MULTILINE)
_DOLLARS = re.compile(r"\A\\\[|\\\]\Z|\$\$")


def markdown_blocks(source: str) -> list[Block]:
    """Return the blocks of a Markdown document in reading order."""
    # The parser must meet the same characters at the same offsets, whatever ends the lines.
    text = source.replace("\r\n", " \n").replace("\r", "\n")
    if text.startswith("\ufeff"):
        text = " " + text[1:]
    blocks = []
    if front_matter := _FRONT_MATTER.match(text):
        blocks.append(Block.verbatim(Kind.MARKUP, source, stripped(text, *front_matter.span())))
        blanked = re.sub(r"[^\n]", " ", front_matter[0])
        text = blanked + text[front_matter.end() :]
    body = list(_BlockReader(source, text).blocks())
    return blocks + join_through_displays(_rejoined(text, body))


class _BlockReader:
    """A maker of blocks from the parser's tokens. `text` is the source as the parser meets it."""

    def __init__(self, source: str, text: str) -> None:
        self._source = source
        self._text = text
        self._line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._definitions: dict[str, Any] = {}  # of links, which the parser fills in

    def blocks(self) -> Iterator[Block]:
        tokens = _PARSER.parse(with_plain_addresses(self._text), self._definitions)
        for token, is_in_a_callout in self._outermost(tokens):
            start, end = self._span_of(token)
            if token.type == "heading_open":
                yield self._heading(start, end)
                continue
            if token.type != "paragraph_open":
                block = self._block_without_prose(token, start, end)
                yield block
                start = block.span[1]  # prose may follow on its last line
            yield from self._prose_blocks(start, end, is_in_a_callout)

    def _outermost(self, tokens: list[Token]) -> Iterator[tuple[Token, bool]]:
        """Yield the tokens that lie in no other block, and whether each is in a callout.

        A callout is typed as a quotation, but is the writer's own prose.
        """
        depth = 0
        open_callouts = 0
        for token in tokens:
            if depth > 0:
                depth += token.nesting
            elif self._opens_a_callout(token):
                open_callouts += 1
            elif token.type == "blockquote_close":
                open_callouts -= 1
            else:
                if token.map:
                    yield token, open_callouts > 0
                depth += token.nesting

    def _opens_a_callout(self, token: Token) -> bool:
        if token.type != "blockquote_open" or not token.map:
            return False
        line = token.map[0]
        first_line = self._text[self._line_starts[line] : self._line_starts[line + 1]]
        return bool(_CALLOUT.search(first_line))

    def _span_of(self, token: Token) -> Span:
        """Return the span of a token's lines, without the space around them."""
        assert token.map
        start, end = (min(len(self._text), self._line_starts[line]) for line in token.map)
        return stripped(self._text, start, end)

    def _heading(self, start: int, end: int) -> Block:
        match = _HEADING_TEXT.match(self._text, start, end)
        assert match
        title = match[1].rstrip("# ")
        title_span = match.start(1), match.start(1) + len(title)
        heading = inline_block(self._text, title_span, self._definitions)
        return replace(heading, kind=Kind.HEADING, span=(start, end))

    def _block_without_prose(self, token: Token, start: int, end: int) -> Block:
        kind = token.meta["kind"] if token.type == "dialect" else _KINDS[token.type]
        span = start, token.meta.get("end", end)
        if kind in (Kind.CODE, Kind.MATHS):
            return _display(kind, self._source, span)
        return Block.verbatim(kind, self._source, span)

    def _prose_blocks(self, start: int, end: int, is_in_a_callout: bool) -> Iterator[Block]:
        """Yield what the parser takes for a paragraph: a callout's title, definitions or prose."""
        source, text = self._source, self._text
        first_line = text[start:end].partition("\n")[0]
        if is_in_a_callout and _CALLOUT.search(first_line):
            title_end = start + len(first_line)
            yield Block.verbatim(Kind.MARKUP, source, stripped(text, start, title_end))
            start = title_end
        if text.startswith((": ", ":\t"), start) or _DEFINITION.search(text, start, end):
            yield Block.verbatim(Kind.LIST, source, (start, end))
            return
        prose = text[start:end]
        if is_in_a_callout:
            prose = _QUOTATION_MARKS.sub(lambda marks: " " * len(marks[0]), prose)
        cuts = [tag.end() for tag in _BETWEEN_PARAGRAPHS.finditer(prose)]
        for part in pairwise([0, *cuts, len(prose)]):
            span = stripped(prose, *part)
            if span[0] < span[1]:
                paragraph = inline_block(prose, span, self._definitions, offset=start)
                yield _classified(paragraph, source)


def _classified(paragraph: Block, source: str) -> Block:
    """Return a paragraph as it is if it has words, and else as a figure or a fragment."""
    if any(piece.role is Role.TEXT and re.search(r"\w", piece.read) for piece in paragraph.pieces):
        return paragraph
    typed = source[paragraph.span[0] : paragraph.span[1]]
    if "![" in typed or "<img" in typed:
        return Block.verbatim(Kind.FIGURE, source, paragraph.span)
    return Block.verbatim(Kind.FRAGMENT, source, paragraph.span)


def _display(kind: Kind, source: str, span: Span) -> Block:
    """Return code or an equation as a block, which shows none of the marks around it."""
    marks = _FENCES if kind is Kind.CODE else _DOLLARS
    shown = marks.sub("", source[span[0] : span[1]]).strip()
    return Block(kind, span, [Piece(*span, Role.WORD, shown, shown)])


def _rejoined(text: str, blocks: list[Block]) -> list[Block]:
    """Return the blocks, with a paragraph made whole where a comment or an equation cut it."""
    joined = blocks[:1]
    between: list[Block] = []  # the comments and equations since the last of `joined`
    for block in blocks[1:]:
        previous = between[-1] if between else joined[-1]
        is_on_the_next_line = text.count("\n", previous.span[1], block.span[0]) == 1
        touches_a_paragraph = is_on_the_next_line and joined[-1].kind is Kind.PROSE
        is_a_footnote = text.startswith("[^", block.span[0])
        if touches_a_paragraph and block.kind in (Kind.MATHS, Kind.NOTE) and not is_a_footnote:
            between.append(block)
            continue
        # Prose that follows a closing tag on its line goes on in the next, unless a tag opens that.
        was_cut = between or not text.startswith("<", block.span[0])
        if touches_a_paragraph and was_cut and block.kind is Kind.PROSE:
            extend(joined[-1], between, block)
        else:
            joined += [*between, block]
        between = []
    return joined + between
