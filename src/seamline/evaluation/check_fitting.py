"""Fitting the checker's weights and default threshold to validation cases."""

from collections.abc import Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from seamline.decoding.structured import softmax
from seamline.errors import SeamlineError
from seamline.evaluation.check_cases import Case
from seamline.inference.checking.calibration import FAULTY_SHARE, STARTING, Calibration
from seamline.inference.checking.evidence import Suspicion
from seamline.inference.checking.windows import FEWEST_SENTENCES

NAMES = list(STARTING.weights)
PULL = 2.0  # towards the starting weights, in cases' worth of loss
# The default threshold is the lowest at which no more of the sound paragraphs get a finding.
FALSE_ALARMS = {"published": 0.01, "student": 0.02}
THRESHOLDS = [step / 20 for step in range(5, 20)]


class _Contest(NamedTuple):
    features: np.ndarray  # [accounts, NAMES]; the first account is that nothing is wrong
    is_right: np.ndarray  # [accounts]


def fitted(cases: Sequence[Case], judge: str | None) -> Calibration:
    """The cases hold more faults than a draft does, so their odds are raised while they fit."""
    sound = sum(case.is_sound for case in cases)
    if sound in (0, len(cases)):
        raise SeamlineError("a fit needs paragraphs with and without a planted fault")
    excess = log((len(cases) - sound) / sound) - log(FAULTY_SHARE / (1 - FAULTY_SHARE))
    contests = [contest for case in cases for contest in _contests(case)]
    start = np.array(list(STARTING.weights.values()))

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        loss = PULL * float(np.square(weights - start).sum())
        gradient = 2 * PULL * (weights - start)
        for features, is_right in contests:
            logits = features @ weights
            logits[1:] += excess
            loss += np.logaddexp.reduce(logits) - np.logaddexp.reduce(logits[is_right])
            gradient += softmax(logits) @ features - softmax(logits[is_right]) @ features[is_right]
        return loss, gradient

    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B").x
    weights = dict(zip(NAMES, best.round(3).tolist(), strict=True))
    quiet = (threshold for threshold in THRESHOLDS if _is_quiet(cases, weights, threshold))
    return Calibration(weights, next(quiet, THRESHOLDS[-1]), judge)


def _contests(case: Case) -> Iterator[_Contest]:
    """A fault that no suspicion names is too rare in a draft to count for "nothing is wrong"."""
    for suspicions in filter(None, case.windows):
        is_right = [case.is_sound, *_are_right(case, suspicions)]
        if any(is_right):
            rows = [[one.features.get(name, 0) for name in NAMES] for one in suspicions]
            yield _Contest(np.array([[0] * len(NAMES), *rows], float), np.array(is_right))


def _are_right(case: Case, suspicions: Sequence[Suspicion]) -> list[bool]:
    """The right one has the sentence's place; else it has no place; else any of it will do."""
    names_it = [suspicion.sentence == case.faulty for suspicion in suspicions]
    spots = [case.home] if case.kind == "moved" else [case.home, None]
    for spot in spots:
        has_it = [(one.sentence, one.spot) == (case.faulty, spot) for one in suspicions]
        if any(has_it):
            return has_it
    return names_it


def _is_quiet(cases: Sequence[Case], weights: Mapping[str, float], threshold: float) -> bool:
    """Short paragraphs are not counted, as their fewer findings would flatter the rate."""
    for kind, most in FALSE_ALARMS.items():
        sound = [c for c in cases if c.kind == kind and c.sentences >= FEWEST_SENTENCES]
        if sum(bool(case.faults(weights, threshold)) for case in sound) > most * len(sound):
            return False
    return True
