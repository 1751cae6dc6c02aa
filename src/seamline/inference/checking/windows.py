"""A draft as plain sentences, and the windows in which the judge reads it.

A window depends only on its paragraph and on the sentences around it. So an edit leaves the other
windows as they were, and their scores can be kept.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

FEWEST_SENTENCES = 3  # that the judge is given; a paragraph with fewer needs neighbours
# The judge learnt from passages of up to eight sentences and about 900 characters.
WHOLE_SENTENCES, WHOLE_CHARACTERS = 10, 1400  # of a paragraph that is read in one window
PART_SENTENCES, PART_CHARACTERS = 6, 750  # of each part of a longer one
CONTEXT = 2  # sentences that are read on each side of such a part

Text = list[list[str]]  # the sentences of consecutive paragraphs


class Paragraph(NamedTuple):
    """A paragraph's sentences. Gap k lies before sentence k, and the last gap after them all."""

    sentences: list[str]
    # Nothing may enter one of these, and the sentences beside it stay where they are.
    closed_gaps: frozenset[int] = frozenset()
    goes_on: bool = False  # whether it directly follows the paragraph before it
    follows_unread: bool = False  # whether it follows a list, code or the like
    with_code: frozenset[int] = frozenset()  # sentences with code, which is read as plain words

    def can_leave(self, sentence: int) -> bool:
        """Return whether the sentence may move, which needs the gaps on both sides to be open."""
        return self.closed_gaps.isdisjoint([sentence, sentence + 1])


class Spot(NamedTuple):
    """A gap of one of the draft's paragraphs."""

    paragraph: int
    gap: int  # as the paragraph stands, before anything has moved


class Window(NamedTuple):
    """A paragraph or a part of one, with the sentences of its neighbours that are read too."""

    paragraph: int
    start: int  # the index in the paragraph of the first of `sentences`
    sentences: list[str]
    targets: range  # the paragraph's sentences that are checked in this window and no other
    gaps: list[int]  # the paragraph's open gaps of which it shows both sides
    before: Text
    after: Text

    def text(self, sentences: list[str]) -> Text:
        """Return the window's text with its context, and with `sentences` in place of its own."""
        return [*self.before, sentences, *self.after]

    @property
    def context_before(self) -> int:
        """Return how many sentences of context come before the window's sentences."""
        return sum(map(len, self.before))

    def place(self, index: int) -> int:
        """Return where a sentence or a gap of the paragraph is, in the text with its context."""
        return self.context_before + index - self.start

    def order_after(self, sentence: int, gap: int) -> list[int]:
        """Return the order of the window's sentences once one of them has moved to a gap."""
        order = list(range(len(self.sentences)))
        destination = gap - 1 if gap > sentence else gap
        order.insert(destination - self.start, order.pop(sentence - self.start))
        return order


def windows_of(paragraphs: Sequence[Paragraph], index: int) -> list[Window]:
    """Return a paragraph's windows. A short one with too few sentences around it has none."""
    paragraph = paragraphs[index]
    count = len(paragraph.sentences)
    before = _text_before(paragraphs, index, CONTEXT if count < FEWEST_SENTENCES else 1)
    count_with_before = count + sum(map(len, before))
    after = _text_after(paragraphs, index, max(1, FEWEST_SENTENCES - count_with_before))
    if not count or count_with_before + sum(map(len, after)) < FEWEST_SENTENCES:
        return []

    windows = []
    for targets in _parts(paragraph.sentences):
        start = max(0, targets.start - CONTEXT)
        stop = min(count, targets.stop + CONTEXT)
        first_gap = start + 1 if start > 0 else 0
        last_gap = stop - 1 if stop < count else count
        gaps = [gap for gap in range(first_gap, last_gap + 1) if gap not in paragraph.closed_gaps]
        window = Window(
            paragraph=index,
            start=start,
            sentences=paragraph.sentences[start:stop],
            targets=targets,
            gaps=gaps,
            before=before if start == 0 else [],
            after=after if stop == count else [],
        )
        windows.append(window)
    return windows


def _parts(sentences: list[str]) -> Iterator[range]:
    """Yield the indices of each part of a paragraph. Only a long paragraph has several."""
    count = len(sentences)
    characters = sum(map(len, sentences))
    parts = 1
    if count > WHOLE_SENTENCES or characters > WHOLE_CHARACTERS:
        wanted = max(count / PART_SENTENCES, characters / PART_CHARACTERS)
        parts = min(ceil(wanted), ceil(count / 3))  # else the context would be most of the work
    edges = [part * count // parts for part in range(parts + 1)]
    for start, stop in pairwise(edges):
        yield range(start, stop)


def _text_before(paragraphs: Sequence[Paragraph], index: int, wanted: int) -> Text:
    """Return up to `wanted` sentences of the unbroken prose that leads up to a paragraph."""
    text: Text = []
    while wanted > 0 and index > 0 and paragraphs[index].goes_on:
        index -= 1
        text.insert(0, paragraphs[index].sentences[-wanted:])
        wanted -= len(text[0])
    return text


def _text_after(paragraphs: Sequence[Paragraph], index: int, wanted: int) -> Text:
    """Return up to `wanted` sentences of the unbroken prose that follows a paragraph."""
    text: Text = []
    while wanted > 0 and index + 1 < len(paragraphs) and paragraphs[index + 1].goes_on:
        index += 1
        text.append(paragraphs[index].sentences[:wanted])
        wanted -= len(text[-1])
    return text
