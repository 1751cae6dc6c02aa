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
    orders: list[list[int]]  # best first
    log_probabilities: np.ndarray  # theirs, among the orders that are allowed
    precedence: np.ndarray
    allowed: int  # how many orders that is
    judged: np.ndarray = field(default_factory=lambda: np.zeros(0))  # of the first few

    @property
    def judged_scores(self) -> np.ndarray:
        """Return the orderer's log-probability and the judge's score of each judged order."""
        return np.column_stack([self.log_probabilities[: len(self.judged)], self.judged])

    @property
    def evidence(self) -> np.ndarray:
        """Return the confidence's features: logit p, log n and 1, for n free sentences."""
        chance = min(max(exp(self.log_probabilities[0]), 1e-12), 1 - 1e-12)
        free = next(n for n in count(1) if factorial(n) >= self.allowed)
        return np.array([log(chance / (1 - chance)), log(free), 1.0])

    def reranked(self, weights: np.ndarray) -> "Shortlist":
        """Return it with the judged orders sharing anew the probability that they had together."""
        judged = len(self.judged)
        if not judged:
            return self
        before = self.log_probabilities
        together = np.logaddexp.reduce(before[:judged])
        after = before.copy()
        after[:judged] = together + log_softmax(self.judged_scores @ weights)
        shift = _precedence(self.orders[:judged], np.exp(after[:judged]) - np.exp(before[:judged]))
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
        raw = np.exp(self.log_probabilities).clip(min=1e-300)
        unlisted = max(0.0, 1 - raw.sum()) if len(raw) < self.allowed else 0.0
        for rank in range(1, len(raw)):
            share = raw[rank] / (raw[rank:].sum() + unlisted)
            chances.append(min(chances[-1], max(0.0, 1 - sum(chances)) * float(share)))
        return chances


def shortlist(
    scores: OrderScores,
    asked: Shuffled,
    top: int,
    consensus: float = 0,
    sure_above: float = 0,
    top_if_unsure: int = 1,
) -> Shortlist:
    """Return the `top` orders that the constraints allow.

    If the first's probability is at most `sure_above`, return at least `top_if_unsure`.
    """
    if asked.options is not None:
        return _ranked_options(scores, asked.options)
    pins = {pin: place for pin, place in ((asked.first, 0), (asked.last, -1)) if pin is not None}
    for sentence, place in pins.items():
        scores = scores.pinned(sentence, place)
    best = decode(scores)
    # An order with over half of the probability is on the likelier side of every pair already.
    if consensus and exp(best.log_probability) <= 0.5 and len(best.order) <= EXACT_UP_TO:
        leaning = scores._replace(precedence=scores.precedence + consensus * best.precedence)
        order = decode(leaning).order
        behind = float(np.diff(scores.of([best.order, order]))[0])
        best = best._replace(order=order, log_probability=best.log_probability + behind)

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
    orders = [list(order) for order in sorted(set(map(tuple, options)))]
    totals = scores.of(orders)
    ranks = np.argsort(-totals, kind="stable")
    ranked = [orders[rank] for rank in ranks]
    precedence = _precedence(orders, softmax(totals))
    return Shortlist(ranked, log_softmax(totals)[ranks], precedence, len(orders))


def _precedence(orders: list[list[int]], chances: np.ndarray) -> np.ndarray:
    places = np.argsort(orders, axis=1)
    return np.einsum("o,oij->ij", chances, places[:, :, None] < places[:, None, :])
