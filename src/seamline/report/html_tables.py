"""Rendering the tables as HTML."""

from collections.abc import Iterable, Sequence
from html import escape

from seamline.evaluation.blocks import (
    Block,
    Bullets,
    Code,
    Heading,
    Item,
    LineBreak,
    Notice,
    Number,
    Paragraph,
    Strong,
    Table,
    Text,
    spans,
)
from seamline.runtime.batching import batched

MOST_COLUMNS = 11  # that fit a desktop's window
COLUMNS_OF_A_PART = 7  # of a wider table, beside its first column


def as_html(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Heading(level, text):
            return f"<h{level}>{_inline(text)}</h{level}>"
        case Paragraph(text):
            return f"<p>{_inline(text)}</p>"
        case Notice(text):
            return f"<blockquote><p>{_inline(text)}</p></blockquote>"
        case Bullets(items):
            return _list(items)
        case Table():
            return "\n".join(map(_table, _in_parts(block)))


def _list(items: Sequence[Item]) -> str:
    lines = []
    for item in items:
        details = _list([Item(detail) for detail in item.details]) if item.details else ""
        lines.append(f"<li>{_inline(item.text)}{details}</li>\n")
    return f"<ul>\n{''.join(lines)}</ul>"


def _in_parts(table: Table) -> list[Table]:
    """Divide a table that is too wide for a page. Each part repeats the first column."""
    if len(table.header) <= MOST_COLUMNS:
        return [table]
    parts = []
    for further in batched(range(1, len(table.header)), COLUMNS_OF_A_PART):
        columns = [0, *further]
        header = [table.header[column] for column in columns]
        parts.append(Table(header, [[row[column] for column in columns] for row in table.rows]))
    return parts


def _table(table: Table) -> str:
    head = f"<thead>{_row('th', table.header)}</thead>"
    body = "\n".join(_row("td", row) for row in table.rows)
    return f'<div class="scrolls"><table>\n{head}\n<tbody>\n{body}\n</tbody>\n</table></div>'


def _row(tag: str, cells: Sequence[Text]) -> str:
    return "<tr>" + "".join(f"<{tag}>{_inline(cell)}</{tag}>" for cell in cells) + "</tr>"


def _inline(text: Text) -> str:
    """Return a text as HTML, in which its plain strings are escaped."""
    parts = []
    for span in spans(text):
        match span:
            case str():
                parts.append(escape(span, quote=False))
            case Number(value, interval):  # a narrow column may break only between the two
                pieces = [value, interval] if interval else [value]
                parts.append(
                    " ".join(f'<span class="number">{escape(piece)}</span>' for piece in pieces)
                )
            case Code(code):
                parts.append(f"<code>{escape(code)}</code>")
            case Strong(inner):
                parts.append(f"<strong>{_inline(inner)}</strong>")
            case LineBreak():
                parts.append("\n")
    return "".join(parts)
