"""Looking for a stray sentence's place in the rest of its document.

Shared words choose a few windows, the orderer and their weak joins choose a few gaps of those, and
the judge reads the sentence in each. So a search costs the same in a document of any length.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import log1p, log2

import numpy as np

from seamline.decoding.structured import log_softmax
from seamline.inference.belonging import stems_of
from seamline.inference.checking.evidence import (
    Features,
    Suspicion,
    capped,
    in_place_logit,
    weighed,
)
from seamline.inference.checking.readings import Readings
from seamline.inference.checking.windows import Paragraph, Spot, Window

SEARCHED_WINDOWS, JUDGED_GAPS = 5, 5
NEARBY = 3  # windows on each side, which are candidates even if they share no word
COMMON = 50  # a stem in more windows than this tells nothing
# Chosen on validation prose.
GAP_PROMISE = {
    "home_words": 2.5,
    "home_near_words": 0.6,
    "home_hole": 0.55,
    "home_order": 0.7,
    "home_links": 0.7,
}
GAPS_WITHIN = 3.0  # a gap whose promise trails the best by more is not judged


class Homes:
    def __init__(
        self, readings: Readings, paragraphs: Sequence[Paragraph], windows: Sequence[Window]
    ) -> None:
        self._readings, self._paragraphs, self._windows = readings, paragraphs, windows

    def find(self, origin: int, sentence: int) -> list[Suspicion]:
        """Return the likeliest places for a sentence of the window with the index `origin`."""
        own = self._windows[origin]
        stray = own.sentences[sentence - own.start]
        barred = self._barred(own, sentence)
        matches = self._matches(origin, stray)
        best = max(matches.values(), default=0)
        gaps = [
            (weighed(features, GAP_PROMISE), self._windows[index].around(spot.gap), spot, features)
            for index, match in matches.items()
            for spot, features in self._gaps(self._windows[index], stray, match - best)
            if spot not in barred
        ]
        gaps.sort(key=lambda gap: -gap[0])
        homes = []
        for promise, window, spot, features in gaps[:JUDGED_GAPS]:
            if promise >= gaps[0][0] - GAPS_WITHIN:
                judged = self._judged(window, spot.gap, stray) | {"home_best_words": best}
                homes.append(Suspicion(sentence, spot, features | judged))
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

    def _matches(self, origin: int, stray: str) -> dict[int, float]:
        """Return the windows that share the most and the rarest words with it, or else are near.

        Each has the logarithm of 1 + its match, to which a word of one window alone adds 1.
        """
        nearby = range(max(0, origin - NEARBY), min(len(self._windows), origin + NEARBY + 1))
        shared = dict.fromkeys(nearby, 0.0)
        for stem in sorted(stems_of(stray)):
            holders = self._holders.get(stem, [])
            if len(holders) <= COMMON:
                for index in holders:
                    shared[index] = shared.get(index, 0) + log2(1 + 1 / len(holders))
        del shared[origin]
        ranked = sorted(shared, key=lambda index: (-shared[index], abs(index - origin), index))
        return {index: log1p(shared[index]) for index in ranked[:SEARCHED_WINDOWS]}

    def _gaps(self, window: Window, stray: str, words: float) -> Iterator[tuple[Spot, Features]]:
        [verdict] = self._readings.verdicts([window.text(window.sentences)])
        [scores] = self._readings.order_scores([[*window.sentences, stray]])
        order = log_softmax(scores.of_insertions())
        links = np.append(0, scores.adjacency[:-1, -1]) + np.append(scores.adjacency[-1, :-1], 0)
        last_gap = len(self._paragraphs[window.paragraph].sentences)
        for gap in window.gaps:
            if gap not in window.suspects and not gap == window.suspects.stop == last_gap:
                continue  # another window answers for it
            index = gap - window.start
            neighbours = " ".join(window.sentences[max(0, index - 1) : index + 1])
            features = {
                "home": 1.0,
                "home_words": words,
                "home_near_words": log1p(len(stems_of(stray) & stems_of(neighbours))),
                # A sentence that was taken from here has left a weak join behind.
                "home_hole": capped(-np.logaddexp(0, verdict.joins[window.place(gap)])),
                "home_order": capped(order[index]),
                "home_links": capped(links[index]),
            }
            yield Spot(window.paragraph, gap), features

    def _judged(self, window: Window, gap: int, stray: str) -> Features:
        sentences = list(window.sentences)
        sentences.insert(gap - window.start, stray)
        [verdict] = self._readings.verdicts([window.text(sentences)])
        place = window.place(gap)
        return {
            "home_joins": capped(verdict.joins[place : place + 2].mean()),
            "home_in_place": in_place_logit(verdict, place),
        }

    @cached_property
    def _holders(self) -> dict[str, list[int]]:
        """The indices of the windows that hold each stem."""
        holders = defaultdict(list)
        for index, window in enumerate(self._windows):
            sentences = self._paragraphs[window.paragraph].sentences
            for stem in stems_of(" ".join(sentences[place] for place in window.suspects)):
                holders[stem].append(index)
        return holders
