"""Looking for a stray sentence's home: its place in the rest of its document.

Shared words choose a few windows. The orderer and the windows' weak joins choose a few of their
gaps, and the judge reads the sentence in each. So a search costs the same in a document of any
length.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import log1p, log2
from typing import NamedTuple

import numpy as np

from seamline.decoding.structured import log_softmax
from seamline.inference.belonging import stems_of
from seamline.inference.checking.features import Candidate, Features, capped, weighted_sum
from seamline.inference.checking.scorer import CachedScorer
from seamline.inference.checking.windows import Paragraph, Spot, Window
from seamline.inference.judge import Kind

SEARCHED_WINDOWS, JUDGED_GAPS = 5, 5
NEARBY = 3  # windows on each side, which may be searched even if they share no word
COMMON = 50  # a stem in more windows than this tells nothing
# The weights of the screening score, which picks the gaps to judge. Chosen on validation prose.
GAP_SCREENING = {
    "home_words": 1.5,
    "home_near_words": 0.65,
    "home_hole": 0.55,
    "home_order": 0.9,
    "home_links": 0.35,
}
SCREENING_MARGIN = 3.0  # a gap whose screening score trails the best by more is not judged
# The log-odds that a sentence is a stray and belongs in a gap, before the judge has read it there.
# They are rounded from a fit to the shipped models on validation prose. With the unrounded
# weights, the cutoff changed no validation figure.
PROSPECT = {
    "log_sentences": -0.5,
    "opening_after_unread": -0.08,
    "with_code": -1.0,
    "stray": -3.58,
    "stray_kind": 0.07,
    "stray_best_join": -0.33,
    "stray_worst_join": -0.58,
    "stray_bridge": 0.12,
    "stray_at_an_end": -0.16,
    "stray_alone": -2.55,
    "stray_healed_join": 0.54,
    "stray_shared_words": -1.32,
    "stray_foreign": 0.49,
    "home": -2.15,
    "home_words": 1.38,
    "home_best_words": 1.03,
    "home_near_words": 0.32,
    "home_hole": 0.54,
    "home_order": 0.64,
}
PROSPECT_CUTOFF = -8.0  # a gap with no better prospect is not judged


class _Gap(NamedTuple):
    """A place where a stray sentence may belong, before the judge has read it there."""

    window: Window
    spot: Spot
    features: Features

    @property
    def screening_score(self) -> float:
        return weighted_sum(self.features, GAP_SCREENING)


class HomeFinder:
    """Searches the windows of one document for the places where a stray sentence may belong."""

    def __init__(
        self, scorer: CachedScorer, paragraphs: Sequence[Paragraph], windows: Sequence[Window]
    ) -> None:
        self._scorer = scorer
        self._paragraphs = paragraphs
        self._windows = windows

    def find(self, origin: int, sentence: int, stray_features: Features) -> list[Candidate]:
        """Return the likeliest places for a sentence of the window with the index `origin`.

        `stray_features` are the evidence that it does not belong there. Each place has them too.
        """
        origin_window = self._windows[origin]
        stray = origin_window.sentences[sentence - origin_window.start]
        excluded = self._excluded_spots(origin_window, sentence)
        overlaps = self._word_overlaps(origin, stray)
        best_overlap = max(overlaps.values(), default=0)

        gaps = []
        for index, overlap in overlaps.items():
            for gap in self._gaps(self._windows[index], stray, overlap - best_overlap):
                if gap.spot not in excluded:
                    gaps.append(gap)
        gaps.sort(key=lambda gap: -gap.screening_score)

        homes = []
        for gap in gaps[:JUDGED_GAPS]:
            features = stray_features | gap.features | {"home_best_words": best_overlap}
            is_near_the_best = gap.screening_score >= gaps[0].screening_score - SCREENING_MARGIN
            if is_near_the_best and weighted_sum(features, PROSPECT) > PROSPECT_CUTOFF:
                features |= self._judge_features(gap, stray)
                homes.append(Candidate(sentence, gap.spot, features))
        return homes

    def best_overlap(self, origin: int, sentence: int) -> float:
        """Return the most that a sentence's words overlap with a window other than its own."""
        window = self._windows[origin]
        overlaps = self._word_overlaps(origin, window.sentences[sentence - window.start])
        return max(overlaps.values(), default=0)

    def _excluded_spots(self, window: Window, sentence: int) -> set[Spot]:
        """Return the window's gaps, and those where the sentence would only cross a break."""
        index = window.paragraph
        paragraph = self._paragraphs[index]
        excluded = {Spot(index, gap) for gap in window.gaps}
        if sentence == 0 and paragraph.goes_on:
            previous = self._paragraphs[index - 1]
            excluded.add(Spot(index - 1, len(previous.sentences)))
        if sentence == len(paragraph.sentences) - 1 and window.after:
            excluded.add(Spot(index + 1, 0))
        return excluded

    def _word_overlaps(self, origin: int, stray: str) -> dict[int, float]:
        """Return the windows to search, by index, each with log(1 + its overlap with the stray).

        A shared word adds 1 to the overlap if no other window has it, and less if it is commoner.
        The windows with the most overlap are searched, and of equal ones the nearer.
        """
        nearby = range(max(0, origin - NEARBY), min(len(self._windows), origin + NEARBY + 1))
        overlaps = dict.fromkeys(nearby, 0.0)
        for stem in sorted(stems_of(stray)):
            indices = self._windows_by_stem.get(stem, [])
            if len(indices) > COMMON:
                continue
            for index in indices:
                overlaps[index] = overlaps.get(index, 0) + log2(1 + 1 / len(indices))
        del overlaps[origin]
        ranked = sorted(overlaps, key=lambda index: (-overlaps[index], abs(index - origin), index))
        return {index: log1p(overlaps[index]) for index in ranked[:SEARCHED_WINDOWS]}

    def _gaps(self, window: Window, stray: str, relative_overlap: float) -> Iterator[_Gap]:
        """Yield the window's gaps, with the features that need no reading of the stray in each."""
        [verdict] = self._scorer.verdicts([window.text(window.sentences)])
        [scores] = self._scorer.order_scores([[*window.sentences, stray]])
        insertion_scores = log_softmax(scores.of_insertions())
        links_to_stray = np.append(0, scores.adjacency[:-1, -1])  # from the sentence before a gap
        links_from_stray = np.append(scores.adjacency[-1, :-1], 0)  # to the sentence after it
        links = links_to_stray + links_from_stray

        target_gaps = set(window.targets)  # another window covers those beside its context
        if window.targets.stop == len(self._paragraphs[window.paragraph].sentences):
            target_gaps.add(window.targets.stop)
        for gap in window.gaps:
            if gap not in target_gaps:
                continue
            index = gap - window.start
            neighbours = " ".join(window.sentences[max(0, index - 1) : index + 1])
            features = {
                "home": 1.0,
                "home_words": relative_overlap,
                "home_near_words": log1p(len(stems_of(stray) & stems_of(neighbours))),
                # A sentence that was taken from here has left a weak join behind.
                "home_hole": capped(-np.logaddexp(0, verdict.joins[window.place(gap)])),
                "home_order": capped(insertion_scores[index]),
                "home_links": capped(links[index]),
            }
            yield _Gap(window, Spot(window.paragraph, gap), features)

    def _judge_features(self, gap: _Gap, stray: str) -> Features:
        """Return what the judge says of the gap's window, with the stray put into it."""
        window = gap.window
        sentences = list(window.sentences)
        sentences.insert(gap.spot.gap - window.start, stray)
        texts = [window.text(window.sentences), window.text(sentences)]
        as_written, filled = self._scorer.verdicts(texts)
        place = window.place(gap.spot.gap)
        kinds = filled.kinds[place]
        of_this_paragraph = np.logaddexp(kinds[Kind.IN_PLACE], kinds[Kind.MISPLACED])
        from_elsewhere = np.logaddexp(kinds[Kind.STRAY], kinds[Kind.FOREIGN])
        return {
            "home_joins": capped(filled.joins[place : place + 2].mean()),
            "home_judge_gain": capped(filled.score - as_written.score),
            "home_paragraph": capped(of_this_paragraph - from_elsewhere),
        }

    @cached_property
    def _windows_by_stem(self) -> dict[str, list[int]]:
        """Return, for each stem, the indices of the windows whose target sentences hold it."""
        windows_by_stem = defaultdict(list)
        for index, window in enumerate(self._windows):
            sentences = self._paragraphs[window.paragraph].sentences
            text = " ".join(sentences[target] for target in window.targets)
            for stem in stems_of(text):
                windows_by_stem[stem].append(index)
        return windows_by_stem
