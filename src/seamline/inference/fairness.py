"""How clearly the author's own text beats every other answer to a question that is made of it."""

from collections.abc import Sequence
from dataclasses import replace
from math import log
from typing import NamedTuple

import numpy as np

from seamline.inference.answers import Shuffled
from seamline.inference.checker import moved
from seamline.inference.inserter import Inserter

TRIED = 2  # of a passage's sentences, the orderer's most promising, are put to the judge


class Removal(NamedTuple):
    sentence: int
    trailing: np.ndarray  # how far each gap of the rest trails the true one, in log-odds

    @property
    def margin(self) -> float:
        return float(np.delete(self.trailing, self.sentence).min())


def removals(model: Inserter, sentences: Sequence[str], takeable: list[int]) -> list[Removal]:
    assert model.judge
    assert model.orderer
    if not takeable:
        return []
    written, [scores] = list(range(len(sentences))), model.orderer.scores([sentences])
    orders = {i: [moved(written, i, gap) for gap in written] for i in takeable}
    rough = [Removal(i, scores.of([written]) - scores.of(own)) for i, own in orders.items()]
    tried = sorted(rough, key=lambda each: -each.margin)[:TRIED]
    distinct = list(dict.fromkeys(tuple(o) for each in tried for o in orders[each.sentence]))
    [judged] = model.judge.orders([(sentences, list(map(list, distinct)))])
    if not len(judged):  # it is longer than the window
        return []
    trails = dict(zip(distinct, judged[distinct.index(tuple(written))] - judged, strict=True))
    weights = model.weights[-2:] if model.rivals_within is None else model.screening
    return [
        Removal(i, weights @ np.array([own, [trails[tuple(order)] for order in orders[i]]]))
        for i, own in tried
    ]


def order_margin(model: Inserter, sentences: Sequence[str]) -> float:
    """The log-odds of the author's order against all the others together."""
    assert model.orderer
    orderer = replace(model.orderer, judge=model.judge)
    [ranking] = orderer.rank([Shuffled(sentences)])
    chance = min(ranking.chances[0] or 0, 1 - 1e-9)
    return log(chance / (1 - chance)) if ranking.orders[0] == sorted(ranking.orders[0]) else -np.inf
