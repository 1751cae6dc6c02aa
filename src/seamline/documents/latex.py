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
from seamline.documents.latex_source import custom_verbatim, for_the_parser
from seamline.errors import note_once, shortened
from seamline.text.splitting import BLANK_LINE, Span

Node = Any  # pylatexenc's

# The two ends of the document, where no % has made them a comment.
_BEGINNING = re.compile(r"^[^%\n]*?\\begin\s*\{document\}", re.MULTILINE)
_ENDING = re.compile(r"^([^%\n]*?)\\end\s*\{document\}", re.MULTILINE)
LONGEST_ARGUMENT = 80  # characters; a longer group after \begin{...} is text
_AFTER_AN_ARGUMENT = re.compile(r"[ \t]*[\r\n%{\[]")
# A full stop at the end of an equation, before only spacing, a label or what closes it.
_STOPPED = re.compile(r"\.(?:\s|\\[,;! ]|\\\\|\\(?:label|tag|end)\*?\{[^{}]*\}|\\\]|\$)*$")
# What follows a macro that opens a sentence, as in "\Tool{} reads" or "\Tool's".
_REST_OF_A_SENTENCE = re.compile(r"(?:\{\}|\\)? ?[a-z'’,]")

logging.getLogger("pylatexenc").setLevel(logging.ERROR)  # it names each fault that it reads past


class LatexDocument(Document):
    def parse(self) -> list[Block]:
        beginning = _BEGINNING.search(self.source)
        first_character = 1 if self.source.startswith("\ufeff") else 0
        start = beginning.end() if beginning else first_character
        ending = _ENDING.search(self.source, start)
        end = ending.end(1) if ending else len(self.source)
        prepared = for_the_parser(self.source)[:end]
        builder = _Builder(prepared, custom_verbatim(self.source))
        try:
            builder.take(_nodes(prepared, start))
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


def _nodes(source: str, start: int) -> list[Node]:
    """Return the parser's nodes from `start` on, or raise if it stops short of the end."""
    walker = latexwalker.LatexWalker(source, names.context(), tolerant_parsing=True)
    nodes, _, _ = walker.get_latex_nodes(pos=start)
    reached = _span(nodes[-1])[1] if nodes else start
    if source[reached:].strip():
        raise _UnclosedError(reached)
    return nodes


class _Builder:
    """A walk through the parser's nodes, which gathers their pieces into blocks."""

    def __init__(self, source: str, custom_verbatim: list[str]) -> None:
        self._source = source
        self._kinds = names.ENVIRONMENTS | dict.fromkeys(custom_verbatim, Kind.CODE)
        self._converter = LatexNodes2Text()
        self._pieces: list[Piece] = []  # of the paragraph so far
        self._displays: set[int] = set()  # the starts of those that are displayed equations
        self.blocks: list[Block] = []
        self.notes: list[Block] = []

    def take(self, nodes: Iterable[Node]) -> None:
        """Add the nodes to the paragraph so far, or as blocks of their own."""
        nodes = [node for node in nodes if node is not None]
        for node, following in zip(nodes, [*nodes[1:], None], strict=False):
            if isinstance(node, latexwalker.LatexCharsNode):
                self._take_text(*_span(node))
            elif isinstance(node, latexwalker.LatexCommentNode):
                self._take_comment(node)
            elif isinstance(node, latexwalker.LatexGroupNode):
                self.take(node.nodelist)
            elif isinstance(node, latexwalker.LatexMathNode):
                self._take_maths(node)
            elif isinstance(node, latexwalker.LatexEnvironmentNode):
                self._take_environment(node)
            elif isinstance(node, latexwalker.LatexMacroNode):
                self._take_macro(node, following)
            else:
                self._pieces.append(Piece.character(*_span(node), self._plain_text(node)))

    def end_paragraph(self) -> None:
        self.blocks += Block.of_visible(settle_displays(self._pieces, self._displays))
        self._pieces = []
        self._displays = set()

    def _take_text(self, start: int, end: int) -> None:
        """Take plain text, in which each blank line ends a paragraph."""
        for gap in BLANK_LINE.finditer(self._source, start, end):
            self._pieces += running_text(self._source, start, gap.start())
            self.end_paragraph()
            start = gap.end()
        self._pieces += running_text(self._source, start, end)

    def _take_comment(self, node: Node) -> None:
        """Take a comment, which has swallowed its line's end and so may hide a blank line."""
        start, end = _span(node)
        line_end = start + 1 + len(node.comment.rstrip("\r"))
        self._pieces.append(Piece(start, end, Role.LAYOUT))
        if BLANK_LINE.match(self._source, line_end):
            self.end_paragraph()

    def _take_maths(self, node: Node) -> None:
        """Take an equation between $, $$, \\( or \\[ and its partner."""
        start, end = _span(node)
        formula = self._source[start:end]
        is_closed = formula.endswith(node.delimiters[1]) and len(formula) > 1
        if not is_closed or BLANK_LINE.search(formula):
            raise _UnclosedError(start)
        if node.displaytype == "display":
            self._take_display(start, end)
            return
        ends_the_sentence = holds_a_stop(formula)
        shown = f"{STAND_IN}." if ends_the_sentence else STAND_IN
        self._pieces.append(Piece.formula(start, end, shown, ends_the_sentence))

    def _take_display(self, start: int, end: int) -> None:
        """Take a displayed equation as a word of the paragraph, or as a block if it opens one."""
        if not self._paragraph_has_words():
            self._add_stand_in(Kind.MATHS, start, end)
            return
        ending = self._source[max(start, end - 200) : end]
        shown = f"{STAND_IN}." if _STOPPED.search(ending) else STAND_IN
        # Its first and last characters serve as the spaces around the word.
        self._pieces.append(Piece.character(start, start + 1, " "))
        self._pieces.append(Piece(start + 1, end - 1, Role.WORD, shown, STAND_IN))
        self._pieces.append(Piece.character(end - 1, end, " "))
        self._displays.add(start + 1)

    def _take_environment(self, node: Node) -> None:
        name = node.environmentname
        start, end = _span(node)
        kind = self._kinds.get(name.rstrip("*"))
        if kind is None:  # such as an abstract, a theorem or a proof
            self.end_paragraph()
            self.take(_without_arguments(self._source, node.nodelist))
            self.end_paragraph()
        elif not self._source.endswith("{" + name + "}", start, end):
            raise _UnclosedError(start)
        elif kind is Kind.MATHS:
            self._take_display(start, end)
        elif kind is Kind.CODE:
            self._add_stand_in(kind, start, end)
        else:
            self._add_verbatim(kind, node)

    def _take_macro(self, node: Node, following: Node | None) -> None:
        """Take a macro as what `latex_names` says that it is."""
        name = node.macroname
        start, end = _span(node)
        arguments = _arguments(node)
        runs_to_the_end = end >= len(self._source)
        if arguments and runs_to_the_end and not self._source.endswith(("}", "]")):
            raise _UnclosedError(start)
        if name in names.HEADINGS:
            self.end_paragraph()
            self.blocks.append(Block.apart(Kind.HEADING, start, self._plain_text(*arguments[-1:])))
        elif name in names.BLOCKS:
            self._add_verbatim(names.BLOCKS[name], node)
            if name in names.INCLUDES:
                note_once(f"{shortened(self._source[start:end])} is not followed to its file")
        elif name in names.NOTES:
            self._pieces.append(Piece(start, end, Role.NOTE))
            self.notes.append(Block.apart(Kind.NOTE, start, self._plain_text(*arguments[-1:])))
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
        wraps_text = isinstance(following, latexwalker.LatexGroupNode) and following.nodelist
        if text := self._plain_text(node):
            yield Piece.character(start, end, text)
        elif not wraps_text and self._is_in_a_sentence(end):
            yield Piece(start, word_end, Role.WORD, STAND_IN, STAND_IN)
            yield from running_text(self._source, word_end, end)

    def _is_in_a_sentence(self, macro_end: int) -> bool:
        """Return whether a macro has words before it, or the rest of a sentence after it."""
        following = self._source[macro_end : macro_end + 4]
        return self._paragraph_has_words() or bool(_REST_OF_A_SENTENCE.match(following))

    def _paragraph_has_words(self) -> bool:
        return any(piece.read.strip() for piece in self._pieces)

    def _add_stand_in(self, kind: Kind, start: int, end: int) -> None:
        """Add code or an equation as a block, which shows only a stand-in for its text."""
        self.end_paragraph()
        stand_in = Piece.formula(start, end, STAND_IN, holds_a_stop=False)
        self.blocks.append(Block(kind, (start, end), [stand_in]))

    def _add_verbatim(self, kind: Kind, node: Node) -> None:
        self.end_paragraph()
        self.blocks.append(Block.verbatim(kind, self._source, _span(node)))

    def _plain_text(self, *nodes: Node) -> str:
        """Return the nodes as Unicode text, or "" if the library cannot convert them."""
        try:
            return self._converter.nodelist_to_text(list(nodes))
        except (AttributeError, IndexError, KeyError, TypeError, ValueError):
            return ""  # it fails in all these ways on a macro that lacks its arguments


def _span(node: Node) -> Span:
    return node.pos, node.pos + node.len


def _arguments(macro: Node) -> list[Node]:
    """Return the arguments that a macro was given, without the optional ones that it was not."""
    declared = getattr(macro.nodeargd, "argnlist", None) or []
    return [argument for argument in declared if argument]


def _without_arguments(source: str, nodes: list[Node]) -> list[Node]:
    """Return an unknown environment's content without the [title] and {width} that open it."""
    is_in_brackets = False
    for index, node in enumerate(nodes):
        if isinstance(node, latexwalker.LatexCharsNode):
            text = source[node.pos : node.pos + node.len]
            if text.startswith("["):
                is_in_brackets = True
            if is_in_brackets and "]" in text:
                skipped = text.index("]") + 1
                node.pos += skipped
                node.len -= skipped
                is_in_brackets = False
        if not is_in_brackets and node.len and not _is_an_argument(source, node):
            return nodes[index:]
    return nodes if is_in_brackets else []  # brackets that never close are text


def _is_an_argument(source: str, node: Node) -> bool:
    """Return whether it is a short group that ends its line, or that another argument follows."""
    if not isinstance(node, latexwalker.LatexGroupNode) or node.len >= LONGEST_ARGUMENT:
        return False
    return bool(_AFTER_AN_ARGUMENT.match(source, node.pos + node.len))
