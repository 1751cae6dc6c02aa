"""The wrong paragraphs that the judge learns from, with what is wrong in each."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from seamline.inference.judge import Kind

UNKNOWN = -100  # which the cross-entropy passes over
NEARBY = 300  # puzzles; so near in a corpus, another document is mostly of the same genre


class Reading(NamedTuple):
    """A paragraph of `size` sentences as it is read. Index `size` is a stray."""

    order: list[int]
    kinds: list[int]
    size: int

    @property
    def joins(self) -> list[bool]:
        """Whether the opening, each step and the ending are the author's."""
        own = [-1, *(i if i < self.size else -3 for i in self.order), self.size]
        return [second == first + 1 for first, second in pairwise(own)]


def as_written(count: int) -> Reading:
    return Reading(list(range(count)), [Kind.IN_PLACE] * count, count)


def moved(count: int, rng: random.Random) -> Reading:
    """One sentence elsewhere, mostly by one or two places."""
    taken = rng.randrange(count)
    others = [index for index in range(count) if index != taken]
    [place] = rng.choices(others, [1 / max(2, abs(index - taken)) ** 2 for index in others])
    order = [*others[:place], taken, *others[place:]]
    return Reading(order, [Kind.MISPLACED if i == taken else Kind.IN_PLACE for i in order], count)


def reordered(order: list[int]) -> Reading:
    return Reading(order, [UNKNOWN] * len(order), len(order))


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
    odd = [place for place, kind in enumerate(reading.kinds) if kind != Kind.IN_PLACE]
    others = [index for place, index in enumerate(reading.order) if place not in odd]
    takes_a_place = reading.size in reading.order and len(reading.order) == reading.size
    if len(odd) != 1 or (takes_a_place and odd[0] not in others):
        return [*opens[1:], False]
    breaks = [any(opens[first + 1 : second + 1]) for first, second in pairwise(others)] + [False]
    # Where it lands on a break, it closes the one paragraph or opens the other.
    [place] = odd
    if place and breaks[place - 1] and rng.random() < 0.5:
        place -= 1
    return [*breaks[:place], False, *breaks[place:]]


class Strays:
    """Draws on the missing sentences of the training questions, each with its source document."""

    def __init__(self, sentences: Sequence[tuple[str, str]]) -> None:
        self._sentences = sentences
        self._place = {sentence: place for place, (_, sentence) in enumerate(sentences)}
        self._by_source = defaultdict(list)
        for source, sentence in sentences:
            self._by_source[source].append(sentence)

    def draw(
        self, missing: str, paragraph: Sequence[str], rng: random.Random
    ) -> tuple[str, Kind] | None:
        """For the paragraph of the question that asks for `missing`."""
        if (place := self._place.get(missing)) is None:
            return None
        source = self._sentences[place][0]
        own = [sentence for sentence in self._by_source[source] if sentence not in paragraph]
        if own and rng.random() < 0.4:
            return rng.choice(own), Kind.STRAY
        reach = NEARBY if rng.random() < 0.7 else len(self._sentences)
        other, sentence = rng.choice(self._sentences[max(0, place - reach) : place + reach])
        if sentence in paragraph:
            return None
        return sentence, Kind.STRAY if other == source else Kind.FOREIGN
