"""Scores of one prediction against its answer."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any


def kendall_tau(predicted: Sequence[int], gold: Sequence[int]) -> float:
    """1 - 2 inversions / pairs. One sentence counts as perfectly ordered."""
    position = {sentence: index for index, sentence in enumerate(gold)}
    inverted = [position[a] > position[b] for a, b in combinations(predicted, 2)]
    return 1 - 2 * sum(inverted) / max(len(inverted), 1)


def tallies(task: str, predicted: Any, gold: Any) -> dict[str, tuple[float, int]]:
    """For each metric, the amount earned and what it is out of. The first is the task's main one.

    A corpus's figure is the ratio of the two sums: a mean over documents, but over sentences for
    position accuracy.
    """
    if task == "insertion":
        return {"accuracy": (predicted == gold, 1)}
    in_place = sum(a == b for a, b in zip(predicted, gold, strict=True))
    return {
        "tau": (kendall_tau(predicted, gold), 1),
        "pmr": (in_place == len(gold), 1),
        "position_accuracy": (in_place, len(gold)),
    }


def main_score(task: str, predicted: Sequence[Any], gold: Sequence[Any]) -> float:
    """Mean tau, or accuracy: what early stopping watches."""
    pairs = zip(predicted, gold, strict=True)
    return sum(next(iter(tallies(task, *pair).values()))[0] for pair in pairs) / len(gold)
