"""A document's leading orders, and their probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from math import exp, factorial, log

import numpy as np

from seamline.decoding.leading import leading_orders
from seamline.decoding.structured import (
    EXACT_UP_TO,
    OrderScores,
    decode,
    log_softmax,
    sigmoid,
    softmax,
)
from seamline.inference.answers import Shuffled


@dataclass(frozen=True)
class Shortlist:
    """A document's likeliest orders, with the judge's scores of any that it was asked about."""

    orders: list[list[int]]  # best first
    log_probabilities: np.ndarray  # theirs, among the orders that are allowed
    precedence: np.ndarray  # [i, j]: the probability that i comes before j
    allowed: int  # how many orders the constraints allow
    # The judge's scores of the first few orders.
    judged: np.ndarray = field(default_factory=lambda: np.zeros(0))

    @property
    def judged_scores(self) -> np.ndarray:
        """Return the orderer's log-probability and the judge's score of each judged order."""
        return np.column_stack([self.log_probabilities[: len(self.judged)], self.judged])

    @property
    def evidence(self) -> np.ndarray:
        """Return the features from which the first order's confidence is computed.

        They are logit p, log n and 1, where p is its probability, and n is the fewest sentences
        that have as many orders as are allowed.
        """
        chance = min(max(exp(self.log_probabilities[0]), 1e-12), 1 - 1e-12)
        free_sentences = next(n for n in count(1) if factorial(n) >= self.allowed)
        return np.array([log(chance / (1 - chance)), log(free_sentences), 1.0])

    def reranked(self, weights: np.ndarray) -> "Shortlist":
        """Return the shortlist sorted again, by the orderer's and the judge's weighted scores.

        The judged orders share anew the probability that they had together.
        """
        judged_count = len(self.judged)
        if not judged_count:
            return self
        before = self.log_probabilities
        together = np.logaddexp.reduce(before[:judged_count])
        after = before.copy()
        after[:judged_count] = together + log_softmax(self.judged_scores @ weights)
        changes = np.exp(after[:judged_count]) - np.exp(before[:judged_count])
        shift = _precedence(self.orders[:judged_count], changes)
        ranks = np.argsort(-after, kind="stable")
        return replace(
            self,
            orders=[self.orders[rank] for rank in ranks],
            log_probabilities=after[ranks].clip(max=0),
            precedence=(self.precedence + shift).clip(0, 1),
            judged=np.zeros(0),
        )

    def chances(self, calibration: np.ndarray) -> list[float]:
        """Return the first order's calibrated probability, and the others' shares of the rest."""
        chances = [max(float(sigmoid(self.evidence @ calibration)), 1 / self.allowed)]
        uncalibrated = np.exp(self.log_probabilities).clip(min=1e-300)
        unlisted = max(0.0, 1 - uncalibrated.sum()) if len(uncalibrated) < self.allowed else 0.0
        for rank in range(1, len(uncalibrated)):
            share = uncalibrated[rank] / (uncalibrated[rank:].sum() + unlisted)
            remaining = max(0.0, 1 - sum(chances))
            chances.append(min(chances[-1], remaining * float(share)))
        return chances


def shortlist(
    scores: OrderScores,
    asked: Shuffled,
    top: int,
    consensus: float = 0,
    sure_above: float = 0,
    top_if_unsure: int = 1,
) -> Shortlist:
    """Return the `top` likeliest orders that the constraints allow, or all of `asked.options`.

    If the first's probability is at most `sure_above`, return at least `top_if_unsure`. With
    `consensus`, an unsure first order is searched for again, with that weight on each pair's
    probability.
    """
    if asked.options is not None:
        return _ranked_options(scores, asked.options)
    pins = {}  # a sentence, and the place that it must have
    if asked.first is not None:
        pins[asked.first] = 0
    if asked.last is not None:
        pins[asked.last] = -1
    for sentence, place in pins.items():
        scores = scores.pinned(sentence, place)
    best = decode(scores)
    # An order with over half of the probability is on the likelier side of every pair already.
    if consensus and exp(best.log_probability) <= 0.5 and len(best.order) <= EXACT_UP_TO:
        leaning = scores._replace(precedence=scores.precedence + consensus * best.precedence)
        order = decode(leaning).order
        best_score, new_score = scores.of([best.order, order])
        change = float(new_score - best_score)
        best = best._replace(order=order, log_probability=best.log_probability + change)

    wanted = top
    if exp(best.log_probability) <= sure_above:
        wanted = max(top, top_if_unsure)
    orders = [best.order]
    if wanted > 1:
        others = [order for order in leading_orders(scores, wanted) if order != best.order]
        orders += others[: wanted - 1]
    totals = scores.of(orders)
    log_probabilities = best.log_probability + (totals - totals[0]).clip(max=0)
    allowed = factorial(len(best.order) - len(pins))
    return Shortlist(orders, log_probabilities, best.precedence, allowed)


def _ranked_options(scores: OrderScores, options: Sequence[Sequence[int]]) -> Shortlist:
    """Return a shortlist of just these orders, which share all the probability."""
    orders = [list(order) for order in sorted(set(map(tuple, options)))]
    totals = scores.of(orders)
    ranks = np.argsort(-totals, kind="stable")
    ranked = [orders[rank] for rank in ranks]
    precedence = _precedence(orders, softmax(totals))
    return Shortlist(ranked, log_softmax(totals)[ranks], precedence, len(orders))


def _precedence(orders: list[list[int]], chances: np.ndarray) -> np.ndarray:
    """Return, at [i, j], the sum of the chances of the orders that have i before j."""
    places = np.argsort(orders, axis=1)
    return np.einsum("o,oij->ij", chances, places[:, :, None] < places[:, None, :])
