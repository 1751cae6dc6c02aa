"""Whether two systems differ, on the same puzzles."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

import numpy as np

MOST_STEPS = 100_000  # that the sizes add up to; sizes that would need more are rounded


def sign_flip_test(differences: Sequence[float], groups: Sequence[str]) -> float:
    """Return the two-sided p, if each group's summed difference were as likely to have either sign.

    It counts every choice of signs. With one run a system and one question a group, this is
    McNemar's exact test.
    """
    sums: dict[str, float] = defaultdict(float)
    for group, difference in zip(groups, differences, strict=True):
        sums[group] += difference
    steps = _in_steps(list(sums.values()))
    sizes = sorted(abs(step) for step in steps if step)

    # chances[k] is the probability that the sizes whose sign comes out positive add up to k.
    chances = np.zeros(1 + sum(sizes))
    chances[0] = 1.0
    end = 1  # of the entries that the sizes so far can reach
    for size in sizes:
        chances[:end] /= 2
        chances[size : size + end] += chances[:end].copy()
        end += size
    signed_totals = 2 * np.arange(end) - sum(sizes)
    is_as_extreme = abs(signed_totals) >= abs(sum(steps))
    return min(1.0, float(chances[is_as_extreme].sum()))


def _in_steps(values: list[float]) -> list[int]:
    """Return the values scaled by one factor to whole numbers.

    They are rounded where exact ones would add up to more than MOST_STEPS.
    """
    exact_scale = lcm(
        *(Fraction(value).limit_denominator(10_000).denominator for value in set(values))
    )
    largest_scale = MOST_STEPS / max(sum(map(abs, values)), 1e-9)
    return [round(value * min(exact_scale, largest_scale)) for value in values]


def holm(p_values: Sequence[float]) -> list[float]:
    """Return the p-values with Holm's adjustment, in the order given.

    The chance of any false finding among them is then at most the level that they are held to.
    """
    order = np.argsort(p_values)
    scaled = np.asarray(p_values)[order] * np.arange(len(order), 0, -1)
    adjusted = np.zeros(len(p_values))
    adjusted[order] = np.maximum.accumulate(scaled).clip(max=1)
    return adjusted.tolist()
