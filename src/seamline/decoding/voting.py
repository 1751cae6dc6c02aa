"""Pairwise majority voting over orders (Golestani et al., section 4.4), and other ways to combine.

The paper claims that the majorities always form one order. They can form a cycle, so we take the
order that agrees with most votes (Kemeny's rule), which is the majorities' order when there is one.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from seamline.decoding.pairwise import best_order
from seamline.decoding.slots import best_slot
from seamline.runtime.hashing import content_order


class Outcome(NamedTuple):
    order: list[int]
    has_cycle: bool


def vote(
    sentences: Sequence[str],
    orders: Sequence[Sequence[int]],
    confidences: Sequence[float],
    weights: Sequence[float] | None = None,
) -> Outcome:
    """Return the order with most pairwise votes, and whether the majorities form a cycle.

    Each voter has an order, a confidence and a weight. Among orders with equally many votes the
    surer voters decide, and then the content.
    """
    given_index = content_order(sentences)
    positions = np.argsort(np.asarray(orders), axis=1)[:, given_index]
    # [voters, i, j]: whether the voter has i before j, with the sentences in content order.
    before = (positions[:, :, None] < positions[:, None, :]).astype(float)
    shares = np.asarray(weights or [1.0] * len(orders))
    votes = np.tensordot(shares / shares.min(), before, 1)
    # Far too small to outweigh a difference in votes.
    tie_break = np.tensordot(np.asarray(confidences), before, 1) * 1e-6 / before.size
    order = [given_index[index] for index in best_order(votes + tie_break)]
    return Outcome(order, _has_cycle(votes > votes.T + 1e-9))


def vote_on_slots(
    segments: Sequence[str],
    slots: Sequence[int | None],
    confidences: Sequence[float],
    weights: Sequence[float],
) -> int:
    """Return the slot with most votes. Ties go as in `vote`, and None abstains."""
    votes = np.zeros(len(segments) - 1)
    for slot, confidence, weight in zip(slots, confidences, weights, strict=True):
        if slot is not None:
            votes[slot] += weight / min(weights) + 1e-4 * confidence / len(slots)
    return best_slot(votes.tolist(), segments)


def pooled_slot(segments: Sequence[str], chances: ArrayLike, weights: Sequence[float]) -> int:
    """Return the slot with the highest weighted mean of `chances`, which is [voters, slots]."""
    return best_slot(np.average(np.asarray(chances), 0, weights).tolist(), segments)


def pooled_order(
    sentences: Sequence[str], chances: ArrayLike, weights: Sequence[float]
) -> list[int]:
    """Return the order with the highest expected tau under the mean pair probabilities.

    `chances[voter][i][j]` is that voter's probability that i comes before j.
    """
    given_index = content_order(sentences)
    mean = np.average(np.asarray(chances), 0, weights)[np.ix_(given_index, given_index)]
    return [given_index[index] for index in best_order(mean)]


def _has_cycle(beats: np.ndarray) -> bool:
    """Say whether a graph has a cycle, by removing unbeaten nodes until none or a cycle is left."""
    remaining = np.ones(len(beats), dtype=bool)
    while remaining.any():
        unbeaten = remaining & ~beats[remaining].any(0)
        if not unbeaten.any():
            return True
        remaining &= ~unbeaten
    return False
