"""Changes to a text, as replacements that leave every other character where it is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from seamline.text.splitting import Span

_CLOSING_PUNCTUATION = ",;:.!?)"


class Edit(NamedTuple):
    span: Span
    by: str | Span  # new text, or a stretch of the same text


def edited(text: str, edits: Iterable[Edit]) -> str:
    """Return the text with the edits applied."""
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
    """Return the edits that put a sentence in each chosen slot and remove the other slots' marks.

    A slot with no mark is an empty span. `gap` sets a new sentence off from its neighbours.
    """
    edits = []
    for number, (start, end) in enumerate(slots):
        if number in chosen:
            edits.append(_insertion(text, start, end, chosen[number], gap))
        elif start != end:
            edits.append(_removal(text, start, end))
    return edits


def _insertion(text: str, start: int, end: int, sentence: str, gap: str) -> Edit:
    """Return the edit that replaces a mark by a sentence, with `gap` where it would touch text."""
    previous, following = text[:start][-1:], text[end : end + 1]
    if previous.strip():
        sentence = gap + sentence
    if following.strip() and following not in _CLOSING_PUNCTUATION:
        sentence += gap
    return Edit((start, end), sentence)


def _removal(text: str, start: int, end: int) -> Edit:
    """Return the edit that removes a mark, with the lesser of the white spaces around it."""
    space_start = len(text[:start].rstrip())
    space_end = len(text) - len(text[end:].lstrip())
    space_before, space_after = text[space_start:start], text[end:space_end]
    opens_the_text = space_start == 0
    closes_the_text = space_end == len(text)

    if opens_the_text:
        return Edit((start, space_end), "")
    if closes_the_text:
        return Edit((space_start, end), "")
    if not space_before and not space_after:  # the mark alone kept its neighbours apart
        return Edit((start, end), "" if text[end] in _CLOSING_PUNCTUATION else " ")
    if _separation(space_after) >= _separation(space_before):
        return Edit((space_start, end), "")
    return Edit((start, space_end), "")


def _separation(space: str) -> tuple[int, bool]:
    """Return a key that ranks white space: more line breaks over fewer, and a space over none."""
    return space.count("\n") + space.count("\r"), bool(space)
