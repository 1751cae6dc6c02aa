"""A draft in Markdown. Its prose is the paragraphs outside lists, quotations, tables and notes."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, groupby
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from seamline.documents.plain import Draft
from seamline.errors import SeamlineError
from seamline.text.edits import Edit, edited
from seamline.text.splitting import Span, stripped

_PARSER = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(front_matter_plugin)
    .use(footnote_plugin)
    .use(dollarmath_plugin, allow_space=False, allow_digits=False)
)
_PLAIN = ("text", "text_special", "softbreak", "hardbreak")
# Of the site generators' dialects, which the parser would take for prose.
_TOML = re.compile(r"\ufeff?\+\+\+\s.*?\n\+\+\+", re.S)
_DIRECTIVE = re.compile(r"\s*(?::::|!!!|\?\?\?|\{[:%{]|:\s)")
_MARKUP = re.compile(r"[*_~`\[<$]")


class MarkdownDraft(Draft):
    def blocks(self) -> list[Span]:
        lines = re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", self.text)
        starts = [int(self.text.startswith("\ufeff")), *accumulate(map(len, lines))]
        settings = _TOML.match(self.text)
        spans = []
        for token in self._parsed[0]:
            if token.type == "paragraph_open" and token.level == 0 and token.map:
                runs = groupby(range(*token.map), lambda n: bool(_DIRECTIVE.match(lines[n])))
                for own in (list(run) for is_a_directive, run in runs if not is_a_directive):
                    if not settings or starts[own[0]] >= settings.end():
                        spans.append(stripped(self.text, starts[own[0]], starts[own[-1] + 1]))
        # A picture or a badge on its own is no prose.
        return [span for span in spans if re.search(r"\w", self._visible(self.text[slice(*span)]))]

    def can_cut(self, before: Span, after: Span) -> bool:
        if not _MARKUP.search(first := self.text[slice(*before)]):
            return True
        rest, whole = self.text[slice(*after)][:2000], self.text[before[0] : after[0]]
        opened = re.findall(
            r"<(/?)(?!br|img|wbr)[a-z]+\b[^<>]*(?<!/)>", re.sub("<http[^>]*>", "", first)
        )
        is_closed = opened.count("") <= opened.count("/")
        return is_closed and self._markup(first) + self._markup(rest) == self._markup(whole + rest)

    def visible(self, text: str) -> str:
        return self._visible(text).strip() or text

    def saved(self, edits: Iterable[Edit]) -> bytes:
        """A new sentence is escaped if, as typed, it would change the formatting around it."""
        edits = list(edits)
        escaped = [e._replace(by=_escaped(e.by)) if isinstance(e.by, str) else e for e in edits]
        for attempt in (edits, escaped):
            new = [edit.by for edit in attempt if isinstance(edit.by, str)]
            expected = [*_kinds(self.text), *(kind for by in new for kind in self._markup(by))]
            if sorted(_kinds(edited(self.text, attempt))) == sorted(expected):
                return super().saved(attempt)
        raise SeamlineError("in its new place a sentence would be read as Markdown, such as a list")

    @cached_property
    def _parsed(self) -> tuple[list[Any], dict[str, Any]]:
        """The blocks, and the links and notes that they define."""
        defined: dict[str, Any] = {}
        return _PARSER.parse(self.text.removeprefix("\ufeff"), defined), defined

    def _inline(self, text: str) -> list[Any]:
        links = {"references": self._parsed[1].get("references", {})}
        return _PARSER.parseInline(re.sub(r"\[\^[^\]\s]+\]", "", text), links)[0].children or []

    def _markup(self, text: str) -> list[str]:
        return [token.type for token in self._inline(text) if token.type not in _PLAIN]

    def _visible(self, text: str) -> str:
        shown = (*_PLAIN, "code_inline", "math_inline")
        tokens = (token for token in self._inline(text) if token.type in shown)
        return "".join("\n" if "break" in token.type else token.content for token in tokens)


def _kinds(text: str) -> list[str]:
    blocks = _PARSER.parse(text.removeprefix("\ufeff"))
    every = (token for block in blocks for token in (block, *(block.children or [])))
    return [token.type for token in every if token.type not in _PLAIN]


def _escaped(text: str) -> str:
    opening = r"(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=^\d{4})[.)]|^[#>+=|-]"
    return re.sub(rf"[\\*_~`\[\]<$]|{opening}", r"\\\g<0>", re.sub(r"\s+", " ", text))
