"""The wrong paragraphs that the judge learns from, with what is wrong in each."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from seamline.inference.belonging import stems_of
from seamline.inference.judge import Kind

UNKNOWN = -100  # which the cross-entropy passes over
SAME_SOURCE = 0.6  # share of the strays; they are harder to tell than those of another document
NEARBY = 300  # puzzles; so near in a corpus, another document is mostly of the same genre
COMPARED = 12  # sentences of the same document, among which a related stray is chosen


class Reading(NamedTuple):
    """A paragraph of `size` sentences as it is read. Index `size` is a stray."""

    order: list[int]  # the author's index of the sentence at each place
    kinds: list[int]  # its Kind, or UNKNOWN
    size: int
    # Whether it is an excerpt that lacks the text's opening, and its ending.
    is_cut: tuple[bool, bool] = (False, False)

    @property
    def joins(self) -> list[bool]:
        """Say whether the opening, each step and the ending are the author's."""
        opening, ending = -1, self.size
        stray = -3  # a number that is next to no other
        places = [index if index < self.size else stray for index in self.order]
        return [second == first + 1 for first, second in pairwise([opening, *places, ending])]

    @property
    def join_labels(self) -> list[int]:
        """Return `joins` as numbers, with UNKNOWN where an excerpt was cut off."""
        labels = list(map(int, self.joins))
        for edge, is_cut in zip((0, -1), self.is_cut, strict=True):
            if is_cut:
                labels[edge] = UNKNOWN
        return labels


def as_written(count: int) -> Reading:
    """Return the reading of `count` sentences in the author's order."""
    return Reading(list(range(count)), [Kind.IN_PLACE] * count, count)


def moved(count: int, rng: random.Random) -> Reading:
    """Return a reading with one sentence moved, mostly by one or two places."""
    taken = rng.randrange(count)
    others = [index for index in range(count) if index != taken]
    weights = [1 / max(2, abs(index - taken)) ** 2 for index in others]
    [place] = rng.choices(others, weights)
    order = [*others[:place], taken, *others[place:]]
    return Reading(order, [Kind.MISPLACED if i == taken else Kind.IN_PLACE for i in order], count)


def reordered(order: list[int]) -> Reading:
    """Return a reading in that order, with no label for any sentence's kind."""
    return Reading(order, [UNKNOWN] * len(order), len(order))


def blocks_exchanged(count: int, rng: random.Random) -> Reading:
    """Return a reading in which two neighbouring runs of sentences change places, once or twice.

    Like an orderer's wrong orders, it keeps most of the author's joins.
    """
    written = list(range(count))
    order = written
    while order == written:
        for _ in range(rng.randint(1, 2)):
            start, middle, stop = sorted(rng.sample(range(count + 1), 3))
            order = [*order[:start], *order[middle:stop], *order[start:middle], *order[stop:]]
    return reordered(order)


def with_omission(count: int, rng: random.Random) -> Reading:
    """Return a reading that lacks one sentence, as a paragraph does that has lost it to another."""
    order = list(range(count))
    order.remove(rng.randrange(count))
    return Reading(order, [Kind.IN_PLACE] * len(order), count)


def gap_filled(count: int, gap: int, lacks_start: bool, lacks_end: bool) -> list[Reading]:
    """Return an excerpt as written, and with a stray at `gap`. Only that sentence has a kind."""
    readings = []
    for filling, kind in ((gap, Kind.IN_PLACE), (count, Kind.STRAY)):
        order = [filling if index == gap else index for index in range(count)]
        kinds = [kind if index == gap else UNKNOWN for index in range(count)]
        readings.append(Reading(order, kinds, count, (lacks_start, lacks_end)))
    return readings


def with_stray(count: int, kind: Kind, rng: random.Random) -> Reading:
    """Return a reading with a stray, in one of the three ways in which users meet one.

    It takes a sentence's place, as in a gapped text; or it joins the whole paragraph, as in a
    draft; or it joins a paragraph that lacks a sentence, as in an insertion question.
    """
    order = list(range(count))
    [way] = rng.choices(["replaces", "joins whole", "joins incomplete"], [2, 1, 1])
    if way == "replaces":
        order[rng.randrange(count)] = count
    else:
        if way == "joins incomplete":
            order.remove(rng.randrange(count))
        order.insert(rng.randint(0, len(order)), count)
    return Reading(order, [kind if i == count else Kind.IN_PLACE for i in order], count)


def paragraph_breaks(reading: Reading, opens: Sequence[bool], rng: random.Random) -> list[bool]:
    """Return whether a paragraph ends after each sentence of a reading.

    `opens` says which of the author's sentences open one. A break never moves with a sentence,
    since a user's sentence brings none: it stays between the sentences that stay.
    """
    odd_places = [place for place, kind in enumerate(reading.kinds) if kind != Kind.IN_PLACE]
    staying = [index for place, index in enumerate(reading.order) if place not in odd_places]
    as_the_author_has_them = [*opens[1:], False]
    breaks = [any(opens[first + 1 : second + 1]) for first, second in pairwise(staying)] + [False]
    if not odd_places:
        return breaks
    if len(odd_places) > 1:
        return as_the_author_has_them
    [place] = odd_places
    has_stray = reading.size in reading.order
    if has_stray and len(reading.order) == reading.size and place not in staying:
        return as_the_author_has_them  # the stray stands where a sentence was taken out

    # Where the odd sentence lands on a break, it closes the one paragraph or opens the other.
    if place and breaks[place - 1] and rng.random() < 0.5:
        place -= 1
    return [*breaks[:place], False, *breaks[place:]]


class Strays:
    """Draws on the missing sentences of the training questions, each with its source document.

    The share `related` of those from the paragraph's own document are chosen for the words that
    they share with it. `check` looks for a sentence's place by such words, so its wrong places
    are of this kind.
    """

    def __init__(self, sentences: Sequence[tuple[str, str]], related: float = 0) -> None:
        self._related = related
        self._sentences = sentences
        self._place = {sentence: place for place, (_, sentence) in enumerate(sentences)}
        self._by_source = defaultdict(list)
        for source, sentence in sentences:
            self._by_source[source].append(sentence)

    def draw(
        self, missing: str, paragraph: Sequence[str], rng: random.Random
    ) -> tuple[str, Kind] | None:
        """Return a stray and its kind, for the paragraph of the question that asks for `missing`.

        Return None if that question is unknown, or if the drawn sentence is in the paragraph.
        """
        place = self._place.get(missing)
        if place is None:
            return None
        source, _ = self._sentences[place]
        same_source = [
            sentence for sentence in self._by_source[source] if sentence not in paragraph
        ]
        if same_source and rng.random() < SAME_SOURCE:
            if rng.random() < self._related:
                compared = rng.sample(same_source, min(COMPARED, len(same_source)))
                return _most_related(compared, paragraph), Kind.STRAY
            return rng.choice(same_source), Kind.STRAY
        reach = NEARBY if rng.random() < 0.7 else len(self._sentences)
        drawn_source, sentence = rng.choice(self._sentences[max(0, place - reach) : place + reach])
        if sentence in paragraph:
            return None
        return sentence, Kind.STRAY if drawn_source == source else Kind.FOREIGN


def _most_related(sentences: Sequence[str], paragraph: Sequence[str]) -> str:
    """Return the sentence that has the greatest share of its words in the paragraph."""
    known = stems_of(" ".join(paragraph))

    def known_share(sentence: str) -> float:
        stems = stems_of(sentence)
        # The 2 keeps a very short sentence from winning by one shared word.
        return len(stems & known) / (len(stems) + 2)

    return max(sentences, key=known_share)
