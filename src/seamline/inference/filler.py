"""Filling several gaps at once, from a list of candidates."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from seamline.decoding.assignment import assign
from seamline.decoding.structured import log_softmax
from seamline.inference.inserter import Inserter
from seamline.inference.judge import Kind
from seamline.runtime.hashing import content_order
from seamline.text.splitting import split_sentences

CONTEXT = 2  # sentences on either side of a gap; none is read past the next gap
# Of the judge's score, of its log-probability that the candidate is in place, and of the orderer's.
WEIGHTS = np.array([0.6, 0.6, 0.6])


def fill(
    model: Inserter, segments: Sequence[str], candidates: Sequence[str]
) -> tuple[list[int], list[list[float]]]:
    """Each gap's candidate, and each candidate's probability there."""
    source = content_order(candidates)
    chosen, chances = assign(evidence(model, segments, [candidates[i] for i in source]) @ WEIGHTS)
    return [source[node] for node in chosen], chances[:, np.argsort(source)].tolist()


def evidence(model: Inserter, segments: Sequence[str], candidates: Sequence[str]) -> np.ndarray:
    """[gaps, candidates, WEIGHTS]. The orderer is asked only where there is no judge."""
    sentences = list(map(split_sentences, segments))
    asked = [
        ([*before[-CONTEXT:], *after[:CONTEXT], candidate], [len(before[-CONTEXT:])])
        for before, after in pairwise(sentences)
        for candidate in candidates
    ]
    if model.judge:
        verdicts = model.judge.slots(asked)
        rows = [[v.scores[0], log_softmax(v.kinds)[0, Kind.IN_PLACE], 0] for v in verdicts]
    else:
        assert model.orderer
        rows = [[0, 0, scores[0]] for scores in model.orderer.slots(asked)]
    return np.array(rows).reshape(len(segments) - 1, len(candidates), -1)
