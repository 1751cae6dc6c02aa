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
    own: np.ndarray  # their log-probabilities, among the orders that are allowed
    precedence: np.ndarray
    allowed: int  # how many orders that is
    judged: np.ndarray = field(default_factory=lambda: np.zeros(0))  # of the first few

    @property
    def contest(self) -> np.ndarray:
        """[judged orders, 2]: the orderer's log-probability, and the judge's score."""
        return np.column_stack([self.own[: len(self.judged)], self.judged])

    @property
    def evidence(self) -> np.ndarray:
        """For the confidence: logit p, log n and 1, where n sentences have that many orders."""
        chance = min(max(exp(self.own[0]), 1e-12), 1 - 1e-12)
        free = next(n for n in count(1) if factorial(n) >= self.allowed)
        return np.array([log(chance / (1 - chance)), log(free), 1.0])

    def reranked(self, weights: np.ndarray) -> "Shortlist":
        """The judged orders share out anew the probability that the orderer gave them together."""
        if not (judged := len(self.judged)):
            return self
        before, own = np.exp(self.own[:judged]), self.own.copy()
        own[:judged] = np.logaddexp.reduce(own[:judged]) + log_softmax(self.contest @ weights)
        shift = _precedence(self.orders[:judged], np.exp(own[:judged]) - before)
        ranks = np.argsort(-own, kind="stable")
        return replace(
            self,
            orders=[self.orders[rank] for rank in ranks],
            own=own[ranks].clip(max=0),
            precedence=(self.precedence + shift).clip(0, 1),
            judged=np.zeros(0),
        )

    def chances(self, calibration: np.ndarray) -> list[float]:
        """The first is calibrated. The others share what it leaves, and none passes it."""
        found = [max(float(sigmoid(self.evidence @ calibration)), 1 / self.allowed)]
        raw = np.exp(self.own).clip(min=1e-300)
        unlisted = max(0.0, 1 - raw.sum()) * (len(raw) < self.allowed)
        for rank in range(1, len(raw)):
            share = raw[rank] / (raw[rank:].sum() + unlisted)
            found.append(min(found[-1], max(0.0, 1 - sum(found)) * float(share)))
        return found


def shortlist(
    scores: OrderScores, asked: Shuffled, top: int, unsure: tuple[float, int], consensus: float = 0
) -> Shortlist:
    """`top` orders; or `unsure[1]`, if that is more and the first's probability is low."""
    if asked.options is not None:
        orders = sorted(map(list, set(map(tuple, asked.options))))
        totals = scores.of(orders)
        ranks = np.argsort(-totals, kind="stable")
        ranked, before = [orders[rank] for rank in ranks], _precedence(orders, softmax(totals))
        return Shortlist(ranked, log_softmax(totals)[ranks], before, len(orders))
    pins = {pin: place for pin, place in ((asked.first, 0), (asked.last, -1)) if pin is not None}
    for sentence, place in pins.items():
        scores = scores.pinned(sentence, place)
    found = decode(scores)
    # An order with over half of the probability is on the likelier side of every pair already.
    if consensus and exp(found.log_probability) <= 0.5 and len(found.order) <= EXACT_UP_TO:
        leaning = scores._replace(precedence=scores.precedence + consensus * found.precedence)
        order = decode(leaning).order
        behind = float(np.diff(scores.of([found.order, order]))[0])
        found = found._replace(order=order, log_probability=found.log_probability + behind)
    wanted = max(top, unsure[1]) if exp(found.log_probability) <= unsure[0] else top
    rivals = leading_orders(scores, wanted) if wanted > 1 else []
    orders = [found.order, *(order for order in rivals if order != found.order)][:wanted]
    totals = scores.of(orders)
    own = found.log_probability + (totals - totals[0]).clip(max=0)
    return Shortlist(orders, own, found.precedence, factorial(len(found.order) - len(pins)))


def _precedence(orders: list[list[int]], chances: np.ndarray) -> np.ndarray:
    places = np.argsort(orders, axis=1)
    return np.einsum("o,oij->ij", chances, places[:, :, None] < places[:, None, :])
