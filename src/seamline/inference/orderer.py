"""The one-pass orderer on plain sentences. models/ordering/one_pass.py has its formulas."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import exp

import numpy as np

from seamline.decoding.structured import EXACT_UP_TO, OrderScores
from seamline.inference.answers import Ranking, Shuffled
from seamline.inference.judge import Judge, Slots
from seamline.inference.order_scores import averaged
from seamline.inference.reader import Reader
from seamline.inference.shortlist import Shortlist, shortlist
from seamline.inference.windows import covering_neighbours, covering_pairs
from seamline.runtime.hashing import content_order

REACH = 3.0  # an order whose log-probability trails the first by more is not judged


@dataclass(frozen=True)
class Orderer:
    reader: Reader
    passes: int
    sure_above: float
    judged_orders: int
    calibration: np.ndarray
    reranking: np.ndarray
    consensus: float = 0
    judge: Judge | None = None
    revision: str | None = None  # of its stored weights, if it has any

    def rank(self, documents: Sequence[Shuffled], top: int = 1) -> list[Ranking]:
        rankings = []
        for asked, found in zip(documents, self.shortlists(documents, top), strict=True):
            source, found = content_order(asked.sentences), found.reranked(self.reranking)
            nodes = np.argsort(source)
            rankings.append(
                Ranking(
                    [[source[node] for node in order] for order in found.orders[:top]],
                    found.chances(self.calibration)[:top],
                    found.precedence[np.ix_(nodes, nodes)].tolist(),
                )
            )
        return rankings

    def shortlists(self, documents: Sequence[Shuffled], top: int = 1) -> list[Shortlist]:
        """With each document's sentences numbered in content order."""
        documents = list(map(_by_content, documents))
        scores, found, asked = self.scores([each.sentences for each in documents]), [], {}
        for number, (own, document) in enumerate(zip(scores, documents, strict=True)):
            # Past the exact search, a few orders hold next to none of the probability.
            is_judged = self.judge and (len(document.sentences) <= EXACT_UP_TO or document.options)
            most = self.judged_orders if is_judged else 1
            leading = shortlist(own, document, top, (self.sure_above, most), self.consensus)
            found.append(leading)
            near = int((leading.own[:most] >= leading.own[0] - REACH).sum())
            if near > 1 and exp(leading.own[0]) <= self.sure_above:
                asked[number] = document.sentences, leading.orders[:near]
        if self.judge:
            for number, judged in zip(asked, self.judge.orders(list(asked.values())), strict=True):
                found[number] = replace(found[number], judged=judged)
        return found

    def scores(self, documents: Sequence[Sequence[str]]) -> list[OrderScores]:
        """Of a document that does not fit the window, every two blocks are read together."""
        tokens = list(map(self.reader.tokenize, documents))
        windows = [
            [
                window
                for order in self._readings(content_order(texts))
                for window in covering_pairs(list(map(len, own)), order, self.reader.room)
            ]
            for texts, own in zip(documents, tokens, strict=True)
        ]
        return self._averaged(tokens, windows)

    def slots(self, questions: Sequence[Slots]) -> list[np.ndarray]:
        """The score of the order that each slot gives."""
        tokens, windows = [self.reader.tokenize(texts) for texts, _ in questions], []
        for (texts, _), own in zip(questions, tokens, strict=True):
            *sizes, missing = map(len, own)
            room = self.reader.room - missing
            runs = covering_neighbours(sizes, room, EXACT_UP_TO - 1) if sizes else [[]]
            members = ([*run, len(sizes)] for run in runs)
            by_content = ([m[i] for i in content_order([texts[j] for j in m])] for m in members)
            windows.append([reading for run in by_content for reading in self._readings(run)])
        return [
            scores.of_insertions()[list(gaps)]
            for scores, (_, gaps) in zip(self._averaged(tokens, windows), questions, strict=True)
        ]

    def _readings(self, order: Sequence[int]) -> list[list[int]]:
        """Forwards, backwards, and then both again from a later start."""
        turns = (number // 2 * 2 * len(order) // self.passes for number in range(self.passes))
        return [[*order[turn:], *order[:turn]][:: (-1) ** n] for n, turn in enumerate(turns)]

    def _averaged(
        self, tokens: list[list[list[int]]], windows: list[list[list[int]]]
    ) -> list[OrderScores]:
        pairs = zip(tokens, windows, strict=True)
        outputs = self.reader.read([[[own[i] for i in w] for w in each] for own, each in pairs])
        return list(map(averaged, map(len, tokens), windows, outputs))


def _by_content(asked: Shuffled) -> Shuffled:
    source = content_order(asked.sentences)
    first, last = (None if pin is None else source.index(pin) for pin in (asked.first, asked.last))
    options = asked.options and [list(map(source.index, order)) for order in asked.options]
    return Shuffled([asked.sentences[index] for index in source], first, last, options)
