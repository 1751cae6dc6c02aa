"""Finding the sentences of a draft that are out of place.

In each window, "nothing is wrong" competes with a few candidates: that a sentence should move, that
it belongs in another paragraph, or that it belongs nowhere. A softmax over the weighted sums of
their features gives each a probability.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from seamline.decoding.structured import softmax
from seamline.inference.checking.calibration import Revisions, calibration_in
from seamline.inference.checking.candidates import CandidateFinder
from seamline.inference.checking.features import Candidate, weighted_sum
from seamline.inference.checking.scorer import CachedScorer
from seamline.inference.checking.windows import Paragraph, Spot
from seamline.inference.inserter import Inserter
from seamline.runtime.score_cache import ScoreCache

# Of a stray's probability that a place needs, to be named. Below it, no place was right on
# validation prose.
LEAST_HOME_SHARE = 0.1


class Fault(NamedTuple):
    sentence: int
    spot: Spot | None  # where it belongs, if that is known
    probability: float  # that this sentence is out of place, wherever it belongs


class Checker:
    """Finds the faults in the paragraphs of one document, which may be asked for in any order."""

    def __init__(
        self, model: Inserter, paragraphs: Sequence[Paragraph], cache: ScoreCache | None = None
    ) -> None:
        assert model.judge
        assert model.orderer
        revisions = Revisions(model.judge.revision, model.orderer.revision)
        self.calibration = calibration_in(model.folder, revisions)
        self._finder = CandidateFinder(CachedScorer(model.judge, model.orderer, cache), paragraphs)

    def faults(self, paragraph: int, threshold: float | None = None) -> list[Fault]:
        """Return a paragraph's faults above the threshold, by default the calibration's."""
        if threshold is None:
            threshold = self.calibration.threshold
        windows = self._finder.candidates(paragraph)
        faults = faults_among(windows, paragraph, self.calibration.weights)
        return [fault for fault in faults if fault.probability > threshold]


def faults_among(
    windows: Sequence[Sequence[Candidate]], paragraph: int, weights: Mapping[str, float]
) -> list[Fault]:
    """Return the likeliest fault of each window. Of two that overlap, only the likelier stays."""
    faults = [_likeliest_fault(candidates, weights) for candidates in windows if candidates]
    kept: list[Fault] = []
    for fault in sorted(faults, key=lambda fault: -fault.probability):
        gaps = _gaps_affected(fault, paragraph)
        if all(gaps.isdisjoint(_gaps_affected(other, paragraph)) for other in kept):
            kept.append(fault)
    return sorted(kept, key=lambda fault: fault.sentence)


def _likeliest_fault(candidates: Sequence[Candidate], weights: Mapping[str, float]) -> Fault:
    """Return the sentence that is likeliest to be out of place, with its likeliest place.

    A sentence's probability is the sum over all the candidates that name it.
    """
    logits = [weighted_sum(candidate.features, weights) for candidate in candidates]
    probabilities = softmax(np.array([0, *logits]))[1:]  # "nothing is wrong" has the logit 0
    sentences = np.array([candidate.sentence for candidate in candidates])
    name_the_same_sentence = sentences[:, None] == sentences
    sentence_probabilities = name_the_same_sentence @ probabilities
    # This sorts by the sentence's probability, and then by the candidate's.
    ranking = np.lexsort([probabilities, sentence_probabilities.round(12)])
    best = int(ranking[-1])
    sentence, spot, features = candidates[best]
    probability = float(sentence_probabilities[best])
    if "move" not in features:
        spot = _likeliest_home(candidates, probabilities / probability, sentence)
    return Fault(sentence, spot, probability)


def _likeliest_home(candidates: Sequence[Candidate], shares: np.ndarray, stray: int) -> Spot | None:
    """Return a stray's likeliest place, unless even that has too small a share of its probability.

    It need not beat "belongs nowhere", which also stands for all the gaps that were not judged.
    """
    share_by_home = {
        candidate.spot: share
        for candidate, share in zip(candidates, shares, strict=True)
        if candidate.sentence == stray and "home" in candidate.features
    }
    likely_homes = [home for home, share in share_by_home.items() if share >= LEAST_HOME_SHARE]
    return max(likely_homes, key=share_by_home.__getitem__, default=None)


def _gaps_affected(fault: Fault, paragraph: int) -> set[int]:
    """Return the gaps of the fault's paragraph that mending it would touch or pass."""
    gaps = [fault.sentence, fault.sentence + 1]
    if fault.spot and fault.spot.paragraph == paragraph:
        gaps.append(fault.spot.gap)
    return set(range(min(gaps), max(gaps) + 1))
