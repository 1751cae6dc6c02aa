"""Finding a block's sentences in its visible text, with all that is anchored in each."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

from seamline.documents.blocks import Block, Piece, Role
from seamline.runtime.choices import Layout
from seamline.text.layout import spans_of
from seamline.text.splitting import Span

# The splitter meets these in place of code and equations. One letter would look like an initial.
_MASKS = {Role.WORD: "MMM", Role.LAST_WORD: "MMM."}
# "(Lee, 2020)" or "(Lee 2020a: 14)", before the capital letter that opens a sentence.
_CITATION = re.compile(r"(\([A-Z][^()]{0,120}\d{4}[a-z]?(?:[,:][^()]{0,20})?\))\s+(?=\W?[A-Z])")


def sentence_spans(block: Block, layout: Layout) -> list[Span]:
    """Return each sentence's span in the source. Between two lie only space and layout."""
    visible = _visible_spans(block, layout)
    if not visible:
        return []
    outer_start, outer_end = _inside_shared_markup(block, visible)
    starts = [_first_start(block, (outer_start, visible[0][0]))]
    ends = []
    for (_, visible_end), (visible_start, _) in pairwise(visible):
        end, next_start = _divide_gap(block, (visible_end, visible_start))
        ends.append(end)
        starts.append(next_start)
    ends.append(_last_end(block, (visible[-1][1], outer_end)))
    return list(zip(starts, ends, strict=True))


def movable_groups(block: Block, sentences: list[Span]) -> list[list[Span]]:
    """Return the sentences in groups that can change places without cutting a tie.

    A tie around them all is no hindrance. A sentence that is tied to anything outside `sentences`
    cannot move, and is left out.
    """
    if not sentences:
        return []
    text_start, text_end = sentences[0][0], sentences[-1][1]
    tied_to_the_next: set[int] = set()
    first_free, last_free = 0, len(sentences) - 1
    for tie_start, tie_end in block.ties:
        if tie_start < text_start and tie_end >= text_end:
            continue
        first_tied = bisect_right(sentences, tie_start, key=lambda span: span[1])
        last_tied = bisect_left(sentences, tie_end, key=lambda span: span[0]) - 1
        tied_to_the_next.update(range(first_tied, last_tied))
        if tie_start < text_start:
            first_free = max(first_free, last_tied + 1)
        if tie_start > text_start and tie_end > text_end:
            last_free = min(last_free, first_tied - 1)

    groups: list[list[int]] = []
    for index in range(len(sentences)):
        if index - 1 in tied_to_the_next:
            groups[-1].append(index)
        else:
            groups.append([index])
    movable = [group for group in groups if group[0] >= first_free and group[-1] <= last_free]
    return [[sentences[index] for index in group] for group in movable]


def _visible_spans(block: Block, layout: Layout) -> list[Span]:
    """Return the spans from each sentence's first visible character to its last."""
    pieces = [piece for piece in block.pieces if piece.read]
    texts = _texts_to_split(pieces)
    offsets = [0, *accumulate(map(len, texts))]

    def in_source(offset: int) -> Span:
        """Return the span in the source of the character at `offset` in the joined texts."""
        index = bisect_right(offsets, offset) - 1
        piece = pieces[index]
        if piece.role is not Role.TEXT:
            return piece.start, piece.end
        position = piece.start + offset - offsets[index]
        return position, position + 1

    text = "".join(texts)
    spans: list[Span] = []
    for start, end in _with_citations(text, spans_of(text, layout)):
        source_start, _ = in_source(start)
        _, source_end = in_source(end - 1)
        if spans and source_start < spans[-1][1]:  # the cut fell inside one piece
            source_start = spans.pop()[0]
        spans.append((source_start, source_end))
    return spans


def _texts_to_split(pieces: list[Piece]) -> list[str]:
    """Return what the splitter is given for each piece."""
    texts = [_masked(piece) for piece in pieces]
    for index, (before, piece) in enumerate(pairwise(pieces), 1):
        # A line that holds only markup must not leave a blank one, which would end a sentence.
        are_both_text = before.role is Role.TEXT and piece.role is Role.TEXT
        if are_both_text and before.read.rstrip(" \t").endswith("\n"):
            words = piece.read.lstrip()
            texts[index] = words.rjust(len(piece.read))
    return texts


def _masked(piece: Piece) -> str:
    """Return a piece's text, or a plain word in place of code or an equation."""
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


def _inside_shared_markup(block: Block, visible: list[Span]) -> Span:
    """Return the stretch inside any markup around all the sentences, which none may take along."""
    if len(visible) == 1:
        return block.span
    start, end = block.span
    text_start, text_end = visible[0][0], visible[-1][1]
    for tie_start, tie_end in block.ties:
        if tie_start <= text_start and tie_end >= text_end:
            for opening in block.pieces_in((tie_start, tie_start + 1)):
                start = max(start, min(opening.end, text_start))
            for closing in block.pieces_in((tie_end - 1, tie_end)):
                end = min(end, max(closing.start, text_end))
    return start, end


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


def _divide_gap(block: Block, gap: Span) -> Span:
    """Return the end of one sentence and the start of the next, once each has its anchors."""
    end, start = gap
    pieces = list(block.pieces_in(gap))
    for piece in pieces:
        if piece.role is Role.OPEN:
            break
        is_an_attached_anchor = piece.role is Role.ANCHOR and piece.start == end
        if piece.role in (Role.CLOSE, Role.NOTE) or is_an_attached_anchor:
            end = piece.end
    for piece in pieces:
        if piece.start >= end and not (_is_space(piece) or piece.role is Role.LAYOUT):
            return end, piece.start
    return end, start


def _is_space(piece: Piece) -> bool:
    return piece.read.isspace()
