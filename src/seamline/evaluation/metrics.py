"""The scores that training watches. Any other metric goes in scoring.py, and retrains nothing."""

from collections.abc import Sequence
from itertools import combinations
from operator import eq
from statistics import fmean
from typing import Any


def kendall_tau(predicted: Sequence[int], gold: Sequence[int]) -> float:
    """1 - 2 inversions / pairs. One sentence counts as perfectly ordered."""
    position = {sentence: index for index, sentence in enumerate(gold)}
    inverted = [position[a] > position[b] for a, b in combinations(predicted, 2)]
    return 1 - 2 * sum(inverted) / max(len(inverted), 1)


def main_score(predicted: Sequence[Any], gold: Sequence[Any]) -> float:
    """Mean tau, or accuracy."""
    measure = kendall_tau if isinstance(gold[0], list) else eq
    return fmean(measure(*pair) for pair in zip(predicted, gold, strict=True))
