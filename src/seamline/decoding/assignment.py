"""Giving each gap a candidate of its own."""

from collections.abc import Iterable

import numpy as np


def assign(scores: np.ndarray) -> tuple[list[int], np.ndarray]:
    """Return the best candidate for each gap, none used twice, and each pairing's probability.

    `scores` and the probabilities are [gaps, candidates]. This is dynamic programming: candidates
    are taken in turn, and a state is the set of filled gaps, as a bit mask. Ties go by index.
    """
    gaps, candidates = scores.shape
    states = np.arange(1 << gaps)
    bits = 1 << np.arange(gaps)
    is_filled = (states[:, None] & bits) > 0  # [states, gaps]
    without_gap = states[:, None] ^ bits  # the state before that gap was filled
    all_filled = states[-1]

    def ways_to_reach(totals: np.ndarray, candidate: int) -> np.ndarray:
        """Return [states, gaps + 1] totals: if the candidate takes each gap, and last if none."""
        taken = np.where(is_filled, totals[without_gap] + scores[:, candidate], -np.inf)
        return np.column_stack([taken, totals])

    def sweep(combine: np.ufunc, in_turn: Iterable[int]) -> list[np.ndarray]:
        """Return each state's total at the start, and after each of these candidates."""
        totals = [np.where(states == 0, 0, -np.inf)]
        for candidate in in_turn:
            totals.append(combine.reduce(ways_to_reach(totals[-1], candidate), axis=1))
        return totals

    # The best assignment is traced back from the state in which all gaps are filled.
    best_totals = sweep(np.maximum, range(candidates))
    chosen = [0] * gaps
    state = all_filled
    for candidate in reversed(range(candidates)):
        gap = int(ways_to_reach(best_totals[candidate], candidate)[state].argmax())
        if gap < gaps:
            chosen[gap] = candidate
            state = state ^ bits[gap]

    # The probabilities come from the forward-backward algorithm.
    forward = sweep(np.logaddexp, range(candidates))
    backward = sweep(np.logaddexp, reversed(range(candidates)))[::-1]
    log_totals = []
    for candidate in range(candidates):
        so_far = ways_to_reach(forward[candidate], candidate)[:, :gaps]
        remaining = backward[candidate + 1][::-1, None]  # reversing gives each state's complement
        log_totals.append(np.logaddexp.reduce(so_far + remaining, axis=0))
    log_partition = forward[-1][all_filled]
    return chosen, np.exp(np.column_stack(log_totals) - log_partition).clip(max=1)
