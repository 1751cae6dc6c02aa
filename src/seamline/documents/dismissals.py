"""The paragraphs that a comment in the source tells `check` to pass over."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from seamline.documents.blocks import Block, Kind, Role

WORD = "seamline-ignore"
_NAMED = rf"[ \t\r\n]{{0,20}}{WORD}(?![\w-])"
# A comment that opens with the word. A reason may follow.
_COMMENT = re.compile(
    rf"""<!-- {_NAMED} .{{0,300}}? -->       # HTML
      | \{{/\* {_NAMED} .{{0,300}}? \*/\}}   # MDX
      | %% {_NAMED} .{{0,300}}? %%           # Obsidian
      | (?<![^\r\n\ufeff]) [ \t]{{0,20}} [%#] {_NAMED} [^\r\n]*  # a line of LaTeX or plain text
    """,
    re.DOTALL | re.VERBOSE,
)


def dismissed_by_comments(source: str, blocks: Sequence[Block]) -> set[Block]:
    """Return each paragraph that is the next thing to be seen after such a comment."""
    if WORD not in source:
        return set()
    visible = [block for block in blocks if block.kind not in (Kind.NOTE, Kind.MARKUP)]
    visible.sort(key=lambda block: block.span)
    dismissed = set()
    for comment in _COMMENT.finditer(source):
        index = bisect_left(visible, comment.end() + 1, key=lambda block: block.span[1])
        if index == len(visible) or visible[index].kind is not Kind.PROSE:
            continue
        neighbours = visible[max(0, index - 1) : index + 1]
        if not any(_shows(block, comment) for block in neighbours):
            dismissed.add(visible[index])
    return dismissed


def _shows(block: Block, comment: re.Match[str]) -> bool:
    """Return whether a block shows the comment as code or as its title, so that it is none."""
    pieces = list(block.pieces_in(comment.span()))
    is_a_title = block.kind is Kind.HEADING and block.shown().strip() == WORD
    is_code = block.kind is Kind.CODE or any(piece.role is Role.WORD for piece in pieces)
    return bool(pieces) and (is_a_title or is_code)
