"""Running markdown-it on one paragraph, and learning where each item of markup lies.

markdown-it keeps no offsets inside a paragraph, so each of its rules is wrapped to record what it
took. Whatever no rule took is text.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from seamline.documents.markdown.dialects import (
    ATTRIBUTE_LIST,
    COMMENT,
    TAG,
    TEMPLATE,
    with_plain_addresses,
)
from seamline.text.splitting import Span

Rule = Callable[[StateInline, bool], bool]

# What other dialects add to CommonMark. The name of the group that matches says what it is.
_DIALECT = re.compile(
    rf"""(?P<comment>{COMMENT})
    # CriticMarkup: {{--old--}}, {{>>remark<<}}, and the two ends of {{++new++}}
    | (?P<deletion>\{{--.{{0,2000}}?--\}} | \{{>>.{{0,2000}}?<<\}})
    | (?P<edit_open>\{{(?:\+\+|==|~~.{{0,2000}}?~>))
    | (?P<edit_close>(?:\+\+|==|~~)\}})
    | (?P<html>{TAG})
    | (?P<template>{TEMPLATE})
    | (?P<attributes>{ATTRIBUTE_LIST})
    # MyST's {{ref}} before code, and MDX's {{props.name}}
    | (?P<role>\{{[\w:-]+\}}(?=`))
    | (?P<expression>\{{[a-z]\w*(?:\.\w+)+\}})
    | (?P<display>\$\$[^$]{{1,5000}}\$\$)
    # As in Pandoc, a formula touches both its signs, and no digit follows. So prices are none.
    | (?P<maths>(?<!\d)\$(?![\s$])(?:[^$\\]|\\.){{1,500}}+(?<!\s)\$(?!\d)|\\\(.{{1,500}}?\\\))
    # Obsidian's ![[picture.png]] and [[page|label]]
    | (?P<embed>!\[\[[^\[\]\n]{{1,300}}\]\])
    | (?P<wiki>\[\[(?:[^\[\]|\n]{{1,300}}\|)?(?P<target>[^\[\]\n]{{1,300}})\]\](?!\())
    # [^1], ^[a note] and [see @lee2020]
    | (?P<note>\[\^[^\]\s]{{1,100}}\] | \^\[(?:[^\[\]]|\[[^\[\]]*+\]){{1,2000}}+\]
        | \[(?:[^\[\]@]{{0,100}}[\s-])?@[\w{{][^\[\]]{{0,300}}\](?![(\[]))
    # The two ends of Pandoc's [words]{{.class}}
    | (?P<span_open>\[(?=[^\[\]]{{1,2000}}+\]{ATTRIBUTE_LIST}))
    | (?P<span_close>\]{ATTRIBUTE_LIST})
    | (?P<highlight>(?<!=)==(?!=))
    # A backslash that breaks the line, and Obsidian's ^block-id
    | (?P<layout>\\[ ]?(?=\n) | (?<=\s)\^[\w-]+\Z)""",
    re.DOTALL | re.VERBOSE,
)


class Markup(NamedTuple):
    """A stretch of a paragraph that one of the parser's rules took."""

    span: Span
    tokens: list[Token]  # which the parser goes on to pair up


def markup_in(paragraph: str, definitions: dict[str, Any]) -> list[Markup]:
    """Return a paragraph's markup in order. `definitions` holds the document's named links."""
    tokens: list[Token] = []
    recorded: list[Markup] = []
    environment = {
        "references": definitions.get("references", {}),
        "tokens": tokens,
        "recorded": recorded,
    }
    _PARSER.inline.parse(with_plain_addresses(paragraph), _PARSER, environment, tokens)
    return sorted(recorded, key=lambda markup: markup.span)


def _recording(rule: Rule) -> Rule:
    """Return a rule that does what `rule` does, and records what it took."""

    def recording_rule(state: StateInline, silent: bool) -> bool:
        start = state.pos
        first_token = len(state.tokens)
        if state.pending:
            first_token += 1  # the text before it becomes a token first
        if not rule(state, silent):
            return False
        # A picture's description is parsed apart, with other offsets.
        if not silent and state.tokens is state.env["tokens"]:
            state.env["recorded"] += _markup_since(state, start, state.tokens[first_token:])
        return True

    return recording_rule


def _markup_since(state: StateInline, start: int, tokens: list[Token]) -> list[Markup]:
    """Return what a rule has just taken. Of a link, only the two ends are markup."""
    is_a_link = tokens and tokens[0].type == "link_open" and tokens[0].markup != "autolink"
    if not is_a_link:
        return [Markup((start, state.pos), tokens)]
    label_end = state.md.helpers.parseLinkLabel(state, start, True)
    return [Markup((start, start + 1), tokens[:1]), Markup((label_end, state.pos), tokens[-1:])]


def _dialect_rule(state: StateInline, silent: bool) -> bool:
    """Take what `_DIALECT` matches, as a token that holds the match."""
    match = _DIALECT.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    # While a link's label is measured, its brackets must stay the parser's own.
    if silent and match[0].startswith(("[", "]")):
        return False
    if not silent:
        token = state.push("dialect", "", 0)
        token.meta = {"match": match}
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
        parser.inline.ruler.at(name, _recording(rule))
    parser.inline.ruler.before("escape", "dialect", _recording(_dialect_rule))
    return parser


_PARSER = _parser()
