"""The one-pass orderer on plain sentences. models/ordering/one_pass.py has its formulas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import exp

import numpy as np

from seamline.decoding.structured import EXACT_UP_TO, OrderScores
from seamline.inference.answers import Ranking, Shuffled
from seamline.inference.judge import Judge, Orders, Slots
from seamline.inference.order_scores import averaged
from seamline.inference.reader import Reader
from seamline.inference.rival_orders import RivalOrders, judged
from seamline.inference.shortlist import Shortlist, shortlist
from seamline.inference.windows import covering_neighbours, covering_pairs
from seamline.runtime.hashing import content_order

# An order whose log-probability trails the first by more is not judged: where each is read, and
# where more are considered than are read.
REACH, WIDE_REACH = 3.0, 7.0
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
        for document, judged_list in zip(documents, self.shortlists(documents, top), strict=True):
            leading = judged_list.reranked(self.reranking)
            source = content_order(document.sentences)
            nodes = np.argsort(source)
            rankings.append(
                Ranking(
                    [[source[node] for node in order] for order in leading.orders[:top]],
                    leading.chances(self.calibration)[:top],
                    leading.precedence[np.ix_(nodes, nodes)].tolist(),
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
        read_whole: dict[int, Orders] = {}
        for number, (document, leading) in enumerate(zip(documents, shortlists, strict=True)):
            if exp(leading.log_probabilities[0]) > self.sure_above or not _is_judged(document):
                continue
            sentences = document.sentences
            near = _within(leading, self.judged_orders, REACH)
            wide = _within(leading, self.considered_orders or 1, WIDE_REACH)
            if wide > 1 and self.judge.has_room_for(sentences):
                searched[number] = RivalOrders(
                    sentences, leading.orders[:wide], leading.log_probabilities[:wide]
                )
            elif near > 1:
                read_whole[number] = sentences, leading.orders[:near]
        verdicts = judged(self.judge, list(searched.values()), self.judged_orders)
        verdicts += self.judge.orders(list(read_whole.values()))
        for number, verdict in zip([*searched, *read_whole], verdicts, strict=True):
            shortlists[number] = replace(shortlists[number], judged=verdict)
        return shortlists

    def scores(self, documents: Sequence[Sequence[str]]) -> list[OrderScores]:
        """Of a document that does not fit the window, every two blocks are read together."""
        tokens = [self.reader.tokenize(sentences) for sentences in documents]
        windows = []
        for sentences, ids in zip(documents, tokens, strict=True):
            sizes = [len(sentence) for sentence in ids]
            of_document = []
            for order in self._readings(content_order(sentences)):
                of_document += covering_pairs(sizes, order, self.reader.room)
            windows.append(of_document)
        return self._averaged(tokens, windows)

    def slots(self, questions: Sequence[Slots]) -> list[np.ndarray]:
        """Return the score of the order that each slot gives."""
        tokens = [self.reader.tokenize(sentences) for sentences, _ in questions]
        windows = []
        for (sentences, _), ids in zip(questions, tokens, strict=True):
            *sizes, missing_size = map(len, ids)
            room = self.reader.room - missing_size
            runs = covering_neighbours(sizes, room, EXACT_UP_TO - 1) if sizes else [[]]
            of_question = []
            for run in runs:
                members = [*run, len(sizes)]
                by_content = content_order([sentences[index] for index in members])
                of_question += self._readings([members[place] for place in by_content])
            windows.append(of_question)
        return [
            scores.of_insertions()[list(gaps)]
            for scores, (_, gaps) in zip(self._averaged(tokens, windows), questions, strict=True)
        ]

    def _shortlist(self, scores: OrderScores, document: Shuffled, top: int) -> Shortlist:
        top_if_unsure = 1
        if self.judge and _is_judged(document):
            top_if_unsure = max(self.judged_orders, self.considered_orders or 1)
        return shortlist(scores, document, top, self.consensus, self.sure_above, top_if_unsure)

    def _readings(self, order: Sequence[int]) -> list[list[int]]:
        """Forwards, backwards, and then both again from a later start."""
        readings = []
        for number in range(self.passes):
            start = number // 2 * 2 * len(order) // self.passes
            turned = [*order[start:], *order[:start]]
            readings.append(turned[::-1] if number % 2 else turned)
        return readings

    def _averaged(
        self, tokens: list[list[list[int]]], windows: list[list[list[int]]]
    ) -> list[OrderScores]:
        documents = [
            [[ids[index] for index in window] for window in of_document]
            for ids, of_document in zip(tokens, windows, strict=True)
        ]
        return list(map(averaged, map(len, tokens), windows, self.reader.read(documents)))


def _is_judged(document: Shuffled) -> bool:
    """Past the exact search, a few orders hold next to none of the probability."""
    return len(document.sentences) <= EXACT_UP_TO or bool(document.options)


def _within(leading: Shortlist, most: int, reach: float) -> int:
    """Return how many of the first orders trail the very first by no more than `reach`."""
    return int((leading.log_probabilities[:most] >= leading.log_probabilities[0] - reach).sum())


def _by_content(asked: Shuffled) -> Shuffled:
    source = content_order(asked.sentences)
    first, last = (None if pin is None else source.index(pin) for pin in (asked.first, asked.last))
    options = asked.options and [list(map(source.index, order)) for order in asked.options]
    return Shuffled([asked.sentences[index] for index in source], first, last, options)
