"""The few orders that score highest."""

import numpy as np

from seamline.decoding.structured import NEVER, OrderScores

WIDTH = 512  # beginnings kept at each place, which makes the search exact up to five sentences


def leading_orders(scores: OrderScores, count: int) -> list[list[int]]:
    """Return the `count` orders that score highest in a beam search, best first.

    A sentence earns its precedence over all the unplaced ones when it is placed.
    """
    size = len(scores.position)
    # Relative to the mean of a pair's two directions, so that beginnings of any sentences compare.
    precedence = (scores.precedence - scores.precedence.T) / 2
    orders, totals = np.zeros((1, 0), int), np.zeros(1)
    for place in range(size):
        unplaced = np.ones((len(orders), size))
        np.put_along_axis(unplaced, orders, 0, axis=1)
        gains = unplaced @ precedence.T + scores.position[:, place]
        if place:
            gains += scores.adjacency[orders[:, -1]]
        candidates = np.where(unplaced, totals[:, None] + gains, NEVER).flatten()
        kept = np.argsort(-candidates, kind="stable")[: max(WIDTH, count)]
        kept = kept[candidates[kept] > NEVER / 2]
        parent, pick = np.divmod(kept, size)
        orders = np.column_stack([orders[parent], pick])
        totals = candidates[kept]
    return orders[:count].tolist()
