"""From a window to its candidates: the things that may be wrong with it, each with its features.

The judge and the orderer read each window once. That gives every move and every stray a screening
score, and the judge reads the window again only for the few best, with the fault mended. No fitted
weight decides what is read, so the weights can be fitted again without a second reading.
"""

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from seamline.decoding.structured import OrderScores
from seamline.inference.belonging import stems_of
from seamline.inference.checking.features import (
    Candidate,
    Features,
    capped,
    in_place_logit,
    weighted_sum,
)
from seamline.inference.checking.homes import HomeFinder
from seamline.inference.checking.scorer import CachedScorer
from seamline.inference.checking.windows import Paragraph, Spot, Window, windows_of
from seamline.inference.judge import Kind, Verdict

# The weights of the screening scores. They were chosen on validation prose, so that most sound
# windows have no candidate that scores above 0.
MOVE_SCREENING = {
    "move": 0.8,
    "move_order_gain": 0.75,
    "move_misplaced": 0.6,
    "move_broken_join": -0.3,
    "move_by_one": -2.0,
}
STRAY_SCREENING = {
    "log_sentences": 0.8,
    "opening_after_unread": -0.8,
    "stray": -1.2,
    "stray_kind": 0.42,
    "stray_foreign": 0.18,
    "stray_best_join": -0.3,
    "stray_worst_join": -0.57,
    "stray_bridge": 0.64,
    "stray_at_an_end": 0.4,
    "stray_alone": -1.2,
    "stray_words_elsewhere": 1.1,
}
JUDGED_MOVES = 3  # in a window, at most
SCREENING_MARGIN = 2.0  # a candidate whose screening score trails the best by more is not judged


class _ScoredWindow(NamedTuple):
    """A window as it was written, with what the models say of it."""

    window: Window
    verdict: Verdict
    scores: OrderScores  # of the window's sentences, without their context


class CandidateFinder:
    """Finds the candidates in the paragraphs of one document."""

    def __init__(self, scorer: CachedScorer, paragraphs: Sequence[Paragraph]) -> None:
        self._scorer = scorer
        self._paragraphs = paragraphs
        self._windows: list[Window] = []
        self._window_indices: list[range] = []  # of each paragraph
        for index in range(len(paragraphs)):
            first = len(self._windows)
            self._windows += windows_of(paragraphs, index)
            self._window_indices.append(range(first, len(self._windows)))
        self._homes = HomeFinder(scorer, paragraphs, self._windows)

    def candidates(self, paragraph: int) -> list[list[Candidate]]:
        """Return a list of candidates for each of the paragraph's windows."""
        return [self._candidates_in(index) for index in self._window_indices[paragraph]]

    def _candidates_in(self, window_index: int) -> list[Candidate]:
        """Return the moves and the stray that pass the screening, with all their features."""
        window = self._windows[window_index]
        paragraph = self._paragraphs[window.paragraph]
        movable = [sentence for sentence in window.targets if paragraph.can_leave(sentence)]
        if not movable:
            return []
        [verdict] = self._scorer.verdicts([window.text(window.sentences)])
        [scores] = self._scorer.order_scores([window.sentences])
        scored = _ScoredWindow(window, verdict, scores)

        moves = list(self._moves(scored, movable))
        strays = [self._stray(window_index, scored, sentence) for sentence in movable]
        candidates = self._judged_moves(scored, _screened(moves, MOVE_SCREENING, JUDGED_MOVES))
        for stray in _screened(strays, STRAY_SCREENING, 1):
            candidates += self._judged_stray(window_index, stray)
        return candidates

    def _moves(self, scored: _ScoredWindow, movable: list[int]) -> Iterator[Candidate]:
        """Yield every move of a sentence within the window, with its screening features."""
        window, verdict, scores = scored
        misplaced_logits = {}
        for sentence in movable:
            kinds = verdict.kinds[window.place(sentence)]
            misplaced_logits[sentence] = kinds[Kind.MISPLACED] - kinds[Kind.IN_PLACE]

        # Either of two neighbours can make their swap. The more misplaced comes later, and stays.
        move_by_order = {}
        for sentence in sorted(movable, key=lambda sentence: misplaced_logits[sentence]):
            for gap in window.gaps:
                if gap not in (sentence, sentence + 1):
                    move_by_order[tuple(window.order_after(sentence, gap))] = sentence, gap

        written_order = list(range(len(window.sentences)))
        written_score, *move_scores = scores.of([written_order, *map(list, move_by_order)])
        for (sentence, gap), score in zip(move_by_order.values(), move_scores, strict=True):
            features = self._common_features(window, sentence, gap) | {
                "move": 1.0,
                "move_order_gain": capped(score - written_score),
                "move_misplaced": capped(misplaced_logits[sentence]),
                "move_broken_join": capped(verdict.joins[window.place(gap)]),
                "move_by_one": float(gap in (sentence - 1, sentence + 2)),
            }
            yield Candidate(sentence, Spot(window.paragraph, gap), features)

    def _judged_moves(self, scored: _ScoredWindow, moves: list[Candidate]) -> list[Candidate]:
        """Return the moves, with the features that come from judging the window after each."""
        window = scored.window
        orders = [window.order_after(move.sentence, move.spot.gap) for move in moves if move.spot]
        texts = [window.text([window.sentences[index] for index in order]) for order in orders]
        verdicts = self._scorer.verdicts(texts)
        judged = []
        for move, order, verdict in zip(moves, orders, verdicts, strict=True):
            new_place = window.context_before + order.index(move.sentence - window.start)
            features = move.features | {
                "move_judge_gain": capped(verdict.score - scored.verdict.score),
                "move_worst_join": capped(verdict.joins[new_place : new_place + 2].min()),
                "move_in_place": in_place_logit(verdict, new_place),
            }
            judged.append(move._replace(features=features))
        return judged

    def _stray(self, window_index: int, scored: _ScoredWindow, sentence: int) -> Candidate:
        """Return the candidate that a sentence does not belong here, with screening features."""
        window, verdict, scores = scored
        place = window.place(sentence)
        kinds = verdict.kinds[place]
        stray_logit = np.logaddexp(kinds[Kind.STRAY], kinds[Kind.FOREIGN]) - kinds[Kind.IN_PLACE]
        sentence_count = len(self._paragraphs[window.paragraph].sentences)
        features = self._common_features(window, sentence) | {
            "stray": 1.0,
            "stray_kind": capped(stray_logit),
            "stray_foreign": capped(kinds[Kind.FOREIGN] - kinds[Kind.STRAY]),
            "stray_best_join": capped(verdict.joins[place : place + 2].max()),
            "stray_worst_join": capped(verdict.joins[place : place + 2].min()),
            "stray_bridge": capped(_bridge(scores.adjacency, sentence - window.start)),
            "stray_at_an_end": float(sentence in (0, sentence_count - 1)),
            "stray_alone": float(sentence_count == 1),
            "stray_words_elsewhere": self._homes.best_overlap(window_index, sentence),
        }
        return Candidate(sentence, None, features)

    def _judged_stray(self, window_index: int, stray: Candidate) -> list[Candidate]:
        """Return the candidate that the stray belongs nowhere, and one for each possible home."""
        window = self._windows[window_index]
        other_sentences = list(window.sentences)
        stray_stems = stems_of(other_sentences.pop(stray.sentence - window.start))
        text_without = window.text(other_sentences)
        other_stems = stems_of(" ".join(" ".join(paragraph) for paragraph in text_without))
        [verdict] = self._scorer.verdicts([text_without])
        features = stray.features | {
            "stray_healed_join": capped(verdict.joins[window.place(stray.sentence)]),
            "stray_shared_words": (len(stray_stems & other_stems) + 0.5) / (len(stray_stems) + 1),
        }
        homes = self._homes.find(window_index, stray.sentence, features)
        return [stray._replace(features=features), *homes]

    def _common_features(self, window: Window, sentence: int, gap: int | None = None) -> Features:
        """Return the features that tell why a sound sentence may look odd to the models."""
        paragraph = self._paragraphs[window.paragraph]
        touches_the_opening = sentence == 0 or gap == 0
        return {
            "log_sentences": log(len(window.targets)),
            "opening_after_unread": float(paragraph.follows_unread and touches_the_opening),
            "with_code": float(sentence in paragraph.with_code),
        }


def _bridge(links: np.ndarray, index: int) -> float:
    """Return how much better a sentence's neighbours suit each other than it. An end gives 0.

    `links[i, j]` is the orderer's score for sentence i directly before sentence j.
    """
    if index in (0, len(links) - 1):
        return 0.0
    before, after = index - 1, index + 1
    return links[before, after] - (links[before, index] + links[index, after]) / 2


def _screened(candidates: list[Candidate], weights: Features, most: int) -> list[Candidate]:
    """Return up to `most` of the best candidates. Each scores above 0 and near the very best."""
    scores = [weighted_sum(candidate.features, weights) for candidate in candidates]
    cutoff = max(0, max(scores, default=0) - SCREENING_MARGIN)
    ranked = sorted(zip(scores, candidates, strict=True), key=lambda pair: -pair[0])
    return [candidate for score, candidate in ranked[:most] if score > cutoff]
