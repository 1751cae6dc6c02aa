"""The one-pass orderer on plain sentences. models/ordering/one_pass.py has its formulas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import exp

import numpy as np

from seamline.decoding.structured import EXACT_UP_TO, OrderScores
from seamline.inference.answers import Ranking, Shuffled
from seamline.inference.judge import Judge, Rivals, Slots
from seamline.inference.order_scores import averaged
from seamline.inference.reader import Reader
from seamline.inference.rival_orders import RivalOrders, judged
from seamline.inference.shortlist import Shortlist, shortlist
from seamline.inference.windows import covering_neighbours, covering_pairs
from seamline.runtime.hashing import content_order

# An order whose log-probability trails the first by more is not judged: where each is read, and
# where more are considered than are read.
REACH, WIDE_REACH = 3.0, 5.0
ORDERER_OPTIONS = {  # those of a run's options that are fields of an Orderer
    "passes",
    "sure_above",
    "judged_orders",
    "considered_orders",
    "judged_within",
    "consensus",
}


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
    considered_orders: int | None = None
    # For inserting: see `as_inserter`. A run from before orderers could insert has no weights.
    judged_within: float | None = None
    inserting: Mapping[str, np.ndarray] = field(default_factory=dict)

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
        scores = self.scores([document.sentences for document in documents])
        shortlists = [self._shortlist(*pair, top) for pair in zip(scores, documents, strict=True)]
        if not self.judge:
            return shortlists

        searched: dict[int, RivalOrders] = {}
        read_whole: dict[int, Rivals] = {}
        for number, (document, leading) in enumerate(zip(documents, shortlists, strict=True)):
            if exp(leading.own[0]) > self.sure_above or not _is_judged(document):
                continue
            sentences = document.sentences
            near = _within(leading, self.judged_orders, REACH)
            wide = _within(leading, self.considered_orders or 1, WIDE_REACH)
            if wide > 1 and self.judge.has_room_for(sentences):
                searched[number] = RivalOrders(sentences, leading.orders[:wide], leading.own[:wide])
            elif near > 1:
                read_whole[number] = sentences, leading.orders[:near]
        verdicts = judged(self.judge, list(searched.values()), self.judged_orders)
        verdicts += self.judge.orders(list(read_whole.values()))
        for number, verdict in zip([*searched, *read_whole], verdicts, strict=True):
            shortlists[number] = replace(shortlists[number], judged=verdict)
        return shortlists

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

    def _shortlist(self, scores: OrderScores, document: Shuffled, top: int) -> Shortlist:
        rivals = 1
        if self.judge and _is_judged(document):
            rivals = max(self.judged_orders, self.considered_orders or 1)
        return shortlist(scores, document, top, (self.sure_above, rivals), self.consensus)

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


def _is_judged(document: Shuffled) -> bool:
    """Past the exact search, a few orders hold next to none of the probability."""
    return len(document.sentences) <= EXACT_UP_TO or bool(document.options)


def _within(leading: Shortlist, most: int, reach: float) -> int:
    """Return how many of the first orders trail the very first by no more than `reach`."""
    return int((leading.own[:most] >= leading.own[0] - reach).sum())


def _by_content(asked: Shuffled) -> Shuffled:
    source = content_order(asked.sentences)
    first, last = (None if pin is None else source.index(pin) for pin in (asked.first, asked.last))
    options = asked.options and [list(map(source.index, order)) for order in asked.options]
    return Shuffled([asked.sentences[index] for index in source], first, last, options)
