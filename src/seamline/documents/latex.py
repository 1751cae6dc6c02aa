"""A LaTeX file, for reading only. Its own macros are not expanded, and no other file is opened."""

import logging
import re
from collections.abc import Iterable, Iterator
from typing import Any

from pylatexenc import latexwalker
from pylatexenc.latex2text import LatexNodes2Text

from seamline.documents import latex_names as names
from seamline.documents.blocks import STAND_IN, Block, Kind, Piece, Role, running_text
from seamline.documents.displays import holds_a_stop, join_through_displays, settle_displays
from seamline.documents.document import Document
from seamline.documents.latex_source import for_the_parser, own_verbatim
from seamline.errors import note_once, shortened
from seamline.text.splitting import BLANK_LINE, Span

Node = Any  # pylatexenc's

_BEGINNING = re.compile(r"^[^%\n]*?\\begin\s*\{document\}", re.MULTILINE)
_ENDING = re.compile(r"^([^%\n]*?)\\end\s*\{document\}", re.MULTILINE)
LONGEST_ARGUMENT = 80  # characters; a longer group after \begin{...} is text
_AFTER_AN_ARGUMENT = re.compile(r"[ \t]*[\r\n%{\[]")
_STOPPED = re.compile(r"\.(?:\s|\\[,;! ]|\\\\|\\(?:label|tag|end)\*?\{[^{}]*\}|\\\]|\$)*$")

logging.getLogger("pylatexenc").setLevel(logging.ERROR)  # it names each fault that it reads past


class LatexDocument(Document):
    def parse(self) -> list[Block]:
        beginning = _BEGINNING.search(self.source)
        start = beginning.end() if beginning else int(self.source.startswith("\ufeff"))
        ending = _ENDING.search(self.source, start)
        end = ending.end(1) if ending else len(self.source)
        prepared = for_the_parser(self.source)[:end]
        builder = _Builder(prepared, own_verbatim(self.source))
        try:
            walker = latexwalker.LatexWalker(prepared, names.context(), tolerant_parsing=True)
            nodes = walker.get_latex_nodes(pos=start)[0]
            reached = _span(nodes[-1])[1] if nodes else start
            if prepared[reached:].strip():
                raise _UnclosedError(reached)
            builder.take(nodes)
        except (latexwalker.LatexWalkerError, RecursionError, _UnclosedError) as error:
            raise self.error(
                getattr(error, "pos", None) or start,
                "the LaTeX cannot be read from here on; a $, a brace or an environment may not "
                "be closed",
            ) from None
        builder.end_paragraph()
        preamble = [Block.verbatim(Kind.MARKUP, self.source, (0, start))] if beginning else []
        return preamble + join_through_displays(builder.blocks) + builder.notes


class _UnclosedError(Exception):
    """The parser ran on past where something should have ended, which would hide text."""

    def __init__(self, pos: int) -> None:
        self.pos = pos  # as the parser's own errors name it


class _Builder:
    def __init__(self, source: str, own_verbatim: list[str]) -> None:
        self._source = source
        self._kinds = names.ENVIRONMENTS | dict.fromkeys(own_verbatim, Kind.CODE)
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
        formula = self._source[start:end]
        if isinstance(node, latexwalker.LatexMathNode):
            is_closed = formula.endswith(node.delimiters[1]) and len(formula) > 1
            if not is_closed or BLANK_LINE.search(formula):
                raise _UnclosedError(start)
        if not is_displayed:
            is_last = holds_a_stop(formula)
            self._pieces.append(
                Piece.formula(start, end, STAND_IN + ("." if is_last else ""), is_last)
            )
        elif not any(piece.read.strip() for piece in self._pieces):
            self.end_paragraph()
            self.blocks.append(
                Block(Kind.MATHS, (start, end), [Piece.formula(start, end, STAND_IN, False)])
            )
        else:
            shown = f"{STAND_IN}." if is_stopped else STAND_IN
            self._pieces.append(Piece.character(start, start + 1, " "))
            self._pieces.append(Piece(start + 1, end - 1, Role.WORD, shown, STAND_IN))
            self._pieces.append(Piece.character(end - 1, end, " "))
            self._displays.add(start + 1)

    def _take_environment(self, node: Node) -> None:
        kind = self._kinds.get(node.environmentname.rstrip("*"))
        typed = self._source[node.pos : node.pos + node.len]
        if kind and not typed.endswith(f"{{{node.environmentname}}}"):
            raise _UnclosedError(node.pos)
        if kind is Kind.MATHS:
            self._take_maths(node, is_displayed=True)
        elif kind is Kind.CODE:
            self.end_paragraph()
            self.blocks.append(
                Block(kind, _span(node), [Piece.formula(*_span(node), STAND_IN, False)])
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
        if arguments and end >= len(self._source) and not self._source.endswith(("}", "]")):
            raise _UnclosedError(start)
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
        is_an_argument = (
            isinstance(node, latexwalker.LatexGroupNode) and node.len < LONGEST_ARGUMENT
        )
        is_an_argument &= bool(_AFTER_AN_ARGUMENT.match(source, node.pos + node.len))
        if is_in_brackets or not node.len or is_an_argument:
            continue
        yield from nodes[index:]
        return
    if is_in_brackets:  # they never close, so they are text
        yield from nodes
