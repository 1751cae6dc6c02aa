"""How near two orders are. Training watches this; other metrics are in evaluation/scoring.py."""

from collections.abc import Sequence
from itertools import combinations


def kendall_tau(predicted: Sequence[int], gold: Sequence[int]) -> float:
    """Return 1 - 2 inversions / pairs. One sentence counts as perfectly ordered."""
    position = {sentence: index for index, sentence in enumerate(gold)}
    inverted = [position[a] > position[b] for a, b in combinations(predicted, 2)]
    return 1 - 2 * sum(inverted) / max(len(inverted), 1)
