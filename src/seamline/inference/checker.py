"""Finding the sentences of a draft that are out of place.

In each window, "nothing is wrong" competes with a few suspicions: that a sentence should move, that
it belongs in another paragraph, or that it belongs nowhere. A softmax over their weighted evidence
gives each a probability.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from seamline.decoding.structured import softmax
from seamline.inference.checking.calibration import calibration_in
from seamline.inference.checking.evidence import Suspicion, weighed
from seamline.inference.checking.readings import Readings
from seamline.inference.checking.suspicions import Suspector
from seamline.inference.checking.windows import Paragraph, Spot
from seamline.inference.inserter import Inserter
from seamline.runtime.score_cache import ScoreCache

LEAST_HOME_SHARE = 0.4  # of a stray's probability that a place needs, to be named


class Fault(NamedTuple):
    sentence: int
    spot: Spot | None  # where it belongs, if that is known
    probability: float  # that this sentence is out of place, wherever it belongs


class Checker:
    """It checks the paragraphs of one document, in any order."""

    def __init__(
        self, model: Inserter, paragraphs: Sequence[Paragraph], cache: ScoreCache | None = None
    ) -> None:
        assert model.judge
        assert model.orderer
        self.calibration = calibration_in(model.folder, model.judge.revision)
        self._suspector = Suspector(Readings(model.judge, model.orderer, cache), paragraphs)

    def faults(self, paragraph: int, threshold: float | None = None) -> list[Fault]:
        least = self.calibration.threshold if threshold is None else threshold
        windows = self._suspector.suspicions(paragraph)
        faults = faults_among(windows, paragraph, self.calibration.weights)
        return [fault for fault in faults if fault.probability > least]


def faults_among(
    windows: Sequence[Sequence[Suspicion]], paragraph: int, weights: Mapping[str, float]
) -> list[Fault]:
    """Return the likeliest of each window. Of two that concern one stretch, the likelier stays."""
    faults = [_likeliest(suspicions, weights) for suspicions in windows if suspicions]
    kept: list[Fault] = []
    for fault in sorted(faults, key=lambda fault: -fault.probability):
        stretch = _stretch(fault, paragraph)
        if all(stretch.isdisjoint(_stretch(other, paragraph)) for other in kept):
            kept.append(fault)
    return sorted(kept, key=lambda fault: fault.sentence)


def moved(order: Sequence[int], sentence: int, to: int) -> list[int]:
    rest = [index for index in order if index != sentence]
    return [*rest[:to], sentence, *rest[to:]]


def _likeliest(suspicions: Sequence[Suspicion], weights: Mapping[str, float]) -> Fault:
    """A sentence's probability is that of all the suspicions of it."""
    logits = [weighed(suspicion.features, weights) for suspicion in suspicions]
    probabilities = softmax(np.array([0, *logits]))[1:]
    sentences = np.array([suspicion.sentence for suspicion in suspicions])
    totals = (sentences[:, None] == sentences) @ probabilities
    best = int(np.lexsort([probabilities, totals.round(12)])[-1])
    sentence, spot, features = suspicions[best]
    if "home" in features and probabilities[best] < LEAST_HOME_SHARE * totals[best]:
        spot = None
    return Fault(sentence, spot, float(totals[best]))


def _stretch(fault: Fault, paragraph: int) -> set[int]:
    """Return the gaps of its own paragraph that its mend touches or passes."""
    gaps = [fault.sentence, fault.sentence + 1]
    if fault.spot and fault.spot.paragraph == paragraph:
        gaps.append(fault.spot.gap)
    return set(range(min(gaps), max(gaps) + 1))
