"""From a window to the accounts of what may be wrong with it, each with its evidence.

The judge and the orderer read each window once. That gives every move and every stray a promise,
and only the few that have some are read again, mended. No fitted weight decides what is read, so
the weights can be fitted again without a second reading.
"""

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from seamline.decoding.structured import OrderScores
from seamline.inference.belonging import stems_of
from seamline.inference.checking.evidence import (
    Features,
    Suspicion,
    capped,
    in_place_logit,
    weighed,
)
from seamline.inference.checking.homes import Homes
from seamline.inference.checking.readings import Readings
from seamline.inference.checking.windows import Paragraph, Spot, Window, windows_of
from seamline.inference.judge import Kind, Verdict

# Chosen on validation prose, where about one sound window in four has a promise above 0.
MOVE_PROMISE = {
    "move": 0.8,
    "move_order_gain": 0.75,
    "move_misplaced": 0.6,
    "move_broken_join": -0.3,
    "move_by_one": -2.0,
}
STRAY_PROMISE = {"stray": 1.4, "stray_kind": 0.4, "stray_best_join": -0.7, "stray_bridge": 0.65}
JUDGED_MOVES = 3  # in a window, at most
MOVES_WITHIN = 2.0  # a move whose promise trails the best by more is not judged


class _Read(NamedTuple):
    """A window as it was written, with what the models say of it."""

    window: Window
    verdict: Verdict
    scores: OrderScores  # of its own sentences, without their context


class Suspector:
    """It reads the paragraphs of one document."""

    def __init__(self, readings: Readings, paragraphs: Sequence[Paragraph]) -> None:
        self._readings, self._paragraphs = readings, paragraphs
        self._windows: list[Window] = []
        self._windows_of: list[range] = []  # each paragraph
        for index in range(len(paragraphs)):
            first = len(self._windows)
            self._windows += windows_of(paragraphs, index)
            self._windows_of.append(range(first, len(self._windows)))
        self._homes = Homes(readings, paragraphs, self._windows)

    def suspicions(self, paragraph: int) -> list[list[Suspicion]]:
        """Return those of each of the paragraph's windows."""
        return [self._of_window(index) for index in self._windows_of[paragraph]]

    def _of_window(self, index: int) -> list[Suspicion]:
        window = self._windows[index]
        movable = list(filter(self._paragraphs[window.paragraph].can_leave, window.suspects))
        if not movable:
            return []
        [verdict] = self._readings.verdicts([window.text(window.sentences)])
        [scores] = self._readings.order_scores([window.sentences])
        read = _Read(window, verdict, scores)
        moves = _promising(list(self._moves(read, movable)), MOVE_PROMISE, JUDGED_MOVES)
        strays = _promising([self._stray(read, sentence) for sentence in movable], STRAY_PROMISE, 1)
        suspicions = self._judged_moves(read, moves)
        for stray in strays:
            suspicions += self._judged_stray(index, read, stray)
        return suspicions

    def _moves(self, read: _Read, movable: list[int]) -> Iterator[Suspicion]:
        window, verdict, scores = read
        kinds = verdict.kinds[[window.place(sentence) for sentence in movable]]
        misplaced = dict(
            zip(movable, kinds[:, Kind.MISPLACED] - kinds[:, Kind.IN_PLACE], strict=True)
        )
        # Swapping two neighbours is one move, of the one that looks more misplaced.
        moves = {
            tuple(window.order_after(sentence, gap)): (sentence, gap)
            for sentence in sorted(movable, key=misplaced.__getitem__)
            for gap in window.gaps
            if gap not in (sentence, sentence + 1)
        }
        written, *mended = scores.of([list(range(len(window.sentences))), *map(list, moves)])
        for (sentence, gap), score in zip(moves.values(), mended, strict=True):
            features = self._common(window, sentence, gap) | {
                "move": 1.0,
                "move_order_gain": capped(score - written),
                "move_misplaced": capped(misplaced[sentence]),
                "move_broken_join": capped(verdict.joins[window.place(gap)]),
                "move_by_one": float(gap in (sentence - 1, sentence + 2)),
            }
            yield Suspicion(sentence, Spot(window.paragraph, gap), features)

    def _judged_moves(self, read: _Read, moves: list[Suspicion]) -> list[Suspicion]:
        window = read.window
        orders = [window.order_after(move.sentence, move.spot.gap) for move in moves if move.spot]
        texts = [window.text([window.sentences[index] for index in order]) for order in orders]
        judged = []
        for move, order, mended in zip(moves, orders, self._readings.verdicts(texts), strict=True):
            new_place = window.lead + order.index(move.sentence - window.start)
            features = {
                "move_judge_gain": capped(mended.score - read.verdict.score),
                "move_worst_join": capped(mended.joins[new_place : new_place + 2].min()),
                "move_in_place": in_place_logit(mended, new_place),
            }
            judged.append(move._replace(features=move.features | features))
        return judged

    def _stray(self, read: _Read, sentence: int) -> Suspicion:
        window, verdict, scores = read
        place, index = window.place(sentence), sentence - window.start
        kinds, links = verdict.kinds[place], scores.adjacency
        strayed = np.logaddexp(kinds[Kind.STRAY], kinds[Kind.FOREIGN]) - kinds[Kind.IN_PLACE]
        bridge = 0.0  # how much better its neighbours suit each other than they suit it
        if 0 < index < len(window.sentences) - 1:
            before, after = index - 1, index + 1
            bridge = links[before, after] - (links[before, index] + links[index, after]) / 2
        count = len(self._paragraphs[window.paragraph].sentences)
        features = self._common(window, sentence) | {
            "stray": 1.0,
            "stray_kind": capped(strayed),
            "stray_foreign": capped(kinds[Kind.FOREIGN] - kinds[Kind.STRAY]),
            "stray_best_join": capped(verdict.joins[place : place + 2].max()),
            "stray_bridge": capped(bridge),
            "stray_at_an_end": float(sentence in (0, count - 1)),
            "stray_alone": float(count == 1),
        }
        return Suspicion(sentence, None, features)

    def _judged_stray(self, index: int, read: _Read, stray: Suspicion) -> list[Suspicion]:
        """Return the suspicion that it belongs nowhere, and one for each home that it may have."""
        window, place = read.window, read.window.place(stray.sentence)
        others = list(window.sentences)
        stems = stems_of(others.pop(stray.sentence - window.start))
        shared = stems & stems_of(" ".join(" ".join(part) for part in window.text(others)))
        [without] = self._readings.verdicts([window.text(others)])
        features = stray.features | {
            "stray_healed_join": capped(without.joins[place]),
            "stray_shared_words": (len(shared) + 0.5) / (len(stems) + 1),
        }
        homes = self._homes.find(index, stray.sentence)
        return [
            stray._replace(features=features),
            *(home._replace(features=features | home.features) for home in homes),
        ]

    def _common(self, window: Window, sentence: int, gap: int | None = None) -> Features:
        """Return the reasons why a sound sentence may look odd to the models."""
        paragraph = self._paragraphs[window.paragraph]
        return {
            "log_sentences": log(len(window.suspects)),
            "opening_after_unread": float(paragraph.follows_unread and 0 in (sentence, gap)),
            "with_code": float(sentence in paragraph.with_code),
        }


def _promising(suspicions: list[Suspicion], weights: Features, most: int) -> list[Suspicion]:
    promises = [weighed(suspicion.features, weights) for suspicion in suspicions]
    least = max([0, *(promise - MOVES_WITHIN for promise in promises)])
    ranked = sorted(zip(promises, suspicions, strict=True), key=lambda pair: -pair[0])
    return [suspicion for promise, suspicion in ranked[:most] if promise > least]
