"""Search and probabilities over orders that are scored by precedence, adjacency and position."""

from functools import cache
from typing import NamedTuple

import numpy as np

from seamline.decoding.pairwise import best_order

EXACT_UP_TO = 12  # sentences; the table has 2^n rows
STRETCH = 8  # sentences of a longer order that are searched together
NEVER = -1e9  # finite, so that differences and gradients are too


class OrderScores(NamedTuple):
    """Each is [sentences, sentences]. An order scores the sum of its terms."""

    precedence: np.ndarray  # [i, j]: i is anywhere before j
    adjacency: np.ndarray  # [i, j]: i is directly before j
    position: np.ndarray  # [i, k]: i comes k-th

    def of(self, orders: list[list[int]]) -> np.ndarray:
        return np.array([self._of(np.array(order)) for order in orders])

    def of_insertions(self) -> np.ndarray:
        """Of the order in which they stand, with the last sentence in each gap of the others."""
        rest, (before, follows, position) = np.arange(len(self.position) - 1), self
        links = follows[rest[:-1], rest[1:]]
        # Moving the sentence one gap on changes one pair, and one other sentence's place.
        steps = before[:-1, -1] - before[-1, :-1] + position[rest, rest] - position[rest, rest + 1]
        first = np.triu(before[:-1, :-1], 1).sum() + before[-1, :-1].sum() + links.sum()
        totals = np.cumsum([first + position[rest, rest + 1].sum(), *steps]) + position[-1]
        totals[1:] += follows[:-1, -1]
        totals[:-1] += follows[-1, :-1]
        totals[1:-1] -= links
        return totals

    def pinned(self, sentence: int, place: int) -> "OrderScores":
        position = self.position.copy()
        position[sentence] = position[:, place] = NEVER
        position[sentence, place] = 0
        return self._replace(position=position)

    def _of(self, order: np.ndarray) -> float:
        pairs = np.triu(self.precedence[np.ix_(order, order)], 1).sum()
        links = self.adjacency[order[:-1], order[1:]].sum()
        return pairs + links + self.position[order, np.arange(len(order))].sum()


class Decoded(NamedTuple):
    order: list[int]
    log_probability: float
    precedence: np.ndarray  # [i, j]: the probability that i comes before j


def decode(scores: OrderScores) -> Decoded:
    """Exact up to EXACT_UP_TO sentences. Ties go by index, so number sentences by content."""
    return _exact(scores) if len(scores.position) <= EXACT_UP_TO else _by_stretches(scores)


def log_softmax(scores: np.ndarray) -> np.ndarray:
    """Along the last axis."""
    shifted = scores - scores.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))


def softmax(scores: np.ndarray) -> np.ndarray:
    return np.exp(log_softmax(scores))


def sigmoid(scores: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -scores))


@cache
def subsets(size: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """For 1, 2, ... members: each set's members, and its number without each of them."""
    sets, bits = np.arange(1 << size), 1 << np.arange(size)
    members = (sets[:, None] & bits) > 0
    number, layers = np.zeros_like(sets), []
    for count in range(1, size + 1):
        layer = sets[members.sum(1) == count]
        number[layer] = np.arange(len(layer))
        layers.append((members[layer], number[layer[:, None] ^ bits] * members[layer]))
    return layers


def _exact(scores: OrderScores) -> Decoded:
    """Held and Karp's recursion over (the set of sentences placed, the last of them).

    Going back, each state passes its probability on to the states that led to it.
    """
    size = len(scores.position)
    apart, layers = 1 - np.eye(size), subsets(size)
    best = total = np.where(layers[0][0], scores.position[:, 0], NEVER)
    steps = []
    for place, (members, without) in enumerate(layers[1:], 1):
        gains = members @ (scores.precedence * apart) + scores.position[:, place]
        routes, sums = (each[without] + scores.adjacency.T for each in (best, total))
        shares = log_softmax(sums)
        steps.append((members, without, routes.argmax(-1), np.exp(shares)))
        best = np.where(members, gains + routes.max(-1), NEVER)
        total = np.where(members, gains + sums.max(-1) - shares.max(-1), NEVER)

    order, state = [int(best.argmax())], 0
    chances, before = softmax(total), np.zeros((size, size))
    for members, without, previous, shares in reversed(steps):
        before += members.T @ chances
        earlier = np.zeros((without.max() + 1, size))
        np.add.at(earlier, without, chances[..., None] * shares)
        chances, last = earlier, order[-1]
        order.append(int(previous[state, last]))
        state = without[state, last]
    log_probability = best.max() - np.logaddexp.reduce(total[0])
    return Decoded(order[::-1], min(0.0, float(log_probability)), (before * apart).clip(0, 1))


def _by_stretches(scores: OrderScores) -> Decoded:
    """Start from the pairs' best order, and search overlapping stretches of it while that gains.

    The probability is the product of the stretches' own, each given the rest: an estimate.
    """
    order, size = best_order(scores.precedence), len(scores.position)
    is_barred = scores.position[:, [0, -1]] <= NEVER
    order.sort(key=lambda sentence: int(is_barred[sentence, 0]) - int(is_barred[sentence, 1]))
    total = -np.inf
    while (latest := scores.of([order])[0]) > total + 1e-9:
        total = latest
        for start in [*range(0, size - STRETCH, STRETCH // 2), size - STRETCH]:
            found = _exact(_stretch(scores, order, start))
            order[start : start + STRETCH] = [order[start + index] for index in found.order]
    stretches = (_stretch(scores, order, start) for start in range(0, size - 1, STRETCH - 1))
    chance = sum(_exact(stretch).log_probability for stretch in stretches)
    before = sigmoid((scores.precedence - scores.precedence.T) * size / 2) * (1 - np.eye(size))
    return Decoded(order, chance, before)


def _stretch(scores: OrderScores, order: list[int], start: int) -> OrderScores:
    """The scores of STRETCH places of `order`, with everything around them held still."""
    inside = order[start : start + STRETCH]
    end, among = start + len(inside), np.ix_(inside, inside)
    position = scores.position[inside, start:end]
    if start:
        position[:, 0] += scores.adjacency[order[start - 1], inside]
    if end < len(order):
        position[:, -1] += scores.adjacency[inside, order[end]]
    return OrderScores(scores.precedence[among], scores.adjacency[among], position)
