"""Whether two systems differ, on the same puzzles."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

import numpy as np

MOST_STEPS = 100_000  # that the sizes add up to; sizes that would need more are rounded


def sign_flip_test(differences: Sequence[float], groups: Sequence[str]) -> float:
    """The two-sided p, if each group's summed difference were as likely to have either sign.

    It counts every choice of signs. With one run a system and one question a group, this is
    McNemar's exact test.
    """
    sums: dict[str, float] = defaultdict(float)
    for group, difference in zip(groups, differences, strict=True):
        sums[group] += difference
    steps = _in_steps(list(sums.values()))
    chances = np.zeros(1 + sum(map(abs, steps)))  # of each sum of the sizes that come out positive
    chances[0], end = 1.0, 1
    for size in sorted(abs(step) for step in steps if step):
        chances[:end] /= 2
        chances[size : size + end] += chances[:end].copy()
        end += size
    totals = 2 * np.arange(end) - (end - 1)
    return min(1.0, float(chances[abs(totals) >= abs(sum(steps))].sum()))


def _in_steps(values: list[float]) -> list[int]:
    """As whole multiples of one step."""
    scale = lcm(*(Fraction(value).limit_denominator(10_000).denominator for value in set(values)))
    finest = MOST_STEPS / max(sum(map(abs, values)), 1e-9)
    return [round(value * min(scale, finest)) for value in values]


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them is at most the level."""
    order, adjusted = np.argsort(p_values), np.zeros(len(p_values))
    scaled = np.asarray(p_values)[order] * np.arange(len(order), 0, -1)
    adjusted[order] = np.maximum.accumulate(scaled).clip(max=1)
    return adjusted.tolist()
