"""The one-pass orderer on plain sentences. models/ordering/one_pass.py has its formulas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import exp

import numpy as np

from seamline.decoding.structured import EXACT_UP_TO, OrderScores
from seamline.inference.answers import Ranking, Shuffled
from seamline.inference.backend import Tokens
from seamline.inference.judge import Judge, Orders, Slots
from seamline.inference.order_scores import averaged
from seamline.inference.reader import Reader
from seamline.inference.rival_orders import RivalOrders, judged
from seamline.inference.shortlist import Shortlist, shortlist
from seamline.inference.windows import covering_neighbours, covering_pairs
from seamline.runtime.hashing import content_order

# The judge scores no order whose log-probability trails the best one's by more than this.
READ_MARGIN = 3.0  # where it reads every order that it scores
CONSIDERED_MARGIN = 7.0  # where it reads a few, and scores the others by their joins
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
    """Scores and ranks the orders of sentences. Where it is unsure, a judge may rerank them."""

    reader: Reader
    passes: int  # how often a document is read, each time in another order
    sure_above: float  # a best order with more probability than this needs no judge
    judged_orders: int  # the most orders of one document that the judge reads
    calibration: np.ndarray  # the weights of `Shortlist.chances`
    reranking: np.ndarray  # the weights of `Shortlist.reranked`
    consensus: float = 0  # see `shortlist`
    judge: Judge | None = None
    revision: str | None = None  # of its stored weights, if it has any
    considered_orders: int | None = None  # the most that are scored from the judge's readings
    # For inserting: see `as_inserter`. A run from before orderers could insert has no weights.
    judged_within: float | None = None
    inserting: Mapping[str, np.ndarray] = field(default_factory=dict)

    def rank(self, documents: Sequence[Shuffled], top: int = 1) -> list[Ranking]:
        """Return each document's `top` likeliest orders, with their calibrated probabilities.

        An order lists indices into the document's sentences as they were given.
        """
        rankings = []
        shortlists = self.shortlists(documents, top)
        for document, before_reranking in zip(documents, shortlists, strict=True):
            leading = before_reranking.reranked(self.reranking)
            # A shortlist numbers the sentences in content order. These convert in each direction.
            given_index = content_order(document.sentences)
            content_index = np.argsort(given_index)
            orders = [[given_index[index] for index in order] for order in leading.orders[:top]]
            chances = leading.chances(self.calibration)[:top]
            precedence = leading.precedence[np.ix_(content_index, content_index)]
            rankings.append(Ranking(orders, chances, precedence.tolist()))
        return rankings

    def shortlists(self, documents: Sequence[Shuffled], top: int = 1) -> list[Shortlist]:
        """Return each document's leading orders, with the judge's scores where it was asked.

        They are not reranked yet, and they number the sentences in content order.
        """
        documents = [_in_content_order(document) for document in documents]
        all_scores = self.scores([document.sentences for document in documents])
        shortlists = [
            self._shortlist(scores, document, top)
            for scores, document in zip(all_scores, documents, strict=True)
        ]
        if not self.judge:
            return shortlists

        # What the judge is to score, by the document's index.
        to_estimate: dict[int, RivalOrders] = {}  # many orders, from the joins of a few readings
        to_read: dict[int, Orders] = {}  # a few orders, with a reading of each
        for number, (document, leading) in enumerate(zip(documents, shortlists, strict=True)):
            is_sure = exp(leading.log_probabilities[0]) > self.sure_above
            if is_sure or not _is_worth_judging(document):
                continue
            sentences = document.sentences
            read_count = _count_within(leading, self.judged_orders, READ_MARGIN)
            rival_count = _count_within(leading, self.considered_orders or 1, CONSIDERED_MARGIN)
            if rival_count > 1 and self.judge.has_room_for(sentences):
                priors = leading.log_probabilities[:rival_count]
                to_estimate[number] = RivalOrders(sentences, leading.orders[:rival_count], priors)
            elif read_count > 1:
                to_read[number] = sentences, leading.orders[:read_count]
        judge_scores = judged(self.judge, list(to_estimate.values()), self.judged_orders)
        judge_scores += self.judge.orders(list(to_read.values()))
        for number, order_scores in zip([*to_estimate, *to_read], judge_scores, strict=True):
            shortlists[number] = replace(shortlists[number], judged=order_scores)
        return shortlists

    def scores(self, documents: Sequence[Sequence[str]]) -> list[OrderScores]:
        """Return the tables that score any order of each document, indexed by its given sentences.

        A document that does not fit the window is cut into blocks, and every two are read together.
        """
        tokens = [self.reader.tokenize(sentences) for sentences in documents]
        windows = []
        for sentences, sentence_tokens in zip(documents, tokens, strict=True):
            sizes = [len(ids) for ids in sentence_tokens]
            document_windows = []
            for order in self._reading_orders(content_order(sentences)):
                document_windows += covering_pairs(sizes, order, self.reader.room)
            windows.append(document_windows)
        return self._mean_scores(tokens, windows)

    def slots(self, questions: Sequence[Slots]) -> list[np.ndarray]:
        """Return, for each question, the score of the text with the missing sentence in each slot.

        The text is read in overlapping runs of sentences, each together with the missing one.
        """
        tokens = [self.reader.tokenize(sentences) for sentences, _ in questions]
        windows = []
        for (sentences, _), sentence_tokens in zip(questions, tokens, strict=True):
            *sizes, missing_size = map(len, sentence_tokens)
            missing_index = len(sizes)
            room = self.reader.room - missing_size
            runs = covering_neighbours(sizes, room, EXACT_UP_TO - 1) if sizes else [[]]
            question_windows = []
            for run in runs:
                members = [*run, missing_index]
                by_content = content_order([sentences[index] for index in members])
                question_windows += self._reading_orders([members[place] for place in by_content])
            windows.append(question_windows)
        all_scores = self._mean_scores(tokens, windows)
        return [
            scores.of_insertions()[list(gaps)]
            for scores, (_, gaps) in zip(all_scores, questions, strict=True)
        ]

    def _shortlist(self, scores: OrderScores, document: Shuffled, top: int) -> Shortlist:
        """Return a document's `top` orders, and more if the judge may be asked about them."""
        top_if_unsure = 1
        if self.judge and _is_worth_judging(document):
            top_if_unsure = max(self.judged_orders, self.considered_orders or 1)
        return shortlist(scores, document, top, self.consensus, self.sure_above, top_if_unsure)

    def _reading_orders(self, order: Sequence[int]) -> list[list[int]]:
        """Return the order in which each pass reads these sentences.

        The first is `order` and the second its reverse. Later passes repeat that from later starts.
        """
        reading_orders = []
        for number in range(self.passes):
            is_backwards = number % 2 == 1
            forward_number = number - 1 if is_backwards else number
            start = forward_number * len(order) // self.passes
            rotated = [*order[start:], *order[:start]]
            reading_orders.append(rotated[::-1] if is_backwards else rotated)
        return reading_orders

    def _mean_scores(
        self, tokens: list[list[Tokens]], windows: list[list[list[int]]]
    ) -> list[OrderScores]:
        """Run the network on every window, and return each document's mean scores over its windows.

        `tokens[d][s]` are the tokens of sentence s of document d. `windows[d][w]` lists the
        sentences that window w of that document reads, by their indices.
        """
        inputs = []
        for sentence_tokens, document_windows in zip(tokens, windows, strict=True):
            inputs.append([[sentence_tokens[i] for i in window] for window in document_windows])
        scores = []
        for number, outputs in enumerate(self.reader.read(inputs)):
            sentence_count = len(tokens[number])
            scores.append(averaged(sentence_count, windows[number], outputs))
        return scores


def _is_worth_judging(document: Shuffled) -> bool:
    """Say whether a document is short enough for the exact search, or allows only listed orders.

    In any other, the few orders that a judge can read hold next to none of the probability.
    """
    return len(document.sentences) <= EXACT_UP_TO or bool(document.options)


def _count_within(leading: Shortlist, most: int, margin: float) -> int:
    """Return how many of the first `most` orders trail the very first by no more than `margin`."""
    cutoff = leading.log_probabilities[0] - margin
    return int((leading.log_probabilities[:most] >= cutoff).sum())


def _in_content_order(document: Shuffled) -> Shuffled:
    """Return the document with its sentences in content order, and its constraints renumbered."""
    given_indices = content_order(document.sentences)
    sentences = [document.sentences[index] for index in given_indices]
    renumbered = given_indices.index
    first = None if document.first is None else renumbered(document.first)
    last = None if document.last is None else renumbered(document.last)
    options = document.options
    if options:
        options = [[renumbered(index) for index in order] for order in options]
    return Shuffled(sentences, first, last, options)
