"""From the orderer's outputs for each window to the scores of a whole document."""

from collections.abc import Sequence

import numpy as np

from seamline.decoding.structured import OrderScores

KNOTS = 5  # evenly spaced places, between which a sentence's position score is interpolated


def position_basis(size: int) -> np.ndarray:
    """[KNOTS + 2, places]: each place's nearness to each knot, and whether it is first or last."""
    place, knots = np.arange(size), np.arange(KNOTS)[:, None]
    nearness = (1 - abs(place * (KNOTS - 1) / max(size - 1, 1) - knots)).clip(min=0)
    return np.vstack([nearness, place == 0, place == size - 1])


def averaged(
    size: int, windows: Sequence[Sequence[int]], outputs: Sequence[Sequence[np.ndarray]]
) -> OrderScores:
    """A pair that never meets has no preference."""
    pairs, met = np.zeros((size, size, 2)), np.zeros((size, size))
    places = np.zeros((size, KNOTS + 2))
    for window, (of_pairs, of_places) in zip(windows, outputs, strict=True):
        among, count = np.ix_(window, window), len(window)
        pairs[among] += of_pairs[:count, :count]
        met[among] += 1
        places[list(window)] += of_places[:count]
    first, adjacency = np.moveaxis(pairs, 2, 0) / met.clip(min=1)
    # Scaled, so that the n(n-1)/2 pairs weigh as much as the n - 1 links at any length.
    precedence = -np.logaddexp(0, first.T - first) * 2 / size
    position = places / met.diagonal()[:, None] @ position_basis(size)
    return OrderScores(precedence, adjacency, position)
