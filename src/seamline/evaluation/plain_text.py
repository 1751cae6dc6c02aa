"""Rendering for a terminal, with nothing escaped."""

from collections.abc import Iterable

from seamline.evaluation.blocks import Block, Bullets, Code, LineBreak, Strong, Table, Text, spans


def as_plain_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks))


def plain(text: Text) -> str:
    """Return a text as a string, without any markup."""
    parts = []
    for span in spans(text):
        match span:
            case Code(code):
                parts.append(code)
            case Strong(inner):
                parts.append(plain(inner))
            case LineBreak():
                parts.append("\n")
            case _:
                parts.append(str(span))
    return "".join(parts)


def _block(block: Block) -> str:
    match block:
        case Table(header, rows):
            lines = [list(map(plain, line)) for line in (header, *rows)]
            widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
            return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
        case Bullets(items):
            bullets = []
            for item in items:
                bullets.append(f"- {plain(item.text)}")
                bullets += [f"  - {plain(detail)}" for detail in item.details]
            return "\n".join(bullets)
        case _:
            return plain(block.text)
