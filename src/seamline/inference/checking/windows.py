"""A draft as plain sentences, and the windows in which the judge reads it.

A window depends only on its paragraph and on the sentences around it. So an edit leaves the other
windows as they were, and their readings can be kept.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

FEWEST_SENTENCES = 3  # that the judge is given; a paragraph with fewer needs neighbours
# The judge learnt from passages of up to eight sentences and about 900 characters.
WHOLE_SENTENCES, WHOLE_CHARACTERS = 10, 1400  # of a paragraph that is read in one window
PART_SENTENCES, PART_CHARACTERS = 6, 750  # of each part of a longer one
MARGIN = 2  # sentences that are read on each side of such a part, or of a gap

Text = list[list[str]]  # the sentences of consecutive paragraphs


class Paragraph(NamedTuple):
    """Gap k lies before sentence k, and the last gap after the last sentence."""

    sentences: list[str]
    # Nothing may enter one of these, and the sentences beside it stay where they are.
    closed_gaps: frozenset[int] = frozenset()
    goes_on: bool = False  # whether it directly follows the paragraph before it
    follows_unread: bool = False  # whether it follows a list, code or the like
    with_code: frozenset[int] = frozenset()  # sentences with code, which is read as plain words

    def can_leave(self, sentence: int) -> bool:
        return self.closed_gaps.isdisjoint([sentence, sentence + 1])


class Spot(NamedTuple):
    paragraph: int
    gap: int  # as the paragraph stands, before anything has moved


class Window(NamedTuple):
    paragraph: int
    start: int  # the index in the paragraph of the first of `sentences`
    sentences: list[str]
    suspects: range  # the paragraph's sentences that this window answers for
    gaps: list[int]  # the paragraph's open gaps of which it shows both sides
    before: Text
    after: Text

    def text(self, sentences: list[str]) -> Text:
        """Return these sentences in place of its own, with the context around them."""
        return [*self.before, sentences, *self.after]

    @property
    def lead(self) -> int:
        """How many sentences of context come first."""
        return sum(map(len, self.before))

    def place(self, index: int) -> int:
        """Return where a sentence or a gap of the paragraph is, in the text with its context."""
        return self.lead + index - self.start

    def order_after(self, sentence: int, gap: int) -> list[int]:
        """Return the order of its own sentences once one of them has moved to a gap."""
        order = list(range(len(self.sentences)))
        to = gap - 1 if gap > sentence else gap
        order.insert(to - self.start, order.pop(sentence - self.start))
        return order

    def around(self, gap: int) -> "Window":
        """Return the part of it that is near a gap."""
        start = max(self.start, gap - MARGIN)
        sentences = self.sentences[start - self.start : gap + MARGIN - self.start]
        is_at_the_start = gap - start < MARGIN
        is_at_the_end = start + len(sentences) - gap < MARGIN
        return self._replace(
            start=start,
            sentences=sentences,
            before=[part[-1:] for part in self.before[-1:]] if is_at_the_start else [],
            after=self.after[:1] if is_at_the_end else [],
        )


def windows_of(paragraphs: Sequence[Paragraph], index: int) -> list[Window]:
    """Return none for a short paragraph that has too few sentences around it."""
    paragraph = paragraphs[index]
    count = len(paragraph.sentences)
    before = _before(paragraphs, index, MARGIN if count < FEWEST_SENTENCES else 1)
    lead = sum(map(len, before))
    after = _after(paragraphs, index, max(1, FEWEST_SENTENCES - count - lead))
    if not count or lead + count + sum(map(len, after)) < FEWEST_SENTENCES:
        return []
    windows = []
    for suspects in _parts(paragraph.sentences):
        start, stop = max(0, suspects.start - MARGIN), min(count, suspects.stop + MARGIN)
        first_gap = start + 1 if start > 0 else 0
        last_gap = stop - 1 if stop < count else count
        gaps = [gap for gap in range(first_gap, last_gap + 1) if gap not in paragraph.closed_gaps]
        context = before if start == 0 else [], after if stop == count else []
        sentences = paragraph.sentences[start:stop]
        windows.append(Window(index, start, sentences, suspects, gaps, *context))
    return windows


def _parts(sentences: list[str]) -> Iterator[range]:
    count, characters = len(sentences), sum(map(len, sentences))
    parts = 1
    if count > WHOLE_SENTENCES or characters > WHOLE_CHARACTERS:
        wanted = max(count / PART_SENTENCES, characters / PART_CHARACTERS)
        parts = min(ceil(wanted), ceil(count / 3))  # else the margins would be most of the work
    edges = [part * count // parts for part in range(parts + 1)]
    return (range(start, stop) for start, stop in pairwise(edges))


def _before(paragraphs: Sequence[Paragraph], index: int, wanted: int) -> Text:
    text: Text = []
    while wanted > 0 and index > 0 and paragraphs[index].goes_on:
        index -= 1
        text.insert(0, paragraphs[index].sentences[-wanted:])
        wanted -= len(text[0])
    return text


def _after(paragraphs: Sequence[Paragraph], index: int, wanted: int) -> Text:
    text: Text = []
    while wanted > 0 and index + 1 < len(paragraphs) and paragraphs[index + 1].goes_on:
        index += 1
        text.append(paragraphs[index].sentences[:wanted])
        wanted -= len(text[-1])
    return text
