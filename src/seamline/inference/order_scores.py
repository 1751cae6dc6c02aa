"""From the orderer's outputs for each window to the scores of a whole document."""

from collections.abc import Sequence

import numpy as np

from seamline.decoding.structured import OrderScores

KNOTS = 5  # evenly spaced places, between which a sentence's position score is interpolated


def position_basis(size: int) -> np.ndarray:
    """Return the features of each place in a document, as [KNOTS + 2, places].

    They are its nearness to each knot, whether it is the first, and whether it is the last.
    """
    place = np.arange(size)
    knots = np.arange(KNOTS)[:, None]
    place_in_knots = place * (KNOTS - 1) / max(size - 1, 1)
    nearness = (1 - abs(place_in_knots - knots)).clip(min=0)
    return np.vstack([nearness, place == 0, place == size - 1])


def averaged(
    size: int, windows: Sequence[Sequence[int]], outputs: Sequence[Sequence[np.ndarray]]
) -> OrderScores:
    """Return a document's scores, as means over the windows that hold each pair or sentence.

    The document has `size` sentences, and a window lists some by index. A window's outputs are its
    pair scores, [sentences, sentences, 2], and its place scores, [sentences, KNOTS + 2]. A pair
    that shares no window has no preference.
    """
    pair_sums = np.zeros((size, size, 2))
    place_sums = np.zeros((size, KNOTS + 2))
    shared_windows = np.zeros((size, size))
    for window, (pair_scores, place_scores) in zip(windows, outputs, strict=True):
        pairs = np.ix_(window, window)
        count = len(window)
        pair_sums[pairs] += pair_scores[:count, :count]
        shared_windows[pairs] += 1
        place_sums[list(window)] += place_scores[:count]
    comes_first, adjacency = np.moveaxis(pair_sums, 2, 0) / shared_windows.clip(min=1)
    log_sigmoid = -np.logaddexp(0, comes_first.T - comes_first)
    # Scaled, so that the n(n-1)/2 pairs weigh as much as the n - 1 links at any length.
    precedence = log_sigmoid * 2 / size
    place_means = place_sums / shared_windows.diagonal()[:, None]
    return OrderScores(precedence, adjacency, place_means @ position_basis(size))
