"""Finding the sentence that is out of place in a paragraph.

The paragraph as written competes with a few mendings of it: the likeliest moves, and leaving out
the likeliest stray. A softmax over their signs gives each a probability. Its weights and the
default threshold are fitted on validation prose, by scripts/measure_check.py.
"""

import json
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from seamline.decoding.structured import log_softmax, softmax
from seamline.inference.inserter import Inserter
from seamline.inference.judge import Kind, Verdict
from seamline.inference.windows import covering_neighbours
from seamline.runtime.paths import resource

FEWEST_SENTENCES, MOST_SENTENCES = 3, 10  # in a paragraph that is checked; in one window of it
JUDGED_MOVES = 3
SIGNS = 9  # five for a move, then four for a stray


class Suspicion(NamedTuple):
    sentence: int
    to: int | None  # the index that it would have; None for a stray
    signs: np.ndarray


class Fault(NamedTuple):
    sentence: int
    to: int | None
    probability: float


@cache
def fitted() -> tuple[np.ndarray, float]:
    """The weights of the signs, and the default threshold."""
    stored = json.loads(resource("check.json").read_text(encoding="utf-8"))
    return np.array(stored["weights"]), stored["threshold"]


def faults(
    model: Inserter, sentences: Sequence[str], threshold: float, fixed: Collection[int] = ()
) -> list[Fault]:
    """One for each window at most. Of two that concern the same stretch, the likelier stays.

    The sentences at the `fixed` indices are read, but are never named and never change places.
    """
    if len(sentences) < FEWEST_SENTENCES:
        return []
    assert model.judge
    sizes = list(map(len, model.judge.reader.tokenize(sentences)))
    found = []
    for run in covering_neighbours(sizes, model.judge.reader.room, MOST_SENTENCES):
        # A window's own ends are no paragraph's, so what stands there always looks odd.
        cut = {0} if run[0] else set()
        cut |= {len(run) - 1} if run[-1] < len(sentences) - 1 else set()
        cut |= {place for place, index in enumerate(run) if index in fixed}
        suspected = suspicions(model, [sentences[index] for index in run], cut)
        if (fault := likeliest(suspected, fitted()[0])) and fault.probability > threshold:
            to = None if fault.to is None else run[fault.to]
            found.append(Fault(run[fault.sentence], to, fault.probability))
    kept: list[Fault] = []
    for fault in sorted(found, key=lambda each: -each.probability):
        kept += [fault] * all(_stretch(fault).isdisjoint(_stretch(other)) for other in kept)
    return sorted(kept, key=lambda each: each.sentence)


def suspicions(model: Inserter, sentences: Sequence[str], cut: set[int]) -> list[Suspicion]:
    """No sentence is taken from, or moved to, a place that is `cut`."""
    assert model.judge
    assert model.orderer
    places = [place for place in range(len(sentences)) if place not in cut]
    if len(places) < 2:
        return []
    tokens, written = model.judge.reader.tokenize(sentences), list(range(len(sentences)))
    [[verdict]], [scores] = model.judge.read([[tokens]]), model.orderer.scores([sentences])
    kinds = log_softmax(verdict.kinds.astype(float))
    misplaced = kinds[:, Kind.MISPLACED] - kinds[:, Kind.IN_PLACE]
    strayed = np.logaddexp(kinds[:, Kind.STRAY], kinds[:, Kind.FOREIGN]) - kinds[:, Kind.IN_PLACE]

    # Swapping two neighbours is one move, of the one that looks more misplaced.
    pairs = [(i, to) for i in sorted(places, key=misplaced.__getitem__) for to in places if to != i]
    moves = list({tuple(moved(written, *pair)): pair for pair in pairs}.items())
    gains = scores.of([list(order) for order, _ in moves]) - scores.of([written])
    gaps = np.array([verdict.joins[to + (to > i)] for _, (i, to) in moves])
    promise = gains + misplaced[[i for _, (i, _) in moves]] - gaps / 2
    leading = np.argsort(-promise, kind="stable")[:JUDGED_MOVES]
    stray = max(places, key=strayed.__getitem__)
    orders = [*(moves[k][0] for k in leading), [index for index in written if index != stray]]
    [[*mended, without]] = model.judge.read([[[tokens[i] for i in order] for order in orders]])

    found = []
    for k, own in zip(leading, mended, strict=True):
        sentence, to = moves[k][1]
        signs = [1, own.score - verdict.score, gains[k], misplaced[sentence], _worst_join(own, to)]
        found.append(Suspicion(sentence, to, np.array([*signs, 0, 0, 0, 0], float)))
    signs = [1, strayed[stray], without.score - verdict.score, without.joins[stray]]
    return [*found, Suspicion(stray, None, np.array([0, 0, 0, 0, 0, *signs], float))]


def likeliest(suspected: list[Suspicion], weights: np.ndarray) -> Fault | None:
    """A sentence's probability is that of all the suspicions of it."""
    if not suspected:
        return None
    chances = softmax(np.array([0, *(each.signs @ weights for each in suspected)]))[1:]
    named = np.array([each.sentence for each in suspected])
    totals = (named[:, None] == named) @ chances
    best = int(np.lexsort([chances, totals.round(12)])[-1])
    return Fault(suspected[best].sentence, suspected[best].to, float(totals[best]))


def moved(order: Sequence[int], sentence: int, to: int) -> list[int]:
    rest = [index for index in order if index != sentence]
    return [*rest[:to], sentence, *rest[to:]]


def _worst_join(verdict: Verdict, place: int) -> float:
    return float(verdict.joins[place : place + 2].min())


def _stretch(fault: Fault) -> set[int]:
    ends = [fault.sentence, fault.sentence if fault.to is None else fault.to]
    return set(range(min(ends) - 1, max(ends) + 2))
