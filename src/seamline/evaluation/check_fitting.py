"""Fitting the checker's weights and default threshold to validation cases."""

from collections.abc import Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from seamline.decoding.structured import softmax
from seamline.errors import SeamlineError
from seamline.evaluation.check_cases import Case
from seamline.inference.checking.calibration import FAULTY_SHARE, STARTING, Calibration, Revisions
from seamline.inference.checking.features import Candidate
from seamline.inference.checking.windows import FEWEST_SENTENCES

NAMES = list(STARTING.weights)
REGULARISATION = 2.0  # towards the starting weights, in cases' worth of loss
# The default threshold is the lowest at which no more of the sound paragraphs get a finding.
FALSE_ALARMS = {"published": 0.01, "student": 0.02}
THRESHOLDS = [percent / 100 for percent in range(25, 96)]


class _Example(NamedTuple):
    """A window's candidates, after a first one that stands for "nothing is wrong"."""

    features: np.ndarray  # [candidates, NAMES]
    is_right: np.ndarray  # [candidates]


def fitted(cases: Sequence[Case], revisions: Revisions) -> Calibration:
    """Return the weights that best fit the cases, with the threshold that suits those weights."""
    weights = _fitted_weights(cases)
    for threshold in THRESHOLDS:
        if _has_few_false_alarms(cases, weights, threshold):
            return Calibration(weights, threshold, revisions)
    return Calibration(weights, THRESHOLDS[-1], revisions)


def _fitted_weights(cases: Sequence[Case]) -> dict[str, float]:
    """Return the weights under which the right candidates are likeliest.

    The cases hold more faults than a draft does. So the faults' logits are raised during the fit,
    and the weights alone give the probabilities of a draft.
    """
    sound_count = sum(case.is_sound for case in cases)
    faulty_count = len(cases) - sound_count
    if not sound_count or not faulty_count:
        raise SeamlineError("a fit needs paragraphs with and without a planted fault")
    prior_shift = log(faulty_count / sound_count) - log(FAULTY_SHARE / (1 - FAULTY_SHARE))
    examples = [example for case in cases for example in _examples(case)]
    start = np.array(list(STARTING.weights.values()))

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        loss = REGULARISATION * float(np.square(weights - start).sum())
        gradient = 2 * REGULARISATION * (weights - start)
        for features, is_right in examples:
            logits = features @ weights
            logits[1:] += prior_shift
            loss += np.logaddexp.reduce(logits) - np.logaddexp.reduce(logits[is_right])
            gradient += softmax(logits) @ features - softmax(logits[is_right]) @ features[is_right]
        return loss, gradient

    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B").x
    return dict(zip(NAMES, best.round(3).tolist(), strict=True))


def _examples(case: Case) -> Iterator[_Example]:
    """Yield an example for each of the case's windows that has a right candidate.

    A fault that no candidate names is too rare in a draft to count for "nothing is wrong".
    """
    for candidates in case.windows:
        is_right = [case.is_sound, *_which_are_right(case, candidates)]
        if not candidates or not any(is_right):
            continue
        rows = [[0.0] * len(NAMES)]
        for candidate in candidates:
            rows.append([candidate.features.get(name, 0) for name in NAMES])
        yield _Example(np.array(rows, float), np.array(is_right))


def _which_are_right(case: Case, candidates: Sequence[Candidate]) -> list[bool]:
    """Return, for each candidate, whether it counts as finding the case's fault.

    The candidate with the faulty sentence and its true place is right. Without that one, a sentence
    from elsewhere is found by the candidate that gives it no place. Failing both, every candidate
    that names the sentence is right.
    """
    right_spots = [case.home] if case.kind == "moved" else [case.home, None]
    for spot in right_spots:
        matches = [
            candidate.sentence == case.faulty and candidate.spot == spot for candidate in candidates
        ]
        if any(matches):
            return matches
    return [candidate.sentence == case.faulty for candidate in candidates]


def _has_few_false_alarms(
    cases: Sequence[Case], weights: Mapping[str, float], threshold: float
) -> bool:
    """Return whether each kind of sound paragraph gets no more findings than FALSE_ALARMS allows.

    Short paragraphs are not counted, as their fewer findings would flatter the rate.
    """
    for kind, allowed_share in FALSE_ALARMS.items():
        sound = [case for case in cases if case.kind == kind and case.sentences >= FEWEST_SENTENCES]
        alarmed = [case for case in sound if case.faults(weights, threshold)]
        if len(alarmed) > allowed_share * len(sound):
            return False
    return True
