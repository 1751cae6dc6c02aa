"""Rendering Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence

from seamline.evaluation.blocks import (
    Block,
    Bullets,
    Code,
    Heading,
    LineBreak,
    Notice,
    Number,
    Paragraph,
    Strong,
    Table,
    Text,
    spans,
)

# An underscore inside a word has no meaning in Markdown, so file names stay readable.
_SPECIAL = re.compile(r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])")


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks)) + "\n"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return a table of cells that are Markdown already, padded so that its source reads well."""
    lines = [header, *rows]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    padded = (map(str.ljust, line, widths) for line in lines)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in padded)


def _block(block: Block) -> str:
    match block:
        case Heading(level, text):
            return f"{'#' * level} {_inline(text)}"
        case Paragraph(text):
            return _inline(text)
        case Notice(text):
            return "\n".join(f"> {line}" for line in _inline(text).splitlines())
        case Bullets(items):
            lines = []
            for item in items:
                lines.append(f"- {_inline(item.text)}")
                lines += [f"  - {_inline(detail)}" for detail in item.details]
            return "\n".join(lines)
        case Table(header, rows):
            return table(list(map(_inline, header)), [list(map(_inline, row)) for row in rows])


def _inline(text: Text) -> str:
    """Return a text as Markdown, in which its plain strings are escaped."""
    parts = []
    for span in spans(text):
        match span:
            case str():
                parts.append(_SPECIAL.sub(r"\\\g<0>", span))
            case Number():
                parts.append(str(span).replace("<", r"\<"))
            case Code(code):
                parts.append(f"`{code}`")
            case Strong(inner):
                parts.append(f"**{_inline(inner)}**")
            case LineBreak():
                parts.append("\n")
    return "".join(parts).strip()
