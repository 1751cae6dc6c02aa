"""Block rules for what site generators add to CommonMark: components, admonitions and templates.

They also stand in for CommonMark's HTML blocks, which would hide the prose between two tags.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from seamline.documents.blocks import Kind

# Attributes may hold strings and JSX expressions, and so any character.
_ATTRIBUTES = r"""(?:[^<>"'{}]|"[^"]*+"|'[^']*+'|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+"""
TAG = rf"</?(?P<tag>[A-Za-z][\w.-]*+)(?=[\s/>]){_ATTRIBUTES}>|</?>"
TEMPLATE = r"\{\{.{0,500}?\}\}\}?|\{%.{0,500}?%\}"
COMMENT = r"<!--.{0,20000}?-->|\{/\*.{0,20000}?\*/\}|%%.{0,2000}?%%"
ATTRIBUTE_LIST = r"""\{(?::|[ ]?[#.][\w-]|[\w-]+=)(?:[^{}"]|"[^"]*+"){0,500}+\}"""

_ONE_MARKUP = re.compile(
    rf"(?:{TAG}|{TEMPLATE}|{ATTRIBUTE_LIST}|<![A-Za-z][^>]*>|<\?[^>]*>)[ \t]*", re.DOTALL
)
_DIRECTIVE = re.compile(r""":{3,}|(?:!!!|\?\?\?\+?)[ ]+["\w]|===[!+]?[ ]+"|///(?:[ ]|\s*$)""")
_MODULE = re.compile(
    r"""import\s+(?:["'{*]|\w+(?:,|\s+from\s+["']))|export\s+(?:const|default|function|let|\{)"""
)
_PARAGRAPH_TAG = re.compile(r"<(?:p|div|section|article|aside|details|center)[\s>]", re.IGNORECASE)
_ELEMENTS = {
    Kind.CODE: "pre",
    Kind.TABLE: "table",
    Kind.LIST: "ul|ol|dl",
    Kind.HEADING: "h[1-6]|summary",
    Kind.QUOTATION: "blockquote",
    Kind.FIGURE: "figure|figcaption|svg",
    Kind.MATHS: "math",
    Kind.MARKUP: "script|style|textarea|head",
}
# What opens a block that holds no prose, what closes it, and its kind.
_ENCLOSURES = [
    (re.compile(opening), re.compile(closing), kind)
    for opening, closing, kind in [
        (r"<!--", r"-->", Kind.NOTE),
        (r"\{/\*", r"\*/\}", Kind.NOTE),
        (r"%%", r"%%", Kind.NOTE),
        (r"\{%-?\s*comment\b", r"endcomment\s*-?%\}", Kind.NOTE),
        (r"\{%-?\s*(?:highlight|codeblock)\b", r"end(?:highlight|codeblock)\s*-?%\}", Kind.CODE),
        (r"\{\{[<%]\s*highlight\b", r"/\s*highlight\s*[>%]\}\}", Kind.CODE),
        (r"\$\$", r"\$\$(?:[ ]*(?:\{#[^{}]*\}|\(\w+\)))?", Kind.MATHS),
        (r"\\\[(?=\s)", r"\\\]", Kind.MATHS),
        (r"\\begin\{", r"\\end\{[^{}]*\}(?=\s*?\n\s*?(?:\n|\Z)|\s*\Z)", Kind.MATHS),
        *((rf"<(?:{tags})[\s>]", rf"</(?:{tags})>", kind) for kind, tags in _ELEMENTS.items()),
    ]
]
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_LOOKED_AT = 5000  # characters, for the end of a tag


def dialects_plugin(parser: MarkdownIt) -> None:
    interrupts = {"alt": ["paragraph", "reference", "blockquote"]}
    parser.disable("html_block")
    parser.block.ruler.before("html_block", "enclosure", _enclosure, interrupts)  # type: ignore[arg-type]
    parser.block.ruler.before("html_block", "markup", _markup_lines, interrupts)  # type: ignore[arg-type]
    parser.block.ruler.before("html_block", "module", _module)


def _line_start(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]


def _line_holding(state: StateBlock, offset: int, line: int) -> int:
    while state.eMarks[line] < offset:
        line += 1
    return line


def _push(state: StateBlock, kind: Kind, start: int, end: int) -> None:
    token = state.push("dialect", "", 0)
    token.map, token.meta = [start, end], {"kind": kind}
    state.line = end


def _enclosure(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """Take a comment, an equation or an element that holds no prose, down to where it closes."""
    start, limit = _line_start(state, line), state.eMarks[end_line - 1]
    unclosed = state.env.setdefault("unclosed", set())  # else each opening would search to the end
    for opening, closing, kind in _ENCLOSURES:
        opened = opening.match(state.src, start)
        if not opened or (closing, limit) in unclosed:
            continue
        closed = closing.search(state.src, opened.end(), limit)
        if not closed:
            unclosed.add((closing, limit))
            continue
        last = _line_holding(state, closed.end(), line)
        is_followed = bool(state.src[closed.end() : state.eMarks[last]].strip())
        spans_paragraphs = bool(_BLANK_LINE.search(state.src, start, closed.end()))
        if kind in (Kind.NOTE, Kind.MATHS) and is_followed and not spans_paragraphs:
            return False  # it opens a line of prose
        if not silent:
            _push(state, kind, line, last + 1)
        return True
    return False


def _markup_lines(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """Take a directive, or tags that stand alone. What is indented under them is no code."""
    start = _line_start(state, line)
    if _DIRECTIVE.match(state.src, start, state.eMarks[line]):
        last = line
    else:
        position, limit = start, min(start + _LOOKED_AT, state.eMarks[end_line - 1])
        while markup := _ONE_MARKUP.match(state.src, position, limit):
            position = markup.end()
        last = _line_holding(state, position, line)
        if position == start or position < state.eMarks[last]:
            # A <p> with its text ends the paragraph before it, and is then read as one itself.
            return silent and bool(_PARAGRAPH_TAG.match(state.src, start))
    if silent:
        return True
    _push(state, Kind.MARKUP, line, last + 1)
    body = state.skipEmptyLines(last + 1)
    if body < end_line and state.sCount[body] > state.sCount[line]:
        outer_indent, state.blkIndent = state.blkIndent, state.sCount[body]
        state.level += 1  # so that the parser's limit on nesting holds here too
        state.md.block.tokenize(state, body, end_line)
        state.level -= 1
        state.blkIndent = outer_indent
    return True


def _module(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """Take MDX's imports and exports, which run to the next blank line."""
    if not _MODULE.match(state.src, _line_start(state, line)):
        return False
    end = line + 1
    while end < end_line and not state.isEmpty(end):
        end += 1
    _push(state, Kind.MARKUP, line, end)
    return True
