"""Looking for a stray sentence's place in the rest of its document.

Shared words choose a few windows, the orderer and their weak joins choose a few gaps of those, and
the judge reads the sentence in each. So a search costs the same in a document of any length.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from math import log, log1p
from typing import NamedTuple

import numpy as np

from seamline.decoding.structured import log_softmax
from seamline.inference.belonging import stems_of
from seamline.inference.checking.evidence import Features, capped, in_place_logit
from seamline.inference.checking.readings import Readings
from seamline.inference.checking.windows import Paragraph, Spot, Window

SEARCHED_WINDOWS = 4
JUDGED_GAPS = 5
NEARBY = 3  # windows on each side, which are candidates even if they share no word
COMMON = 50  # a stem in more windows than this tells nothing
# For choosing the gaps that the judge reads, against the orderer's log-probability.
WORDS_WEIGHT, HOLE_WEIGHT = 2.0, 0.7


class Home(NamedTuple):
    spot: Spot
    features: Features


class _Gap(NamedTuple):
    window: Window
    gap: int
    words: float  # how well the window's words match the stray's, against the best match
    hole: float  # how unlikely the join across the gap is, as it stands
    order: float  # the orderer's log-probability of this gap, among the window's

    @property
    def promise(self) -> float:
        return self.order + WORDS_WEIGHT * self.words + HOLE_WEIGHT * self.hole


class Homes:
    def __init__(
        self, readings: Readings, paragraphs: Sequence[Paragraph], windows: Sequence[Window]
    ) -> None:
        self._readings, self._paragraphs, self._windows = readings, paragraphs, windows

    def find(self, origin: int, sentence: int) -> list[Home]:
        """Return the likeliest places for a sentence of the window with the index `origin`."""
        window = self._windows[origin]
        stray = window.sentences[sentence - window.start]
        barred = self._barred(window, sentence)
        gaps = [
            gap
            for gap in self._gaps(origin, stray)
            if Spot(gap.window.paragraph, gap.gap) not in barred
        ]
        gaps = sorted(gaps, key=lambda gap: -gap.promise)[:JUDGED_GAPS]

        texts, places = [], []
        for gap in gaps:
            near = gap.window.around(gap.gap)
            place = gap.gap - near.start
            texts.append(near.text([*near.sentences[:place], stray, *near.sentences[place:]]))
            places.append(near.lead + place)
        homes = []
        for gap, place, verdict in zip(gaps, places, self._readings.verdicts(texts), strict=True):
            features = {
                "home": 1.0,
                "home_joins": capped(verdict.joins[place : place + 2].mean()),
                "home_in_place": in_place_logit(verdict, place),
                "home_hole": gap.hole,
                "home_words": gap.words,
                "home_order": capped(gap.order),
            }
            homes.append(Home(Spot(gap.window.paragraph, gap.gap), features))
        return homes

    def _barred(self, window: Window, sentence: int) -> set[Spot]:
        """Return its own window's gaps, and those to which only a paragraph break would move."""
        index = window.paragraph
        barred = {Spot(index, gap) for gap in window.gaps}
        if sentence == 0 and self._paragraphs[index].goes_on:
            barred.add(Spot(index - 1, len(self._paragraphs[index - 1].sentences)))
        if sentence == len(self._paragraphs[index].sentences) - 1 and window.after:
            barred.add(Spot(index + 1, 0))
        return barred

    def _gaps(self, origin: int, stray: str) -> list[_Gap]:
        matches = self._matches(origin, stray)
        windows = [self._windows[index] for index in matches]
        verdicts = self._readings.verdicts([window.text(window.sentences) for window in windows])
        orders = self._readings.order_scores([[*window.sentences, stray] for window in windows])
        gaps = []
        for window, words, verdict, scores in zip(
            windows, matches.values(), verdicts, orders, strict=True
        ):
            order = log_softmax(scores.of_insertions())
            is_last = window.suspects.stop == len(self._paragraphs[window.paragraph].sentences)
            for gap in window.gaps:
                if gap in window.suspects or (is_last and gap == window.suspects.stop):
                    place = gap - window.start
                    hole = -float(np.logaddexp(0, verdict.joins[window.lead + place]))
                    gaps.append(_Gap(window, gap, words, capped(hole), float(order[place])))
        return gaps

    def _matches(self, origin: int, stray: str) -> dict[int, float]:
        """Return the windows that share the most and the rarest words with it, or else are near."""
        nearby = range(max(0, origin - NEARBY), min(len(self._windows), origin + NEARBY + 1))
        shared = dict.fromkeys(nearby, 0.0)
        for stem in sorted(stems_of(stray)):
            holders = self._holders.get(stem, [])
            if len(holders) <= COMMON:
                for index in holders:
                    shared[index] = shared.get(index, 0) + log1p(1 / len(holders)) / log(2)
        del shared[origin]
        ranked = sorted(shared, key=lambda index: (-shared[index], abs(index - origin), index))
        best = max(shared.values(), default=0)
        return {index: log1p(shared[index]) - log1p(best) for index in ranked[:SEARCHED_WINDOWS]}

    @cached_property
    def _holders(self) -> dict[str, list[int]]:
        """The indices of the windows that hold each stem."""
        holders = defaultdict(list)
        for index, window in enumerate(self._windows):
            sentences = self._paragraphs[window.paragraph].sentences
            for stem in stems_of(" ".join(sentences[place] for place in window.suspects)):
                holders[stem].append(index)
        return holders
