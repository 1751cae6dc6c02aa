"""Search and probabilities over orders that are scored by precedence, adjacency and position."""

from functools import cache
from typing import NamedTuple

import numpy as np

from seamline.decoding.pairwise import best_order

EXACT_UP_TO = 12  # sentences; the table has 2^n rows
STRETCH = 8  # sentences of a longer order that are searched together
NEVER = -1e9  # finite, so that differences and gradients are too


class OrderScores(NamedTuple):
    """Three [sentences, sentences] tables. An order scores the sum of its terms in them."""

    precedence: np.ndarray  # [i, j]: i is anywhere before j
    adjacency: np.ndarray  # [i, j]: i is directly before j
    position: np.ndarray  # [i, k]: i comes k-th

    def of(self, orders: list[list[int]]) -> np.ndarray:
        """Return the score of each order."""
        return np.array([self._score(np.array(order)) for order in orders])

    def of_insertions(self) -> np.ndarray:
        """Return the score of moving the last sentence to each gap of the others, kept in order."""
        precedence, adjacency, position = self
        others = np.arange(len(position) - 1)
        links = adjacency[others[:-1], others[1:]]
        in_place = position[others, others]
        pushed_back = position[others, others + 1]

        # First the total with the sentence in the first gap, apart from its own place and links.
        pairs = np.triu(precedence[:-1, :-1], 1).sum() + precedence[-1, :-1].sum()
        in_first_gap = pairs + links.sum() + pushed_back.sum()
        # Moving the sentence one gap on changes one pair, and one other sentence's place.
        changes = precedence[:-1, -1] - precedence[-1, :-1] + in_place - pushed_back
        totals = np.cumsum([in_first_gap, *changes]) + position[-1]
        totals[1:] += adjacency[:-1, -1]
        totals[:-1] += adjacency[-1, :-1]
        totals[1:-1] -= links  # the link that the sentence breaks
        return totals

    def pinned(self, sentence: int, place: int) -> "OrderScores":
        """Return these scores with every order barred that does not have the sentence there."""
        position = self.position.copy()
        position[sentence] = position[:, place] = NEVER
        position[sentence, place] = 0
        return self._replace(position=position)

    def _score(self, order: np.ndarray) -> float:
        pairs = np.triu(self.precedence[np.ix_(order, order)], 1).sum()
        links = self.adjacency[order[:-1], order[1:]].sum()
        return pairs + links + self.position[order, np.arange(len(order))].sum()


class Decoded(NamedTuple):
    """The best order under some scores, and how sure it is."""

    order: list[int]
    log_probability: float
    precedence: np.ndarray  # [i, j]: the probability that i comes before j


def decode(scores: OrderScores) -> Decoded:
    """Return the best order, its log-probability, and the probability of each pair's order.

    It is exact up to EXACT_UP_TO sentences. Ties go by index, so number the sentences by content.
    """
    return (
        _decode_exactly(scores)
        if len(scores.position) <= EXACT_UP_TO
        else _decode_by_stretches(scores)
    )


def log_softmax(scores: np.ndarray) -> np.ndarray:
    """Return the log-softmax along the last axis."""
    shifted = scores - scores.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))


def softmax(scores: np.ndarray) -> np.ndarray:
    return np.exp(log_softmax(scores))


def sigmoid(scores: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -scores))


@cache
def subsets(size: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Return two [sets, size] tables for the subsets with 1 member, then for those with 2, ...

    The first says which items are members. The second gives, for each member, the row that the set
    without it has in the previous tables.
    """
    masks = np.arange(1 << size)
    bits = 1 << np.arange(size)
    members = (masks[:, None] & bits) > 0
    row_of = np.zeros_like(masks)
    layers = []
    for count in range(1, size + 1):
        layer = masks[members.sum(1) == count]
        row_of[layer] = np.arange(len(layer))
        row_without = np.where(members[layer], row_of[layer[:, None] ^ bits], 0)
        layers.append((members[layer], row_without))
    return layers


def _decode_exactly(scores: OrderScores) -> Decoded:
    """Return what `decode` does, by Held and Karp's recursion over all orders.

    A state is the set of sentences that are placed, and the last of them.
    """
    size = len(scores.position)
    off_diagonal = 1 - np.eye(size)
    layers = subsets(size)

    # Forward: for each [set, last sentence], the best score, and the log-sum-exp of all scores.
    single_members, _ = layers[0]
    best = total = np.where(single_members, scores.position[:, 0], NEVER)
    steps = []
    for place, (members, row_without) in enumerate(layers[1:], 1):
        gains = members @ (scores.precedence * off_diagonal) + scores.position[:, place]
        # These three are [set, last sentence, the sentence before it].
        best_via = best[row_without] + scores.adjacency.T
        total_via = total[row_without] + scores.adjacency.T
        log_shares = log_softmax(total_via)
        steps.append((members, row_without, best_via.argmax(-1), np.exp(log_shares)))
        best = np.where(members, gains + best_via.max(-1), NEVER)
        # The difference of the two maxima is the log-sum-exp of `total_via`.
        total = np.where(members, gains + total_via.max(-1) - log_shares.max(-1), NEVER)

    # Backward: trace the best order, and pass each state's probability to those that led to it.
    backwards = [int(best.argmax())]
    row = 0
    probabilities = softmax(total)
    precedence = np.zeros((size, size))
    for members, row_without, best_previous, shares in reversed(steps):
        precedence += members.T @ probabilities
        earlier = np.zeros((row_without.max() + 1, size))
        np.add.at(earlier, row_without, probabilities[..., None] * shares)
        probabilities = earlier
        last = backwards[-1]
        backwards.append(int(best_previous[row, last]))
        row = row_without[row, last]
    log_probability = min(0.0, float(best.max() - np.logaddexp.reduce(total[0])))
    return Decoded(backwards[::-1], log_probability, (precedence * off_diagonal).clip(0, 1))


def _decode_by_stretches(scores: OrderScores) -> Decoded:
    """Return what `decode` does, but approximately, for a document too long to search whole.

    It starts from the pairs' best order, and searches overlapping stretches of it while that gains.
    The probability is the product of the stretches' own, each given the rest.
    """
    size = len(scores.position)
    order = best_order(scores.precedence)
    # A sentence that is pinned to one end is barred from the other; this sort takes it to its end.
    is_barred = scores.position[:, [0, -1]] <= NEVER
    order.sort(key=lambda sentence: int(is_barred[sentence, 0]) - int(is_barred[sentence, 1]))

    overlapping_starts = [*range(0, size - STRETCH, STRETCH // 2), size - STRETCH]
    previous_total = -np.inf
    total = scores.of([order])[0]
    while total > previous_total + 1e-9:
        for start in overlapping_starts:
            decoded = _decode_exactly(_stretch_scores(scores, order, start))
            order[start : start + STRETCH] = [order[start + index] for index in decoded.order]
        previous_total = total
        total = scores.of([order])[0]

    log_probability = 0.0
    for start in range(0, size - 1, STRETCH - 1):
        log_probability += _decode_exactly(_stretch_scores(scores, order, start)).log_probability
    margins = scores.precedence - scores.precedence.T
    precedence = sigmoid(margins * size / 2) * (1 - np.eye(size))
    return Decoded(order, log_probability, precedence)


def _stretch_scores(scores: OrderScores, order: list[int], start: int) -> OrderScores:
    """Return the scores of STRETCH places of `order`, with the rest held still."""
    inside = order[start : start + STRETCH]
    end = start + len(inside)
    among = np.ix_(inside, inside)
    position = scores.position[inside, start:end]
    if start:
        position[:, 0] += scores.adjacency[order[start - 1], inside]
    if end < len(order):
        position[:, -1] += scores.adjacency[inside, order[end]]
    return OrderScores(scores.precedence[among], scores.adjacency[among], position)
