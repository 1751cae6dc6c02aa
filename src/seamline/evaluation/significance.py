"""Whether two systems differ, on the same questions."""

from collections import Counter
from collections.abc import Sequence

import numpy as np


def sign_flip_test(differences: Sequence[int], groups: Sequence[str]) -> float:
    """The exact two-sided p, if each group's summed difference were as likely to have either sign.

    With one run a system and one question a group, this is McNemar's exact test.
    """
    sums: Counter[str] = Counter()
    for group, difference in zip(groups, differences, strict=True):
        sums[group] += difference
    chances = np.ones(1)  # of each sum of the sizes that come out positive
    for size in map(abs, sums.values()):
        chances = (np.pad(chances, (0, size)) + np.pad(chances, (size, 0))) / 2
    totals = 2 * np.arange(len(chances)) - (len(chances) - 1)
    return min(1.0, float(chances[abs(totals) >= abs(sums.total())].sum()))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them is at most the level."""
    order, adjusted = np.argsort(p_values), np.zeros(len(p_values))
    scaled = np.asarray(p_values)[order] * np.arange(len(order), 0, -1)
    adjusted[order] = np.maximum.accumulate(scaled).clip(max=1)
    return adjusted.tolist()
