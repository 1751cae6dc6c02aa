"""A document's leading orders, and their probabilities."""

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
    def contest(self) -> np.ndarray:
        """[judged orders, 2]: the orderer's log-probability, and the judge's score."""
        return np.column_stack([self.log_probabilities[: len(self.judged)], self.judged])

    @property
    def evidence(self) -> np.ndarray:
        """For the confidence: logit p, log n and 1, where n sentences have that many orders."""
        chance = min(max(exp(self.log_probabilities[0]), 1e-12), 1 - 1e-12)
        free = next(n for n in count(1) if factorial(n) >= self.allowed)
        return np.array([log(chance / (1 - chance)), log(free), 1.0])

    def reranked(self, weights: np.ndarray) -> "Shortlist":
        """The judged orders share out anew the probability that the orderer gave them together."""
        judged = len(self.judged)
        if not judged:
            return self
        before, after = self.log_probabilities, self.log_probabilities.copy()
        after[:judged] = np.logaddexp.reduce(before[:judged]) + log_softmax(self.contest @ weights)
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
        """The first is calibrated. The others share what it leaves, and none passes it."""
        chances = [max(float(sigmoid(self.evidence @ calibration)), 1 / self.allowed)]
        raw = np.exp(self.log_probabilities).clip(min=1e-300)
        unlisted = max(0.0, 1 - raw.sum()) if len(raw) < self.allowed else 0.0
        for rank in range(1, len(raw)):
            share = raw[rank] / (raw[rank:].sum() + unlisted)
            chances.append(min(chances[-1], max(0.0, 1 - sum(chances)) * float(share)))
        return chances


def shortlist(
    scores: OrderScores, asked: Shuffled, top: int, unsure: tuple[float, int], consensus: float = 0
) -> Shortlist:
    """Return `top` orders, or `unsure[1]` if the first's probability is at most `unsure[0]`."""
    if asked.options is not None:
        orders = sorted(map(list, set(map(tuple, asked.options))))
        totals = scores.of(orders)
        ranks = np.argsort(-totals, kind="stable")
        ranked, before = [orders[rank] for rank in ranks], _precedence(orders, softmax(totals))
        return Shortlist(ranked, log_softmax(totals)[ranks], before, len(orders))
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
    wanted = max(top, unsure[1]) if exp(best.log_probability) <= unsure[0] else top
    rivals = leading_orders(scores, wanted) if wanted > 1 else []
    orders = [best.order, *(order for order in rivals if order != best.order)][:wanted]
    totals = scores.of(orders)
    log_probabilities = best.log_probability + (totals - totals[0]).clip(max=0)
    allowed = factorial(len(best.order) - len(pins))
    return Shortlist(orders, log_probabilities, best.precedence, allowed)


def _precedence(orders: list[list[int]], chances: np.ndarray) -> np.ndarray:
    places = np.argsort(orders, axis=1)
    return np.einsum("o,oij->ij", chances, places[:, :, None] < places[:, None, :])
