"""Filling several gaps at once, from a list of candidates."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from seamline.decoding.assignment import assign
from seamline.decoding.structured import log_softmax
from seamline.inference.inserter import Inserter
from seamline.inference.judge import Kind, marked_sentences
from seamline.runtime.hashing import content_order

CONTEXT = 2  # sentences on either side of a gap; none is read past the next gap
# The weights of the features that `evidence` returns. A fit starts from these, and a run that has
# no fitted weights takes them.
UNFITTED = [1.0, 0.2, 0.4, 0.06, 0.11]


def fill(
    model: Inserter, segments: Sequence[str], candidates: Sequence[str]
) -> tuple[list[int], list[list[float]]]:
    """Return the candidate that is chosen for each gap, and each candidate's probability there."""
    # The candidates are sorted, so that the order in which they were given changes nothing.
    given_indices = content_order(candidates)
    sorted_candidates = [candidates[index] for index in given_indices]
    weights = np.array(UNFITTED) if model.filling is None else model.filling
    chosen, probabilities = assign(evidence(model, segments, sorted_candidates) @ weights)
    in_given_order = probabilities[:, np.argsort(given_indices)]
    return [given_indices[index] for index in chosen], in_given_order.tolist()


def evidence(model: Inserter, segments: Sequence[str], candidates: Sequence[str]) -> np.ndarray:
    """Return the features of each candidate in each gap, as [gaps, candidates, features].

    They are the judge's score, its log-probability that the candidate is in place, the orderer's
    score, and the language model's two links. Those of a scorer that the model lacks are 0.
    """
    sides = list(pairwise(map(marked_sentences, segments)))
    questions = []
    for before, after in sides:
        context = [*before[-CONTEXT:], *after[:CONTEXT]]
        slot = len(before[-CONTEXT:])
        for candidate in candidates:
            questions.append(([*context, candidate], [slot]))

    features = np.zeros((len(questions), len(UNFITTED)))
    if model.judge:
        for row, verdict in enumerate(model.judge.slots(questions)):
            features[row, 0] = verdict.scores[0]
            features[row, 1] = log_softmax(verdict.kinds)[0, Kind.IN_PLACE]
    if model.orderer:
        features[:, 2] = [scores[0] for scores in model.orderer.slots(questions)]
    if model.likelihood:
        gaps = [(" ".join(before[-CONTEXT - 1 :]), " ".join(after[:1])) for before, after in sides]
        features[:, 3:] = model.likelihood.links(gaps, candidates).reshape(-1, 2)
    return features.reshape(len(sides), len(candidates), -1)
