"""Changes to a text, as replacements that leave every other character where it is."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from seamline.text.splitting import Span


class Edit(NamedTuple):
    span: Span
    by: str | Span  # new text, or a stretch of the same text


def edited(text: str, edits: Iterable[Edit]) -> str:
    parts = edited_parts((0, len(text)), edits)
    return "".join(part if isinstance(part, str) else text[part[0] : part[1]] for part in parts)


def edited_parts(within: Span, edits: Iterable[Edit]) -> Iterator[str | Span]:
    """Yield the new texts and the old stretches that take the place of a stretch of a text."""
    position, end = within
    for span, replacement in sorted(edits, key=lambda edit: edit.span):
        if position <= span[0] and span[1] <= end:
            yield position, span[0]
            yield replacement
            position = span[1]
    yield position, end


def filling(
    text: str, slots: Sequence[Span], chosen: Mapping[int, str], gap: str = " "
) -> list[Edit]:
    """Each slot's mark goes, with one of the spaces around it, and the chosen ones get a sentence.

    A slot with no mark is an empty span. `gap` sets a new sentence off from its neighbours.
    """
    edits = []
    for number, (start, end) in enumerate(slots):
        if start == end and number not in chosen:
            continue
        left, right = len(text[:start].rstrip()), len(text) - len(text[end:].lstrip())
        before, after = text[left:start], text[end:right]
        touches = left > 0 and not before, right < len(text) and not after
        if number in chosen:
            goes_on = bool(re.match(r"[,;:.!?)]", text[end : end + 1]))
            new = gap * touches[0] + chosen[number] + gap * (touches[1] and not goes_on)
            edits.append(Edit((start, end), new))
        elif all(touches):
            edits.append(Edit((start, end), " " * (text[end] not in ",;:.!?)")))
        elif left and (right == len(text) or _weight(after) >= _weight(before)):
            edits.append(Edit((left, end), ""))
        else:
            edits.append(Edit((start, right), ""))
    return edits


def _weight(space: str) -> tuple[int, bool]:
    return space.count("\n") + space.count("\r"), bool(space)
