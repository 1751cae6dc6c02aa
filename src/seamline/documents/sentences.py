"""Finding a block's sentences in its visible text, with all that is anchored in each."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise

from seamline.documents.blocks import Block, Piece, Role
from seamline.runtime.choices import Layout
from seamline.text.layout import spans_of
from seamline.text.splitting import Span

# The splitter meets these in place of code and equations. One letter would look like an initial.
_MASKS = {Role.WORD: "MMM", Role.LAST_WORD: "MMM."}
_CITATION = re.compile(r"(\([A-Z][^()]{0,120}\d{4}[a-z]?(?:[,:][^()]{0,20})?\))\s+(?=\W?[A-Z])")


def sentence_spans(block: Block, layout: Layout) -> list[Span]:
    """Return each sentence's span in the source. Between two lie only space and layout."""
    visible = _visible_spans(block, layout)
    if not visible:
        return []
    lowest, highest = _inside_of_frames(block, visible)
    starts = [_first_start(block, (lowest, visible[0][0]))]
    ends = []
    for (_, end), (start, _) in pairwise(visible):
        shared_end, shared_start = _share_out(block, (end, start))
        ends.append(shared_end)
        starts.append(shared_start)
    ends.append(_last_end(block, (visible[-1][1], highest)))
    return list(zip(starts, ends, strict=True))


def movable_groups(block: Block, sentences: list[Span]) -> list[list[Span]]:
    """Return the sentences in groups that can change places without cutting a tie.

    A tie around them all is no hindrance. A sentence that is tied to anything outside `sentences`
    cannot move, and is left out.
    """
    if not sentences:
        return []
    starts = [start for start, _ in sentences]
    ends = [end for _, end in sentences]
    is_tied_to_the_next = [False] * len(sentences)
    first, last = 0, len(sentences) - 1
    for tie_start, tie_end in block.ties:
        lowest = bisect_right(ends, tie_start)
        highest = bisect_right(starts, tie_end - 1) - 1
        opens_outside, closes_outside = tie_start < starts[0], tie_end > ends[-1]
        if opens_outside and tie_end >= ends[-1]:
            continue
        if opens_outside:
            first = max(first, highest + 1)
        if closes_outside and tie_start > starts[0]:
            last = min(last, lowest - 1)
        for index in range(lowest, highest):
            is_tied_to_the_next[index] = True
    while 0 < first < len(sentences) and is_tied_to_the_next[first - 1]:
        first += 1
    while last >= 0 and is_tied_to_the_next[last]:
        last -= 1

    groups: list[list[Span]] = []
    for index in range(first, last + 1):
        if groups and is_tied_to_the_next[index - 1]:
            groups[-1].append(sentences[index])
        else:
            groups.append([sentences[index]])
    return groups


def _visible_spans(block: Block, layout: Layout) -> list[Span]:
    """Return the spans from each sentence's first visible character to its last."""
    pieces = [piece for piece in block.pieces if piece.read]
    texts = [_masked(piece) for piece in pieces]
    for index, (before, piece) in enumerate(pairwise(pieces), 1):
        # A line that holds only markup must not leave a blank one, which would end a sentence.
        if before.role is piece.role is Role.TEXT and before.read.rstrip(" \t").endswith("\n"):
            words = piece.read.lstrip()
            texts[index] = words.rjust(len(piece.read))
    offsets = [0, *accumulate(map(len, texts))]

    def in_source(offset: int) -> Span:
        index = bisect_right(offsets, offset) - 1
        piece = pieces[index]
        if piece.role is not Role.TEXT:
            return piece.start, piece.end
        position = piece.start + offset - offsets[index]
        return position, position + 1

    text = "".join(texts)
    spans: list[Span] = []
    for start, end in _with_citations(text, spans_of(text, layout)):
        source_start, source_end = in_source(start)[0], in_source(end - 1)[1]
        if spans and source_start < spans[-1][1]:  # the cut fell inside one piece
            source_start = spans.pop()[0]
        spans.append((source_start, source_end))
    return spans


def _masked(piece: Piece) -> str:
    is_a_number = piece.role is Role.WORD and piece.read.isdecimal()  # as in "Fig. 1"
    return piece.read if is_a_number else _MASKS.get(piece.role, piece.read)


def _with_citations(text: str, spans: list[Span]) -> list[Span]:
    """Return the spans with a "(Lee, 2020)" that follows a stop given to the sentence before."""
    moved = spans[:1]
    for start, end in spans[1:]:
        if citation := _CITATION.match(text, start, end):
            moved[-1] = moved[-1][0], citation.end(1)
            start = citation.end()
        moved.append((start, end))
    return moved


def _inside_of_frames(block: Block, visible: list[Span]) -> Span:
    """Return the stretch inside any markup that holds all the sentences, which is none's own."""
    lowest, highest = block.span
    text_start, text_end = visible[0][0], visible[-1][1]
    for start, end in block.ties:
        if start <= text_start and end >= text_end and len(visible) > 1:
            for piece in block.pieces_in((start, start + 1)):
                lowest = max(lowest, min(piece.end, text_start))
            for piece in block.pieces_in((end - 1, end)):
                highest = min(highest, max(piece.start, text_end))
    return lowest, highest


def _first_start(block: Block, margin: Span) -> int:
    """Return where the first sentence starts, with what precedes it in the `margin`."""
    start = margin[1]
    for piece in reversed(list(block.pieces_in(margin))):
        if piece.role is Role.LAYOUT or _closes_an_earlier_tie(block, piece):
            break
        if not _is_space(piece):
            start = piece.start
    return start


def _last_end(block: Block, margin: Span) -> int:
    """Return where the last sentence ends, with what follows it in the `margin`."""
    end = margin[0]
    for piece in block.pieces_in(margin):
        if piece.role is Role.LAYOUT or _opens_a_later_tie(block, piece):
            break
        if not _is_space(piece):
            end = piece.end
    return end


def _closes_an_earlier_tie(block: Block, piece: Piece) -> bool:
    return any(start < block.span[0] and end == piece.end for start, end in block.ties)


def _opens_a_later_tie(block: Block, piece: Piece) -> bool:
    return any(start == piece.start and end > block.span[1] for start, end in block.ties)


def _share_out(block: Block, gap: Span) -> Span:
    """Return the end of one sentence and the start of the next, once each has its anchors."""
    end, start = gap
    pieces = list(block.pieces_in(gap))
    for piece in pieces:
        if piece.role is Role.OPEN:
            break
        touches = piece.start == end
        if piece.role in (Role.CLOSE, Role.NOTE) or (piece.role is Role.ANCHOR and touches):
            end = piece.end
    for piece in pieces:
        if piece.start >= end and not (_is_space(piece) or piece.role is Role.LAYOUT):
            return end, piece.start
    return end, start


def _is_space(piece: Piece) -> bool:
    return piece.read.isspace()
