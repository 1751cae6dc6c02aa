"""How clearly the author's own text beats the other answers to a question that is made of it.

All figures are log-odds. The orderer is cheap and screens; the judge is costly, and reads one
wrong answer at a time, so that a caller can stop at the first that is too good.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from seamline.decoding.structured import OrderScores
from seamline.inference.inserter import Inserter
from seamline.inference.windows import longest_run

SCREENED, STRIDE = 10, 3  # sentences in a screening window, and between two windows' starts
OVERLAP = 2  # sentences that two of the judge's screening windows share


class Arrangement(NamedTuple):
    """A passage as one answer leaves it."""

    order: list[int]
    ends_paragraph: list[bool]  # for each place


class Screening:
    """Rough scores for every passage of a section, from a few overlapping readings of it."""

    def __init__(self, model: Inserter, sentences: Sequence[str]) -> None:
        self._model = model
        self._sentences = sentences
        last_start = max(0, len(sentences) - SCREENED)
        self._starts = [*range(0, last_start, STRIDE), last_start]
        self._window_scores: dict[int, OrderScores] = {}  # by the window's start

    def scores(self, start: int, end: int) -> OrderScores:
        """Return the orderer's scores of sentences[start:end], cut from a window around them.

        The passage may have SCREENED - STRIDE + 1 sentences at most.
        """
        covering_starts = [first for first in self._starts if end - SCREENED <= first <= start]
        offset = covering_starts[len(covering_starts) // 2]
        if offset not in self._window_scores:
            sentences = self._sentences[offset : offset + SCREENED]
            self._window_scores[offset] = exact_scores(self._model, sentences)
        window = self._window_scores[offset]
        inside = slice(start - offset, end - offset)
        size = end - start
        # Precedence is scaled to its window's length, and a place there is not one here.
        precedence = window.precedence[inside, inside] * len(window.position) / size
        return OrderScores(precedence, window.adjacency[inside, inside], np.zeros((size, size)))


def firmness_of_joins(
    model: Inserter, sentences: Sequence[str], ends_paragraph: Sequence[bool]
) -> np.ndarray:
    """Return the judge's log-odds that each sentence follows the one before; 0 for the first.

    One reading of a section so shows where its sentences are tied together.
    """
    judge = model.judge
    assert judge
    tokens = judge.reader.with_breaks(judge.reader.tokenize(sentences), ends_paragraph)
    sizes = list(map(len, tokens))
    joins = [0.0]
    while len(joins) < len(sentences):
        start = max(0, len(joins) - OVERLAP)
        run = longest_run(sizes, start, judge.reader.room, SCREENED)
        if run[-1] < len(joins):  # they are so long that the overlap fills the window
            run = [len(joins) - 1, len(joins)]
        [[verdict]] = judge.read([[[tokens[index] for index in run]]])
        joins += verdict.joins[len(joins) - run[0] : len(run)].tolist()
    return np.array(joins)


def exact_scores(model: Inserter, sentences: Sequence[str]) -> OrderScores:
    """Return the orderer's scores from reading just these sentences, unlike a Screening's."""
    assert model.orderer
    return model.orderer.scores([sentences])[0]


def leads(scores: OrderScores, orders: list[list[int]]) -> np.ndarray:
    """Return how far the orderer puts the written order ahead of each of these."""
    written = list(range(len(scores.position)))
    return scores.of([written]) - scores.of(orders)


def fits_the_judge(model: Inserter, sentences: Sequence[str]) -> bool:
    """Say whether the sentences fit the judge's window, even with a break after each."""
    assert model.judge
    reader = model.judge.reader
    return sum(len(tokens) + 1 for tokens in reader.tokenize(sentences)) <= reader.room


def judged_leads(
    model: Inserter,
    sentences: Sequence[str],
    scores: OrderScores,
    written: Arrangement,
    wrong_answers: list[Arrangement],
) -> Iterator[tuple[int, float]]:
    """Yield each wrong answer's index and the author's lead over it, the most tempting first."""
    judge = model.judge
    assert judge
    tokens = judge.reader.tokenize(sentences)

    def judge_score(arrangement: Arrangement) -> float:
        window = [tokens[index] for index in arrangement.order]
        [[verdict]] = judge.read([[judge.reader.with_breaks(window, arrangement.ends_paragraph)]])
        return verdict.score

    orderer_weight, judge_weight = model.weights[-2:]
    orderer_leads = leads(scores, [answer.order for answer in wrong_answers])
    written_score = judge_score(written)
    for index in np.argsort(orderer_leads, kind="stable").tolist():
        judge_lead = written_score - judge_score(wrong_answers[index])
        yield index, float(orderer_weight * orderer_leads[index] + judge_weight * judge_lead)
