"""Block rules for what site generators add to CommonMark: components, admonitions and templates.

They also stand in for CommonMark's HTML blocks, which would hide the prose between two tags.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from seamline.documents.blocks import Kind

# Attributes may hold strings and JSX expressions, and so any character.
_ATTRIBUTES = r"""(?:[^<>"'{}]|"[^"]*+"|'[^']*+'|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+"""
# An opening or a closing tag of HTML or JSX.
TAG = rf"</?(?P<tag>[A-Za-z][\w.-]*+)(?=[\s/>]){_ATTRIBUTES}>|</?>"
# {{ variable }} or {% tag %}.
TEMPLATE = r"\{\{.{0,500}?\}\}\}?|\{%.{0,2000}?%\}"
# A comment as HTML, MDX or Obsidian writes it.
COMMENT = r"<!--.{0,20000}?-->|\{/\*.{0,20000}?\*/\}|%%.{0,2000}?%%"
# {: .class}, {#id} or {width=50%}.
ATTRIBUTE_LIST = r"""\{(?::|[ ]?[#.][\w-]|[\w-]+=)(?:[^{}"]|"[^"]*+"){0,500}+\}"""

_TEX = r"\\(?:begin|end)\{\w+\*?\}|\\(?:newpage|pagebreak)\b"
# Alone on a line, these are still part of the paragraph around them.
_INLINE = re.compile(r"\{\{(?![<%])|</?(?:a|b|i|u|br|em|img|sup|sub|span|code|strong)[\s/>]")
# ```ad-note or ```{note}. Its group is the backticks.
_ADMONITION_FENCE = re.compile(
    r"(`{3,})(?:ad-\w+|\{(?:admonition|attention|caution|danger|error|hint|important|note"
    r"|seealso|tip|warning)\})"
)
# One tag, template, declaration or TeX command, with the spaces after it.
_ONE_MARKUP = re.compile(
    rf"(?:{TAG}|{TEMPLATE}|{ATTRIBUTE_LIST}|<![A-Za-z][^>]*>|<\?[^>]*>|{_TEX})[ \t]*", re.DOTALL
)
_DIRECTIVE = re.compile(
    r""":{3,}                        # ::: note
      | :[\w-]+:[ ]\S*\s*$           # :class: tip
      | (?:!!!|\?\?\?\+?)[ ]+["\w]   # !!! note
      | ===[!+]?[ ]+"                # === "A tab's title"
      | ///(?:[ ]|\s*$)              # /// note
    """,
    re.VERBOSE,
)
# The start of one of MDX's imports or exports.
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
_EQUATION = r"\{(?:equation|align|alignat|eqnarray|gather|multline|tabular)\*?\}"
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
        (rf"\\begin{_EQUATION}", rf"\\end{_EQUATION}", Kind.MATHS),
        *((rf"<(?:{tags})[\s>]", rf"</(?:{tags})>", kind) for kind, tags in _ELEMENTS.items()),
    ]
]
# A link's address, after "](" or "]: ".
_ADDRESS = re.compile(rf"\](?:\(|:[ ]?)(?:[^\s()\[\]{{]|{TEMPLATE})++")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_LONGEST_TAGS = 5000  # characters, of tags that stand alone


def with_plain_addresses(text: str) -> str:
    """Return the text with letters for each template in a link, which CommonMark would refuse."""

    def masked(address: re.Match[str]) -> str:
        return re.sub(TEMPLATE, lambda template: "x" * len(template[0]), address[0])

    return _ADDRESS.sub(masked, text) if "{" in text else text


def dialects_plugin(parser: MarkdownIt) -> None:
    """Add the rules below to a parser. Each returns whether it matches at `line`."""
    interrupts = {"alt": ["paragraph", "reference", "blockquote"]}
    parser.disable("html_block")
    parser.block.ruler.before("html_block", "enclosure", _enclosure, interrupts)  # type: ignore[arg-type]
    parser.block.ruler.before("html_block", "markup", _markup_lines, interrupts)  # type: ignore[arg-type]
    parser.block.ruler.before("fence", "admonition_fence", _admonition_fence)
    parser.block.ruler.before("html_block", "module", _module)


def _line_start(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]


def _line_holding(state: StateBlock, offset: int, line: int) -> int:
    """Return the line that holds `offset`, searching from `line` on."""
    while state.eMarks[line] < offset:
        line += 1
    return line


def _push(state: StateBlock, kind: Kind, first_line: int, end_line: int) -> Token:
    """Add a token for a block of these lines, and move the parser past them."""
    token = state.push("dialect", "", 0)
    token.map = [first_line, end_line]
    token.meta = {"kind": kind}
    state.line = end_line
    return token


def _enclosure(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """Take a comment, an equation or an element that holds no prose, down to where it closes."""
    start = _line_start(state, line)
    limit = state.eMarks[end_line - 1]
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
            token = _push(state, kind, line, last + 1)
            token.meta["end"] = closed.end()  # prose may follow on that line
        return True
    return False


def _admonition_fence(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """Take the fences round an admonition of MyST or Obsidian, whose body is no code."""
    text = state.src[_line_start(state, line) : state.eMarks[line]].strip()
    open_fences = state.env.setdefault("fences", [])
    if opening := _ADMONITION_FENCE.match(text):
        open_fences.append(opening[1])
    elif open_fences and text == open_fences[-1]:
        open_fences.pop()
    else:
        return False
    _push(state, Kind.MARKUP, line, line + 1)
    return True


def _markup_lines(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """Take a directive, or tags that stand alone. What is indented under them is no code.

    The parser is `silent` when it only asks whether the line ends the paragraph above it.
    """
    start = _line_start(state, line)
    if _DIRECTIVE.match(state.src, start, state.eMarks[line]):
        last = line
    else:
        tags_end = _end_of_tags(state, start, end_line)
        last = _line_holding(state, tags_end, line)
        stand_alone = tags_end > start and tags_end >= state.eMarks[last]
        if not stand_alone:
            # A <p> with its text ends the paragraph before it, and is then read as one itself.
            return silent and bool(_PARAGRAPH_TAG.match(state.src, start))
        has_text_below = last + 1 < end_line and not state.isEmpty(last + 1)
        if _INLINE.match(state.src, start) and (silent or has_text_below):
            return False
    if silent:
        return True
    _push(state, Kind.MARKUP, line, last + 1)
    body = state.skipEmptyLines(last + 1)
    if body < end_line and state.sCount[body] > state.sCount[line]:
        _parse_indented(state, body, end_line)
    return True


def _end_of_tags(state: StateBlock, start: int, end_line: int) -> int:
    """Return where the run of tags at `start` ends, which is `start` if there is none."""
    limit = min(start + _LONGEST_TAGS, state.eMarks[end_line - 1])
    position = start
    while markup := _ONE_MARKUP.match(state.src, position, limit):
        position = markup.end()
    return position


def _parse_indented(state: StateBlock, line: int, end_line: int) -> None:
    """Parse the blocks from `line` on as if that line's indent were the margin."""
    outer_indent = state.blkIndent
    state.blkIndent = state.sCount[line]
    state.level += 1  # so that the parser's limit on nesting holds here too
    state.md.block.tokenize(state, line, end_line)
    state.level -= 1
    state.blkIndent = outer_indent


def _module(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """Take MDX's imports and exports, which run to the next blank line."""
    if not _MODULE.match(state.src, _line_start(state, line)):
        return False
    end = line + 1
    while end < end_line and not state.isEmpty(end):
        end += 1
    _push(state, Kind.MARKUP, line, end)
    return True
