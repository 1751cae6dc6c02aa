"""Judging many of a document's leading orders from a few readings.

The judge's score of an order is a sum over its joins, and leading orders share most of theirs. So
a few readings tell the score of many orders, and the next reading goes where it may matter most.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

import numpy as np

from seamline.inference.judge import JOIN_WEIGHT, Judge

# The logit that a join is given until it is read: at best, and as it usually turns out.
HOPED_JOIN, USUAL_JOIN = 2.0, -1.0
PRIOR_WEIGHT = 0.5  # of the orderer against the judge, in choosing what to read
EDGE = -1  # stands before the first sentence of an order, and after its last

Join = tuple[int, int]


class RivalOrders:
    """A document's leading orders, and what the judge has said of their joins so far."""

    def __init__(self, sentences: Sequence[str], orders: list[list[int]], priors: np.ndarray):
        """`priors` are the orderer's log-probabilities of the orders."""
        self.sentences = sentences
        self.orders = orders
        self.priors = priors
        self.scores: dict[int, float] = {}  # of the orders that were read, by their index
        self._logits: dict[Join, list[float]] = defaultdict(list)

    def most_promising(self) -> int | None:
        """Return the index of the order to read next, or None if no unread one can come first."""
        best = int(np.argmax(PRIOR_WEIGHT * self.priors + self.estimates(HOPED_JOIN)))
        return None if best in self.scores else best

    def record(self, index: int, logits: np.ndarray) -> None:
        """Keep the logits that the judge gave to the joins of the order with this index."""
        self.scores[index] = JOIN_WEIGHT * float(logits.sum())
        for join, logit in zip(_joins(self.orders[index]), logits, strict=True):
            self._logits[join].append(float(logit))

    def estimates(self, unread_join: float) -> np.ndarray:
        """Return each order's score: the judge's own if it was read, else the sum of its joins'.

        A join counts with its mean logit so far, or with `unread_join` if no reading had it.
        """
        means = {join: fmean(logits) for join, logits in self._logits.items()}
        estimates = []
        for index, order in enumerate(self.orders):
            total = sum(means.get(join, unread_join) for join in _joins(order))
            estimates.append(self.scores.get(index, JOIN_WEIGHT * total))
        return np.array(estimates)


def judged(judge: Judge, documents: Sequence[RivalOrders], readings: int) -> list[np.ndarray]:
    """Return the judge's score, read or estimated, of every order of each document.

    The judge reads at most `readings` orders of a document, the most promising first.
    """
    for _ in range(readings):
        choices = [(document, document.most_promising()) for document in documents]
        asked = [(document, index) for document, index in choices if index is not None]
        texts = [
            [document.sentences[sentence] for sentence in document.orders[index]]
            for document, index in asked
        ]
        for (document, index), logits in zip(asked, judge.joins(texts), strict=True):
            document.record(index, logits)
    return [document.estimates(USUAL_JOIN) for document in documents]


def _joins(order: list[int]) -> list[Join]:
    """Return an order's pairs of neighbours, with its opening and its ending."""
    return list(pairwise([EDGE, *order, EDGE]))
