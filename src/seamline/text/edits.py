"""Changes to a text, as replacements that leave every other character where it is."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from seamline.text.splitting import Span


class Edit(NamedTuple):
    span: Span
    by: str | Span  # new text, or a stretch of the same text


def edited(text: str, edits: Iterable[Edit], within: Span | None = None) -> str:
    at, limit = within or (0, len(text))
    parts = []
    for (start, end), by in sorted(edits, key=lambda edit: edit.span):
        if at <= start and end <= limit:
            parts += [text[at:start], by if isinstance(by, str) else text[slice(*by)]]
            at = end
    return "".join([*parts, text[at:limit]])


def reordering(sentences: Sequence[Span], order: Sequence[int]) -> list[Edit]:
    """The white space between them stays where it is."""
    return [Edit(sentences[k], sentences[index]) for k, index in enumerate(order) if k != index]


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
