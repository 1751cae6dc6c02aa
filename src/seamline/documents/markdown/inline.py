"""From a Markdown paragraph to its pieces."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from markdown_it.token import Token

from seamline.documents.blocks import STAND_IN, Block, Kind, Piece, Role
from seamline.documents.displays import holds_a_stop, settle_displays
from seamline.documents.markdown.inline_parser import Markup, markup_in
from seamline.text.splitting import Span

# The start of Liquid's {% if %} and {% endif %}, or of Hugo's {{< note >}} and {{< /note >}}.
_TEMPLATE_TAG = re.compile(r"\{(?:%-?\s*(?P<end>end)?|\{[<%]\s*(?P<slash>/)?\s*)(?P<name>[\w-]+)")
_SILENT_TEMPLATE_TAGS = {"else", "elsif", "elif", "assign", "set"}
# The dialects' markup that shows nothing: its role, and the pair that it is one end of.
_UNSEEN_MARKUP = {
    "note": (Role.NOTE, None),
    "layout": (Role.LAYOUT, None),
    "span_open": (Role.OPEN, "span"),
    "span_close": (Role.CLOSE, "span"),
    "edit_open": (Role.OPEN, "edit"),
    "edit_close": (Role.CLOSE, "edit"),
}


class Mark(NamedTuple):
    """A stretch that is not plain text. One with a `pair` counts only if its partner is there."""

    piece: Piece
    pair: str | None = None
    alone: Piece | None = None  # what it is without a partner; None is text
    may_close: bool = False  # whether this opening mark closes its pair if one is open


def inline_block(text: str, span: Span, definitions: dict[str, Any], offset: int = 0) -> Block:
    """Return a stretch of `text` as a paragraph. `offset` is where `text` starts in the source."""
    paragraph = text[span[0] : span[1]]
    marks = [mark for markup in markup_in(paragraph, definitions) for mark in _marks(markup)]
    markup_pieces, ties = _paired(marks)
    pieces = list(_with_text(paragraph, markup_pieces))
    displays = {
        piece.start
        for piece in pieces
        if piece.role is Role.WORD and paragraph.startswith("$$", piece.start)
    }
    pieces = settle_displays(pieces, displays)

    # So far, offsets count from the paragraph's start.
    shift = offset + span[0]
    return Block(
        Kind.PROSE,
        (shift, shift + len(paragraph)),
        [piece._replace(start=shift + piece.start, end=shift + piece.end) for piece in pieces],
        [(shift + start, shift + end) for start, end in ties],
    )


def _marks(markup: Markup) -> Iterator[Mark]:
    """Yield the marks that the parser's tokens for one stretch of markup stand for."""
    start, end = markup.span
    tokens = markup.tokens
    if not tokens:  # backticks that open no code
        return
    first = tokens[0]
    if first.type == "dialect":
        yield _dialect_mark(first.meta["match"])
    elif first.type == "text_special":
        yield Mark(Piece.character(start, end, first.content))
    elif first.type == "code_inline":
        yield Mark(Piece(start, end, Role.WORD, first.content, first.content))
    elif first.markup == "autolink":
        address = tokens[1].content
        yield Mark(Piece(start, end, Role.WORD, address, address))
    elif first.type == "image":
        yield Mark(Piece(start, end, Role.ANCHOR))
    elif first.type == "link_open":
        yield Mark(Piece(start, end, Role.OPEN), "link")
    elif first.type == "link_close":
        yield Mark(Piece(start, end, Role.CLOSE), "link")
    elif first.type != "hardbreak":
        yield from _delimiters(start, tokens)


def _delimiters(start: int, tokens: list[Token]) -> Iterator[Mark]:
    """Yield the marks in a run of *, _ or ~. A strong one has a second token, which is empty."""
    for token in tokens:
        if not token.nesting:  # it pairs with nothing, and so is text
            start += len(token.content)
            continue
        end = start + len(token.markup)
        role = Role.OPEN if token.nesting > 0 else Role.CLOSE
        yield Mark(Piece(start, end, role), token.tag)
        start = end


def _dialect_mark(match: re.Match[str]) -> Mark:
    """Return the mark for what a dialect adds to CommonMark, by the name of the matched group."""
    start, end = match.span()
    name = match.lastgroup
    if name in _UNSEEN_MARKUP:
        role, pair = _UNSEEN_MARKUP[name]
        return Mark(Piece(start, end, role), pair)
    if name == "html":
        return _tag_mark(match)
    if name == "template":
        return _template_mark(match)
    if name == "expression":
        return Mark(_stand_in(match))
    if name in ("maths", "display"):
        return _formula_mark(match)
    if name == "wiki":
        return Mark(Piece(start, end, Role.WORD, match["target"], match["target"]))
    if name == "highlight":
        return _highlight_mark(match)
    return Mark(Piece(start, end, Role.ANCHOR))


def _stand_in(match: re.Match[str]) -> Piece:
    """Return markup as a word, for when it shows something but the source does not say what."""
    return Piece(*match.span(), Role.WORD, match[0], STAND_IN)


def _tag_mark(match: re.Match[str]) -> Mark:
    start, end = match.span()
    tag = match["tag"] or ""
    unpaired = Piece(start, end, Role.LAYOUT)
    if tag.lower() == "br":
        return Mark(Piece.character(start, end, " "))
    if match[0].startswith("</"):
        return Mark(Piece(start, end, Role.CLOSE), tag, alone=unpaired)
    if match[0].endswith("/>") or tag in ("img", "wbr"):
        is_a_component = tag[:1].isupper()
        return Mark(_stand_in(match) if is_a_component else Piece(start, end, Role.ANCHOR))
    return Mark(Piece(start, end, Role.OPEN), tag, alone=unpaired)


def _template_mark(match: re.Match[str]) -> Mark:
    start, end = match.span()
    tag = _TEMPLATE_TAG.match(match[0])
    if not tag:  # a variable
        return Mark(_stand_in(match))
    anchor = Piece(start, end, Role.ANCHOR)
    if tag["name"] in _SILENT_TEMPLATE_TAGS:
        return Mark(anchor)
    pair = f"template {tag['name']}"
    if tag["end"] or tag["slash"]:
        return Mark(Piece(start, end, Role.CLOSE), pair, alone=anchor)
    return Mark(Piece(start, end, Role.OPEN), pair, alone=_stand_in(match))


def _formula_mark(match: re.Match[str]) -> Mark:
    typed = match[0]
    formula = typed[2:-2] if typed.startswith("\\") else typed.strip("$")
    shown = " ".join(formula.split())
    ends_the_sentence = match.lastgroup == "maths" and holds_a_stop(formula)
    return Mark(Piece.formula(*match.span(), shown, ends_the_sentence))


def _highlight_mark(match: re.Match[str]) -> Mark:
    """Return the mark for ==, which opens before a word, closes after one, and else is text."""
    start, end = match.span()
    touches_before = bool(match.string[max(0, start - 1) : start].strip())
    touches_after = bool(match.string[end : end + 1].strip())
    if touches_after:
        return Mark(Piece(start, end, Role.OPEN), "highlight", may_close=touches_before)
    if touches_before:
        return Mark(Piece(start, end, Role.CLOSE), "highlight")
    return Mark(Piece.text(start, match[0]))


def _paired(marks: list[Mark]) -> tuple[list[Piece], list[Span]]:
    """Return the marks' pieces, and the stretch from each opening one to its partner."""
    unclosed_by_pair: dict[str, list[int]] = defaultdict(list)
    pieces = [mark.piece if mark.pair is None else mark.alone for mark in marks]
    ties = []
    for index, mark in enumerate(marks):
        if mark.pair is None:
            continue
        unclosed = unclosed_by_pair[mark.pair]
        if unclosed and (mark.piece.role is Role.CLOSE or mark.may_close):
            opening = unclosed.pop()
            pieces[opening] = marks[opening].piece._replace(look=mark.pair)
            pieces[index] = mark.piece._replace(role=Role.CLOSE, look=mark.pair)
            ties.append((marks[opening].piece.start, mark.piece.end))
        elif mark.piece.role is Role.OPEN:
            unclosed.append(index)
    return [piece for piece in pieces if piece], ties


def _with_text(paragraph: str, markup_pieces: list[Piece]) -> Iterator[Piece]:
    """Yield the pieces of markup and the text between them.

    A piece's look is its role, and the pairs of markup that are open around it.
    """
    position = 0
    open_pairs: list[Hashable] = []
    for piece in markup_pieces:
        if position < piece.start:
            text = paragraph[position : piece.start]
            yield Piece.text(position, text, (Role.TEXT, *open_pairs))
        if piece.role is Role.CLOSE:
            open_pairs.remove(piece.look)
        yield piece._replace(look=(piece.role, *open_pairs))
        if piece.role is Role.OPEN:
            open_pairs.append(piece.look)
        position = piece.end
    if position < len(paragraph):
        yield Piece.text(position, paragraph[position:], (Role.TEXT,))
