"""The few orders that score highest."""

import torch

from seamline.decoding.structured import OrderScores

WIDTH = 512  # beginnings kept at each place, which makes the search exact up to five sentences


def leading_orders(scores: OrderScores, count: int) -> list[list[int]]:
    """By beam search, best first. A sentence earns its precedence over the rest as it is placed."""
    precedence, adjacency, position = (part.double() for part in scores)
    size = len(position)
    precedence = precedence * (1 - torch.eye(size))
    # Relative to the mean of a pair's two directions, so that beginnings of any sentences compare.
    precedence = (precedence - precedence.T) / 2
    orders, totals = torch.zeros(1, 0, dtype=torch.long), precedence.new_zeros(1)
    for place in range(size):
        waiting = precedence.new_ones(len(orders), size).scatter_(1, orders, 0)
        gains = waiting @ precedence.T + position[:, place]
        if place:
            gains += adjacency[orders[:, -1]]
        options = (totals[:, None] + gains).masked_fill(waiting == 0, -torch.inf).flatten()
        kept = options.argsort(descending=True, stable=True)[: min(WIDTH, int(waiting.sum()))]
        orders = torch.cat([orders[kept // size], (kept % size)[:, None]], dim=1)
        totals = options[kept]
    return orders[:count].tolist()
