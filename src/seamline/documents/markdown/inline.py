"""From a Markdown paragraph to its pieces.

markdown-it keeps no offsets inside a paragraph, so each of its rules is wrapped to note what it
took. Whatever no rule took is text.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from seamline.documents.blocks import STAND_IN, Block, Kind, Piece, Role
from seamline.documents.displays import holds_a_stop, settle_displays
from seamline.documents.markdown.dialects import (
    ATTRIBUTE_LIST,
    COMMENT,
    TAG,
    TEMPLATE,
    with_plain_addresses,
)
from seamline.text.splitting import Span

Rule = Callable[[StateInline, bool], bool]

_DIALECT = re.compile(
    rf"""(?P<comment>{COMMENT})
    | (?P<deletion>\{{--.{{0,2000}}?--\}} | \{{>>.{{0,2000}}?<<\}})
    | (?P<edit_open>\{{(?:\+\+|==|~~.{{0,2000}}?~>))
    | (?P<edit_close>(?:\+\+|==|~~)\}})
    | (?P<html>{TAG})
    | (?P<template>{TEMPLATE})
    | (?P<attributes>{ATTRIBUTE_LIST})
    | (?P<role>\{{[\w:-]+\}}(?=`))
    | (?P<expression>\{{[a-z]\w*(?:\.\w+)+\}})
    | (?P<display>\$\$[^$]{{1,5000}}\$\$)
    # As in Pandoc, a formula touches both its signs, and no digit follows. So prices are none.
    | (?P<maths>(?<!\d)\$(?![\s$])(?:[^$\\]|\\.){{1,500}}+(?<!\s)\$(?!\d)|\\\(.{{1,500}}?\\\))
    | (?P<embed>!\[\[[^\[\]\n]{{1,300}}\]\])
    | (?P<wiki>\[\[(?:[^\[\]|\n]{{1,300}}\|)?(?P<target>[^\[\]\n]{{1,300}})\]\](?!\())
    | (?P<note>\[\^[^\]\s]{{1,100}}\] | \^\[(?:[^\[\]]|\[[^\[\]]*+\]){{1,2000}}+\]
        | \[(?:[^\[\]@]{{0,100}}[\s-])?@[\w{{][^\[\]]{{0,300}}\](?![(\[]))
    | (?P<span_open>\[(?=[^\[\]]{{1,2000}}+\]{ATTRIBUTE_LIST}))
    | (?P<span_close>\]{ATTRIBUTE_LIST})
    | (?P<highlight>(?<!=)==(?!=))
    | (?P<layout>\\[ ]?(?=\n) | (?<=\s)\^[\w-]+\Z)""",
    re.DOTALL | re.VERBOSE,
)
_TEMPLATE_TAG = re.compile(r"\{(?:%-?\s*(end)?|\{[<%]\s*(/)?\s*)([\w-]+)")
_SILENT_TEMPLATE_TAGS = {"else", "elsif", "elif", "assign", "set"}


class Mark(NamedTuple):
    """A stretch that is not plain text. One with a `pair` counts only if its partner is there."""

    piece: Piece
    pair: str | None = None
    alone: Piece | None = None  # what it is without a partner; None is text
    may_close: bool = False  # whether this opening mark closes its pair if one is open


class _Taken(NamedTuple):
    span: Span
    tokens: list[Token]  # which the parser goes on to pair up


def _noting(rule: Rule) -> Rule:
    def noted(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        if state.pending:
            count += 1  # the text before it becomes a token first
        if not rule(state, silent):
            return False
        # A picture's description is parsed apart, with other offsets.
        if not silent and state.tokens is state.env["tokens"]:
            tokens = state.tokens[count:]
            if tokens and tokens[0].type == "link_open" and tokens[0].markup != "autolink":
                label_end = state.md.helpers.parseLinkLabel(state, start, True)
                state.env["taken"].append(_Taken((start, start + 1), tokens[:1]))
                state.env["taken"].append(_Taken((label_end, state.pos), tokens[-1:]))
            else:
                state.env["taken"].append(_Taken((start, state.pos), tokens))
        return True

    return noted


def _dialect(state: StateInline, silent: bool) -> bool:
    match = _DIALECT.match(state.src, state.pos, state.posMax)
    # While a link's label is measured, its brackets must stay the parser's own.
    if not match or (silent and match[0].startswith(("[", "]"))):
        return False
    if not silent:
        state.push("dialect", "", 0).meta = {"match": match}
    state.pos = match.end()
    return True


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough")
    parser.disable(["html_inline", "fragments_join"])
    rules: dict[str, Rule] = {
        "escape": rules_inline.escape,
        "strikethrough": rules_inline.strikethrough.tokenize,
        "emphasis": rules_inline.emphasis.tokenize,
        "link": rules_inline.link,
        "image": rules_inline.image,
        "autolink": rules_inline.autolink,
        "entity": rules_inline.entity,
        "backticks": rules_inline.backtick,
    }
    for name, rule in rules.items():
        parser.inline.ruler.at(name, _noting(rule))
    parser.inline.ruler.before("escape", "dialect", _noting(_dialect))
    return parser


_PARSER = _parser()


def inline_block(text: str, span: Span, definitions: dict[str, Any], offset: int = 0) -> Block:
    """Return a stretch of `text` as a paragraph. `offset` is where `text` starts in the source."""
    paragraph, start = text[span[0] : span[1]], offset + span[0]
    tokens: list[Token] = []
    taken: list[_Taken] = []
    found = {"references": definitions.get("references", {}), "tokens": tokens, "taken": taken}
    _PARSER.inline.parse(with_plain_addresses(paragraph), _PARSER, found, tokens)

    marks = [mark for item in sorted(taken, key=lambda item: item.span) for mark in _marks(item)]
    paired, ties = _paired(marks)
    pieces = [
        piece._replace(start=start + piece.start, end=start + piece.end)
        for piece in _with_text(paragraph, paired)
    ]
    displays = {piece.start for piece in pieces if paragraph.startswith("$$", piece.start - start)}
    displays &= {piece.start for piece in pieces if piece.role is Role.WORD}
    return Block(
        Kind.PROSE,
        (start, start + len(paragraph)),
        settle_displays(pieces, displays),
        [(start + tie_start, start + tie_end) for tie_start, tie_end in ties],
    )


def _marks(taken: _Taken) -> Iterator[Mark]:
    (start, end), tokens = taken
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
        yield Mark(Piece(start, end, Role.WORD, tokens[1].content, tokens[1].content))
    elif first.type == "image":
        yield Mark(Piece(start, end, Role.ANCHOR))
    elif first.type in ("link_open", "link_close"):
        yield Mark(Piece(start, end, Role.OPEN if first.nesting > 0 else Role.CLOSE), "link")
    elif first.type != "hardbreak":
        yield from _delimiters(start, tokens)


def _delimiters(start: int, tokens: list[Token]) -> Iterator[Mark]:
    """Yield the marks in a run of *, _ or ~. A strong one has a second token, which is empty."""
    for token in tokens:
        width = len(token.markup) if token.nesting else len(token.content)
        if token.nesting:
            role = Role.OPEN if token.nesting > 0 else Role.CLOSE
            yield Mark(Piece(start, start + width, role), token.tag)
        start += width


def _dialect_mark(match: re.Match[str]) -> Mark:
    start, end = match.span()
    typed, name = match[0], match.lastgroup
    stand_in = Piece(start, end, Role.WORD, typed, STAND_IN)
    anchor = Piece(start, end, Role.ANCHOR)
    if name == "html":
        return _tag_mark(match, stand_in)
    if name == "template" and (tag := _TEMPLATE_TAG.match(typed)):
        if tag[3] in _SILENT_TEMPLATE_TAGS:
            return Mark(anchor)
        closes = bool(tag[1] or tag[2])
        role = Role.CLOSE if closes else Role.OPEN
        return Mark(Piece(start, end, role), f"template {tag[3]}", anchor if closes else stand_in)
    if name in ("template", "expression"):
        return Mark(stand_in)
    if name in ("maths", "display"):
        formula = typed[2:-2] if typed.startswith("\\") else typed.strip("$")
        is_last = name == "maths" and holds_a_stop(formula)
        return Mark(Piece.formula(start, end, " ".join(formula.split()), is_last))
    if name == "wiki":
        return Mark(Piece(start, end, Role.WORD, match["target"], match["target"]))
    if name == "note":
        return Mark(Piece(start, end, Role.NOTE))
    if name in ("span_open", "span_close"):
        return Mark(Piece(start, end, Role.OPEN if name == "span_open" else Role.CLOSE), "span")
    if name == "layout":
        return Mark(Piece(start, end, Role.LAYOUT))
    if name in ("edit_open", "edit_close"):
        return Mark(Piece(start, end, Role.OPEN if name == "edit_open" else Role.CLOSE), "edit")
    if name == "highlight":
        return _highlight_mark(match)
    return Mark(anchor)


def _tag_mark(match: re.Match[str], stand_in: Piece) -> Mark:
    start, end = match.span()
    tag, anchor = match["tag"] or "", Piece(start, end, Role.ANCHOR)
    if tag.lower() == "br":
        return Mark(Piece.character(start, end, " "))
    if match[0].startswith("</"):
        return Mark(Piece(start, end, Role.CLOSE), tag, Piece(start, end, Role.LAYOUT))
    if match[0].endswith("/>") or tag in ("img", "wbr"):
        # A component shows something, though not what.
        return Mark(stand_in if tag[:1].isupper() else anchor)
    return Mark(Piece(start, end, Role.OPEN), tag, Piece(start, end, Role.LAYOUT))


def _highlight_mark(match: re.Match[str]) -> Mark:
    start, end = match.span()
    before, after = match.string[max(0, start - 1) : start], match.string[end : end + 1]
    if after.strip():
        return Mark(Piece(start, end, Role.OPEN), "highlight", may_close=bool(before.strip()))
    if before.strip():
        return Mark(Piece(start, end, Role.CLOSE), "highlight")
    return Mark(Piece.text(start, match[0]))


def _paired(marks: list[Mark]) -> tuple[list[Piece], list[Span]]:
    """Return the marks' pieces, and the stretch from each opening one to its partner."""
    waiting: dict[str, list[int]] = defaultdict(list)
    pieces = [mark.piece if mark.pair is None else mark.alone for mark in marks]
    ties = []
    for index, mark in enumerate(marks):
        if mark.pair is None:
            continue
        if mark.piece.role is Role.OPEN and not (mark.may_close and waiting[mark.pair]):
            waiting[mark.pair].append(index)
        elif waiting[mark.pair]:
            opening = waiting[mark.pair].pop()
            pieces[opening] = marks[opening].piece._replace(look=mark.pair)
            pieces[index] = mark.piece._replace(role=Role.CLOSE, look=mark.pair)
            ties.append((marks[opening].piece.start, mark.piece.end))
    return [piece for piece in pieces if piece], ties


def _with_text(paragraph: str, marked: list[Piece]) -> Iterator[Piece]:
    """Yield all its pieces. A piece's look is its role, and the markup that is open around it."""
    position = 0
    opened: list[Any] = []
    for piece in marked:
        if position < piece.start:
            text = paragraph[position : piece.start]
            yield Piece.text(position, text, (Role.TEXT, *opened))
        if piece.role is Role.CLOSE:
            opened.remove(piece.look)
        yield piece._replace(look=(piece.role, *opened))
        if piece.role is Role.OPEN:
            opened.append(piece.look)
        position = piece.end
    if position < len(paragraph):
        yield Piece.text(position, paragraph[position:], (Role.TEXT,))
