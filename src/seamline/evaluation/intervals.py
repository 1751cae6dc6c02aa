"""95% intervals that count independent sources, not puzzles.

Questions made of one paragraph are not independent, nor are the sentences of a story, so variances
are taken over groups. The intervals cover the sampling of documents, not of training seeds.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

_UPPER = 0.975


class Estimate(NamedTuple):
    value: float
    low: float | None = None
    high: float | None = None


def share(earned: Sequence[float], possible: Sequence[float], groups: Sequence[str]) -> Estimate:
    """Return sum(earned) / sum(possible) with Wilson's interval. Each list has an entry a case.

    The interval is that of as many independent trials as would vary as much as these groups do.
    """
    value, variance, group_count = _ratio(earned, possible, groups)
    trials: float = group_count
    if variance > 1e-15:
        trials = min(value * (1 - value) / variance, sum(possible))
    z = float(ndtri(_UPPER))
    denominator = 1 + z**2 / trials
    centre = (value + z**2 / (2 * trials)) / denominator
    spread = z * (value * (1 - value) / trials + (z / (2 * trials)) ** 2) ** 0.5 / denominator
    return Estimate(value, max(0.0, centre - spread), min(1.0, centre + spread))


def mean(
    values: Sequence[float], groups: Sequence[str], most: float, least: float | None = None
) -> Estimate:
    """Return the values' mean with Student's interval, or with none if there is only one group.

    The interval is cut to the range that the values can have, which by default is -most to most.
    """
    least = -most if least is None else least
    value, variance, group_count = _ratio(values, [1.0] * len(values), groups)
    if group_count < 2:
        return Estimate(value)
    spread = (
        float(stdtrit(group_count - 1, _UPPER))
        * (variance * group_count / (group_count - 1)) ** 0.5
    )
    return Estimate(value, max(least, value - spread), min(most, value + spread))


def _ratio(
    earned: Sequence[float], possible: Sequence[float], groups: Sequence[str]
) -> tuple[float, float, int]:
    """Return the ratio of the sums, its cluster-robust variance, and the number of groups."""
    names, group_of_case = np.unique(groups, return_inverse=True)
    value = sum(earned) / sum(possible)
    residuals = np.bincount(group_of_case, np.asarray(earned) - value * np.asarray(possible))
    return float(value), float((residuals**2).sum() / sum(possible) ** 2), len(names)
