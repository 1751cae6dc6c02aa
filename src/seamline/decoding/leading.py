"""The few orders that score highest."""

import numpy as np

from seamline.decoding.structured import NEVER, OrderScores

WIDTH = 512  # beginnings kept at each place, which makes the search exact up to five sentences


def leading_orders(scores: OrderScores, count: int) -> list[list[int]]:
    """By beam search, best first. A sentence earns its precedence over the rest as it is placed."""
    size = len(scores.position)
    # Relative to the mean of a pair's two directions, so that beginnings of any sentences compare.
    precedence = (scores.precedence - scores.precedence.T) / 2
    orders, totals = np.zeros((1, 0), int), np.zeros(1)
    for place in range(size):
        waiting = np.ones((len(orders), size))
        np.put_along_axis(waiting, orders, 0, axis=1)
        gains = waiting @ precedence.T + scores.position[:, place]
        if place:
            gains += scores.adjacency[orders[:, -1]]
        options = np.where(waiting, totals[:, None] + gains, NEVER).flatten()
        kept = np.argsort(-options, kind="stable")[: max(WIDTH, count)]
        kept = kept[options[kept] > NEVER / 2]
        orders, totals = np.column_stack([orders[kept // size], kept % size]), options[kept]
    return orders[:count].tolist()
