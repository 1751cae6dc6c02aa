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
# Of the judge's score, its log-probability that the candidate is in place, the orderer's score and
# the language model's two links. A fit starts from these, and a run without its own takes them.
UNFITTED = [1.0, 0.2, 0.4, 0.06, 0.11]


def fill(
    model: Inserter, segments: Sequence[str], candidates: Sequence[str]
) -> tuple[list[int], list[list[float]]]:
    """Each gap's candidate, and each candidate's probability there."""
    source = content_order(candidates)
    weights = np.array(UNFITTED) if model.filling is None else model.filling
    chosen, chances = assign(evidence(model, segments, [candidates[i] for i in source]) @ weights)
    return [source[node] for node in chosen], chances[:, np.argsort(source)].tolist()


def evidence(model: Inserter, segments: Sequence[str], candidates: Sequence[str]) -> np.ndarray:
    """[gaps, candidates, signs], with zeros for a scorer that the model lacks."""
    sides = list(pairwise(map(marked_sentences, segments)))
    asked = [
        ([*before[-CONTEXT:], *after[:CONTEXT], candidate], [len(before[-CONTEXT:])])
        for before, after in sides
        for candidate in candidates
    ]
    rows = np.zeros((len(asked), len(UNFITTED)))
    if model.judge:
        verdicts = model.judge.slots(asked)
        rows[:, :2] = [[v.scores[0], log_softmax(v.kinds)[0, Kind.IN_PLACE]] for v in verdicts]
    if model.orderer:
        rows[:, 2] = [scores[0] for scores in model.orderer.slots(asked)]
    if model.likelihood:
        gaps = [(" ".join(before[-CONTEXT - 1 :]), " ".join(after[:1])) for before, after in sides]
        rows[:, 3:] = model.likelihood.links(gaps, candidates).reshape(-1, 2)
    return rows.reshape(len(sides), len(candidates), -1)
