"""A LaTeX file, for reading only. Its own macros are not expanded, and no other file is opened."""

import logging
import re
from collections.abc import Iterable, Iterator
from typing import Any

from pylatexenc import latexwalker
from pylatexenc.latex2text import LatexNodes2Text

from seamline.documents import latex_names as names
from seamline.documents.blocks import STAND_IN, Block, Kind, Piece, Role, running_text
from seamline.documents.displays import join_through_displays, settle_displays
from seamline.documents.document import Document
from seamline.errors import note_once, shortened
from seamline.text.splitting import BLANK_LINE, Span

Node = Any  # pylatexenc's

_BEGINNING = re.compile(r"^[^%\n]*?\\begin\s*\{document\}", re.MULTILINE)
_ENDING = re.compile(r"^([^%\n]*?)\\end\s*\{document\}", re.MULTILINE)
_VERBATIM = "|".join(map(re.escape, names.VERBATIM))
# The parser would take a % or a $ in these for LaTeX's own.
_LITERAL = re.compile(
    rf"""(?<!\\)%[^\n]*
    | \\begin\{{(?P<name>{_VERBATIM})\}}(?P<body>.*?)\\end\{{(?P=name)\}}
    | \\(?:url|href|path|lstinline)\{{(?P<address>[^{{}}\n]*)\}}""",
    re.DOTALL | re.VERBOSE,
)
_STOPPED = re.compile(r"\.(?:\s|\\[,;! ]|\\\\|\\(?:label|tag|end)\*?\{[^{}]*\}|\\\]|\$)*$")

logging.getLogger("pylatexenc").setLevel(logging.ERROR)  # it names each fault that it reads past


class LatexDocument(Document):
    def parse(self) -> list[Block]:
        beginning = _BEGINNING.search(self.source)
        start = beginning.end() if beginning else int(self.source.startswith("\ufeff"))
        ending = _ENDING.search(self.source, start)
        end = ending.end(1) if ending else len(self.source)
        masked = _LITERAL.sub(_masked, self.source[:end])
        builder = _Builder(self.source)
        try:
            walker = latexwalker.LatexWalker(masked, names.context(), tolerant_parsing=True)
            builder.take(walker.get_latex_nodes(pos=start)[0])
        except (latexwalker.LatexWalkerError, RecursionError) as error:
            offset = getattr(error, "pos", None) or start
            raise self.error(offset, "the LaTeX from here on cannot be parsed") from None
        builder.end_paragraph()
        preamble = [Block.verbatim(Kind.MARKUP, self.source, (0, start))] if beginning else []
        return preamble + join_through_displays(builder.blocks) + builder.notes


def _masked(literal: re.Match[str]) -> str:
    """Return it with the same length, and with nothing in it that LaTeX would obey."""
    if literal[0].startswith("%"):
        return literal[0]
    start, end = literal.span("body" if literal["name"] else "address")
    before, after = literal.string[literal.start() : start], literal.string[end : literal.end()]
    return before + "x" * (end - start) + after


class _Builder:
    def __init__(self, source: str) -> None:
        self._source = source
        self._converter = LatexNodes2Text()
        self._pieces: list[Piece] = []
        self._displays: set[int] = set()
        self.blocks: list[Block] = []
        self.notes: list[Block] = []

    def take(self, nodes: Iterable[Node]) -> None:
        nodes = [node for node in nodes if node is not None]
        for node, following in zip(nodes, [*nodes[1:], None], strict=False):
            if isinstance(node, latexwalker.LatexCharsNode):
                self._take_text(*_span(node))
            elif isinstance(node, latexwalker.LatexCommentNode):
                self._take_comment(node)
            elif isinstance(node, latexwalker.LatexGroupNode):
                self.take(node.nodelist)
            elif isinstance(node, latexwalker.LatexMathNode):
                self._take_maths(node, is_displayed=node.displaytype == "display")
            elif isinstance(node, latexwalker.LatexEnvironmentNode):
                self._take_environment(node)
            elif isinstance(node, latexwalker.LatexMacroNode):
                self._take_macro(node, following)
            else:
                self._pieces.append(Piece.character(*_span(node), self._plain(node)))

    def end_paragraph(self) -> None:
        self.blocks += Block.of_visible(settle_displays(self._pieces, self._displays))
        self._pieces, self._displays = [], set()

    def _take_text(self, start: int, end: int) -> None:
        for gap in BLANK_LINE.finditer(self._source, start, end):
            self._pieces += running_text(self._source, start, gap.start())
            self.end_paragraph()
            start = gap.end()
        self._pieces += running_text(self._source, start, end)

    def _take_comment(self, node: Node) -> None:
        start, end = _span(node)
        line_end = start + 1 + len(node.comment.rstrip("\r"))
        self._pieces.append(Piece(start, end, Role.LAYOUT))
        if BLANK_LINE.match(self._source, line_end):
            self.end_paragraph()

    def _take_maths(self, node: Node, is_displayed: bool) -> None:
        start, end = _span(node)
        is_stopped = is_displayed and _STOPPED.search(self._source[max(start, end - 200) : end])
        if not is_displayed:
            self._pieces.append(Piece(start, end, Role.WORD, STAND_IN, STAND_IN))
        elif not any(piece.read.strip() for piece in self._pieces):
            self.end_paragraph()
            formula = Piece(start, end, Role.WORD, STAND_IN, STAND_IN)
            self.blocks.append(Block(Kind.MATHS, (start, end), [formula]))
        else:
            shown = f"{STAND_IN}." if is_stopped else STAND_IN
            self._pieces.append(Piece.character(start, start + 1, " "))
            self._pieces.append(Piece(start + 1, end - 1, Role.WORD, shown, STAND_IN))
            self._pieces.append(Piece.character(end - 1, end, " "))
            self._displays.add(start + 1)

    def _take_environment(self, node: Node) -> None:
        kind = names.ENVIRONMENTS.get(node.environmentname.rstrip("*"))
        if kind is Kind.MATHS:
            self._take_maths(node, is_displayed=True)
        elif kind is Kind.CODE:
            self.end_paragraph()
            code = (
                self._source[node.pos : node.pos + node.len].partition("}")[2].rpartition("\\")[0]
            )
            self.blocks.append(
                Block(kind, _span(node), [Piece(*_span(node), Role.WORD, code, code)])
            )
        elif kind:
            self._add_whole(kind, node)
        else:  # such as an abstract, a theorem or a proof
            self.end_paragraph()
            self.take(_without_arguments(self._source, node.nodelist))
            self.end_paragraph()

    def _take_macro(self, node: Node, following: Node | None) -> None:
        name, (start, end) = node.macroname, _span(node)
        arguments = [part for part in getattr(node.nodeargd, "argnlist", None) or [] if part]
        if name in names.HEADINGS:
            self.end_paragraph()
            self.blocks.append(Block.apart(Kind.HEADING, start, self._plain(*arguments[-1:])))
        elif name in names.BLOCKS:
            self._add_whole(names.BLOCKS[name], node)
            if name in names.INCLUDES:
                note_once(f"{shortened(self._source[start:end])} is not followed to its file")
        elif name in names.NOTES:
            self._pieces.append(Piece(start, end, Role.NOTE))
            self.notes.append(Block.apart(Kind.NOTE, start, self._plain(*arguments[-1:])))
        elif name in names.CITATIONS:
            self._pieces.append(Piece(start, end, Role.NOTE))
        elif name in names.STAND_INS:
            word = names.STAND_INS[name]
            self._pieces.append(Piece(start, end, Role.WORD, word, word))
        elif name in names.WRAPPERS:
            self.take(arguments[-1:])
        elif name == "par":
            self.end_paragraph()
        elif name in names.SPACES:
            self._pieces.append(Piece.character(start, end, " "))
        elif name in names.SILENT:
            self._pieces.append(Piece(start, end, Role.LAYOUT))
        else:
            self._pieces += self._other_macro(node, following)
        if BLANK_LINE.search(node.macro_post_space) and not arguments:
            self.end_paragraph()

    def _other_macro(self, node: Node, following: Node | None) -> Iterator[Piece]:
        """Yield a symbol or an accent. An author's own macro wraps what follows, or is a name."""
        start, end = _span(node)
        word_end = end - len(node.macro_post_space)
        wraps = isinstance(following, latexwalker.LatexGroupNode) and following.nodelist
        if text := self._plain(node):
            yield Piece.character(start, end, text)
        elif not wraps and self._is_in_a_line_of_text(start, end):
            yield Piece(start, word_end, Role.WORD, STAND_IN, STAND_IN)
            yield from running_text(self._source, word_end, end)

    def _is_in_a_line_of_text(self, start: int, end: int) -> bool:
        is_midway = any(piece.read.strip() for piece in self._pieces)
        return is_midway or bool(re.match(r"(?:\{\}|\\)? ?[a-z'’,]", self._source[end : end + 4]))

    def _add_whole(self, kind: Kind, node: Node) -> None:
        self.end_paragraph()
        self.blocks.append(Block.verbatim(kind, self._source, _span(node)))

    def _plain(self, *nodes: Node) -> str:
        try:
            return self._converter.nodelist_to_text(list(nodes))
        except (AttributeError, IndexError, KeyError, TypeError, ValueError):
            return ""  # it fails in all these ways on a macro that lacks its arguments


def _span(node: Node) -> Span:
    return node.pos, node.pos + node.len


def _without_arguments(source: str, nodes: list[Node]) -> Iterator[Node]:
    """Yield an unknown environment's content without the [title] and {width} that open it."""
    is_in_brackets = False
    for index, node in enumerate(nodes):
        text = source[node.pos : node.pos + node.len]
        is_text = isinstance(node, latexwalker.LatexCharsNode)
        is_in_brackets |= is_text and text.startswith("[")
        if is_in_brackets and is_text and "]" in text:
            taken = text.index("]") + 1
            node.pos, node.len, is_in_brackets = node.pos + taken, node.len - taken, False
        if is_in_brackets or not node.len or isinstance(node, latexwalker.LatexGroupNode):
            continue
        yield from nodes[index:]
        return
    if is_in_brackets:  # they never close, so they are text
        yield from nodes
