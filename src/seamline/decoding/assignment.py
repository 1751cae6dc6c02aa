"""Giving each gap a candidate of its own."""

import numpy as np


def assign(scores: np.ndarray) -> tuple[list[int], np.ndarray]:
    """From [gaps, candidates]: the best assignment, and each pair's probability over all of them.

    Candidates are taken in turn, and a state is the set of gaps that are filled. Ties go by index.
    """
    gaps, count = scores.shape
    states, bits = np.arange(1 << gaps), 1 << np.arange(gaps)
    others, is_filled = states[:, None] ^ bits, (states[:, None] & bits) > 0

    def ways(totals: np.ndarray, candidate: int) -> np.ndarray:
        """[states, the gap that this candidate took, or else none]."""
        taken = np.where(is_filled, totals[others] + scores[:, candidate], -np.inf)
        return np.column_stack([taken, totals])

    def sweep(reduce: np.ufunc, candidates: range) -> list[np.ndarray]:
        totals = [np.where(states, -np.inf, 0)]
        for candidate in candidates:
            totals.append(reduce.reduce(ways(totals[-1], candidate), axis=1))
        return totals

    best, chosen, state = sweep(np.maximum, range(count)), [0] * gaps, states[-1]
    for candidate in reversed(range(count)):
        if (gap := int(ways(best[candidate], candidate)[state].argmax())) < gaps:
            chosen[gap], state = candidate, state ^ bits[gap]
    before = sweep(np.logaddexp, range(count))
    after = sweep(np.logaddexp, range(count)[::-1])[::-1]
    # Reversed, the states are their own complements.
    through = (ways(before[c], c)[:, :gaps] + after[c + 1][::-1, None] for c in range(count))
    totals = np.column_stack([np.logaddexp.reduce(each, axis=0) for each in through])
    return chosen, np.exp(totals - before[-1][-1]).clip(max=1)
