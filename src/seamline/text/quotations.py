"""Finding the quotations and brackets that run across the ends of sentences."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from seamline.text.splitting import Span

_MARK = re.compile("[\"'“”‘’«»()\\[\\]]")
_OPENING = {"“": '"', "‘": "'", "«": "«", "(": "(", "[": "["}
_CLOSING = {"”": '"', "’": "'", "»": "«", ")": "(", "]": "["}
_ELISION = re.compile(r"\d\ds?\b|(?:tis|twas|em|til|cause|n)\b", re.IGNORECASE)
_STOP = re.compile(r"[.!?]\s")


def enclosed_gaps(sentences: Sequence[str]) -> set[int]:
    """Return the gaps that lie inside a quotation or brackets. Gap k is before sentence k.

    A quotation that is never closed goes on to the next paragraph, so the last gap is inside it.
    """
    starts = list(accumulate((len(sentence) + 1 for sentence in sentences), initial=0))
    spans = list(_enclosed(" ".join(sentences)))
    return {
        gap
        for gap, offset in enumerate(starts)
        if any(start < offset < end for start, end in spans)
    }


def _enclosed(text: str) -> Iterator[Span]:
    """Yield the span of each quotation and pair of brackets.

    One that begins in an earlier paragraph, or goes on in a later one, reaches past the text's end
    on that side.
    """
    # For each kind of mark, the offsets of those that are still open.
    open_offsets: dict[str, list[int]] = {kind: [] for kind in _OPENING.values()}
    for match in _MARK.finditer(text):
        mark, offset = match[0], match.start()
        kind = _OPENING.get(mark) or _CLOSING.get(mark) or mark
        starts = open_offsets[kind]
        if _opens(text, offset):
            starts.append(offset)
        elif starts:
            if kind != "'" or _ends_single_quotes(text, starts[-1], offset):
                yield starts.pop(), offset + 1
        elif kind == '"' and text[offset - 1 : offset] in (".", "!", "?"):
            yield -1, offset + 1  # it began in an earlier paragraph
    unclosed = [*open_offsets['"'], *open_offsets["«"]]
    if 0 in open_offsets["'"]:  # a later one may be an apostrophe
        unclosed.append(0)
    for offset in unclosed:
        yield offset, len(text) + 2


def _opens(text: str, offset: int) -> bool:
    """Say whether the mark at this offset opens a quotation or a bracket."""
    mark = text[offset]
    before, after = text[offset - 1 : offset], text[offset + 1 : offset + 2]
    if mark in "'‘" and (before.isalnum() or _ELISION.match(text, offset + 1)):
        return False
    if mark not in "\"'":
        return mark in _OPENING
    if not after.strip():
        return False
    follows_a_dash_or_colon = before in ("—", "–", "-", ":", ",") and after.isalnum()
    return not before.strip() or before in "([“‘" or follows_a_dash_or_colon


def _ends_single_quotes(text: str, start: int, offset: int) -> bool:
    """Say whether the mark at `offset` closes the single quote that opened at `start`.

    An apostrophe does not, as in "don't", or in "the boys' room" within a longer speech.
    """
    if text[offset + 1 : offset + 2].isalnum():
        return False
    may_be_possessive = text[offset - 1] == "s" and text[offset + 1 : offset + 2] == " "
    is_speech = text[start + 1].isupper() or bool(_STOP.search(text, start, offset))
    closes_later = re.compile(r"[.!?,]['’]").search(text, offset)
    return not (may_be_possessive and is_speech and closes_later)
