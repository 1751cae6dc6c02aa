"""From a window to the accounts of what may be wrong with it, each with its evidence.

Most windows are read once, since the judge doubts none of their sentences. No fitted weight decides
what is read, so weights can be fitted again without a second reading.
"""

from collections.abc import Sequence
from math import log

import numpy as np

from seamline.decoding.structured import softmax
from seamline.inference.belonging import stems_of
from seamline.inference.checking.evidence import Features, Suspicion, capped, in_place_logit
from seamline.inference.checking.homes import Homes
from seamline.inference.checking.readings import Readings
from seamline.inference.checking.windows import Paragraph, Spot, Window, windows_of
from seamline.inference.judge import Kind, Verdict

# These are the judge's own probabilities. It learnt from texts of which most have a fault.
LEAST_DOUBT = 0.3  # that a sentence is not in place, for it to be a suspect
LEAST_MISPLACED, LEAST_STRAYED = 0.1, 0.15  # for each account of it to be followed up
SUSPECTS, JUDGED_MOVES = 2, 3  # in a window, at most
MOVES_WITHIN = 3.0  # a move whose promise trails the best by more is not judged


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
        kinds = {sentence: softmax(verdict.kinds[_place(window, sentence)]) for sentence in movable}
        doubts = {sentence: 1 - kinds[sentence][Kind.IN_PLACE] for sentence in movable}
        ranked = sorted(movable, key=lambda sentence: -doubts[sentence])[:SUSPECTS]
        suspects = [sentence for sentence in ranked if doubts[sentence] >= LEAST_DOUBT]
        if not suspects:
            return []

        misplaced = [s for s in suspects if kinds[s][Kind.MISPLACED] >= LEAST_MISPLACED]
        suspicions = self._moves(window, verdict, misplaced)
        strayed = {s: kinds[s][Kind.STRAY] + kinds[s][Kind.FOREIGN] for s in suspects}
        stray = max(suspects, key=strayed.__getitem__)
        if strayed[stray] >= LEAST_STRAYED:
            suspicions += self._strays(index, verdict, stray)
        return suspicions

    def _moves(self, window: Window, verdict: Verdict, suspects: list[int]) -> list[Suspicion]:
        # Swapping two neighbours is one move, which goes to the one that is doubted more.
        moves = {
            tuple(_order_after(window, sentence, gap)): (sentence, gap)
            for sentence in reversed(suspects)
            for gap in window.gaps
            if gap not in (sentence, sentence + 1)
        }
        if not moves:
            return []
        orders = [list(order) for order in moves]
        sentences, gaps = zip(*moves.values(), strict=True)
        [scores] = self._readings.order_scores([window.sentences])
        gains = scores.of(orders) - scores.of([sorted(orders[0])])
        doubts = -np.array([in_place_logit(verdict, _place(window, s)) for s in sentences])
        broken_joins = verdict.joins[[_place(window, gap) for gap in gaps]]
        promises = gains + doubts - broken_joins / 2
        leading = np.argsort(-promises, kind="stable")[:JUDGED_MOVES]
        leading = leading[promises[leading] >= promises.max() - MOVES_WITHIN]

        texts = [window.text([window.sentences[i] for i in orders[move]]) for move in leading]
        suspicions = []
        for move, mended in zip(leading, self._readings.verdicts(texts), strict=True):
            sentence, gap = sentences[move], gaps[move]
            new_place = window.lead + orders[move].index(sentence - window.start)
            features = self._common(window, verdict, sentence, gap) | {
                "move": 1.0,
                "move_judge_gain": capped(mended.score - verdict.score),
                "move_order_gain": capped(gains[move]),
                "move_in_place": in_place_logit(mended, new_place),
                "move_by_one": float(gap in (sentence - 1, sentence + 2)),
            }
            suspicions.append(Suspicion(sentence, Spot(window.paragraph, gap), features))
        return suspicions

    def _strays(self, index: int, verdict: Verdict, sentence: int) -> list[Suspicion]:
        window = self._windows[index]
        others = list(window.sentences)
        stems = stems_of(others.pop(sentence - window.start))
        shared = stems & stems_of(" ".join(s for part in window.text(others) for s in part))
        place = _place(window, sentence)
        kinds = verdict.kinds[place]
        [without] = self._readings.verdicts([window.text(others)])
        count = len(self._paragraphs[window.paragraph].sentences)
        features = self._common(window, verdict, sentence, None) | {
            "stray": 1.0,
            "stray_kind": capped(np.logaddexp(*kinds[Kind.STRAY :]) - kinds[Kind.MISPLACED]),
            "stray_best_join": capped(verdict.joins[place : place + 2].max()),
            "stray_healed_join": capped(without.joins[place]),
            "stray_shared_words": (len(shared) + 0.5) / (len(stems) + 1),
            "stray_at_an_end": float(sentence in (0, count - 1)),
            "stray_alone": float(count == 1),
        }
        foreign = {"stray_foreign": capped(kinds[Kind.FOREIGN] - kinds[Kind.STRAY])}
        homes = self._homes.find(index, sentence)
        return [
            Suspicion(sentence, None, features | foreign),
            *(Suspicion(sentence, home.spot, features | home.features) for home in homes),
        ]

    def _common(self, window: Window, verdict: Verdict, sentence: int, gap: int | None) -> Features:
        changes_the_opening = 0 in (sentence, gap)
        follows_unread = self._paragraphs[window.paragraph].follows_unread
        return {
            "doubt": -in_place_logit(verdict, _place(window, sentence)),
            "log_sentences": log(len(window.suspects)),
            "opening_after_unread": float(changes_the_opening and follows_unread),
        }


def _place(window: Window, index: int) -> int:
    """Return where a sentence or a gap of the paragraph is in the window's whole text."""
    return window.lead + index - window.start


def _order_after(window: Window, sentence: int, gap: int) -> list[int]:
    """Return the order of the window's sentences once one has moved to a gap."""
    order = list(range(len(window.sentences)))
    to = gap - 1 if gap > sentence else gap
    order.insert(to - window.start, order.pop(sentence - window.start))
    return order
