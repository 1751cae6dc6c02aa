"""What speaks for a sentence being out of place."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from seamline.inference.checking.windows import Spot
from seamline.inference.judge import Kind, Verdict

CAP = 8.0  # so that no one logit outweighs all the other evidence

Features = dict[str, float]  # a missing one is 0


class Suspicion(NamedTuple):
    """One account of what is wrong with a window."""

    sentence: int  # its index in the paragraph
    spot: Spot | None  # where it belongs; None for a stray whose place is unknown
    features: Features


def weighed(features: Features, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0) * value for name, value in features.items())


def capped(logit: float) -> float:
    return max(-CAP, min(CAP, float(logit)))


def in_place_logit(verdict: Verdict, place: int) -> float:
    kinds = verdict.kinds[place]
    return capped(kinds[Kind.IN_PLACE] - np.logaddexp.reduce(np.delete(kinds, Kind.IN_PLACE)))
