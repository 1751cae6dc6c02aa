"""A candidate fault, and the arithmetic on the features that describe it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from seamline.inference.checking.windows import Spot
from seamline.inference.judge import Kind, Verdict

CAP = 8.0  # so that no one logit outweighs all the other features

Features = dict[str, float]  # a missing one is 0


class Candidate(NamedTuple):
    """One thing that may be wrong with a window: a sentence, and where it should be."""

    sentence: int  # its index in the paragraph
    spot: Spot | None  # where it belongs; None for a stray whose place is unknown
    features: Features


def weighted_sum(features: Features, weights: Mapping[str, float]) -> float:
    """Return the sum of each feature times its weight. A feature without a weight adds 0."""
    return sum(weights.get(name, 0) * value for name, value in features.items())


def capped(logit: float) -> float:
    """Return the logit, clipped to the range from -CAP to CAP."""
    return max(-CAP, min(CAP, float(logit)))


def in_place_logit(verdict: Verdict, place: int) -> float:
    """Return the judge's log-odds that the sentence at `place` is where it belongs."""
    kind_logits = verdict.kinds[place]
    other_logits = np.delete(kind_logits, Kind.IN_PLACE)
    return capped(kind_logits[Kind.IN_PLACE] - np.logaddexp.reduce(other_logits))
