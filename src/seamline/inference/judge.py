"""The judge on plain sentences. models/insertion/judge.py has its formulas."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from seamline.inference.backend import Tokens
from seamline.inference.reader import Reader, Window
from seamline.inference.windows import around_gaps
from seamline.text.question import PARAGRAPH_BREAK, Question
from seamline.text.splitting import split_sentences

JOIN_WEIGHT = 0.5  # the joins that one move breaks are not independent evidence

# The sentences, with the missing one last; and how many of them precede each slot. A sentence may
# start or end with a PARAGRAPH_BREAK.
Slots = tuple[Sequence[str], Sequence[int]]
Orders = tuple[Sequence[str], list[list[int]]]  # sentences, and orders of them


class Kind(IntEnum):
    """What the judge takes a sentence to be, in the place where it reads it."""

    IN_PLACE = 0
    MISPLACED = 1
    STRAY = 2  # from another paragraph of the same document
    FOREIGN = 3  # from another document


class Verdict(NamedTuple):
    """What the judge says of one window."""

    joins: np.ndarray  # logits that the opening, each step and the ending are the author's
    kinds: np.ndarray  # [sentences, Kind] logits

    @property
    def score(self) -> float:
        """Return how well the whole window flows, as a weighted sum of its joins' logits."""
        return JOIN_WEIGHT * float(self.joins.sum())


class SlotVerdicts(NamedTuple):
    """What the judge says of a text with the missing sentence in each of its slots."""

    scores: np.ndarray  # [slots]
    kinds: np.ndarray  # [slots, Kind] logits for the missing sentence


@dataclass(frozen=True)
class Judge:
    """Reads sentences in a given order, and scores each join and each sentence's Kind."""

    reader: Reader
    revision: str | None = None  # of its stored weights, if it has any

    def read(self, documents: Sequence[Sequence[Window]]) -> list[list[Verdict]]:
        """Return the verdict on each window of each document."""
        results = []
        for windows, outputs in zip(documents, self.reader.read(documents), strict=True):
            verdicts = []
            for window, [logits] in zip(windows, outputs, strict=True):
                count = len(window)
                verdicts.append(Verdict(joins=logits[: count + 1, 0], kinds=logits[:count, 1:]))
            results.append(verdicts)
        return results

    def slots(self, questions: Sequence[Slots]) -> list[SlotVerdicts]:
        """Return the verdicts on each question's slots, each with the missing sentence in it.

        In a long text only half a window around a slot is read. So that such runs of sentences can
        be compared, each one's score without the missing sentence is subtracted.
        """
        plans, documents = [], []
        for units, gaps in questions:
            tokens = self.reader.tokenize(units)
            missing = len(units) - 1
            runs = self._runs_around(gaps, self._sizes(units, tokens))
            distinct_runs = list(dict.fromkeys(runs))
            unfilled_runs = distinct_runs if len(distinct_runs) > 1 else []
            orders = []
            for run, gap in zip(runs, gaps, strict=True):
                orders.append([*range(run.start, gap), missing, *range(gap, run.stop)])
            orders += [list(run) for run in unfilled_runs]
            documents.append([self._window(units, tokens, order) for order in orders])
            plans.append((gaps, runs, unfilled_runs))

        results = []
        for (gaps, runs, unfilled_runs), verdicts in zip(plans, self.read(documents), strict=True):
            filled, unfilled = verdicts[: len(gaps)], verdicts[len(gaps) :]
            baselines = {
                run: verdict.score for run, verdict in zip(unfilled_runs, unfilled, strict=True)
            }
            scores, kinds = [], []
            for verdict, run, gap in zip(filled, runs, gaps, strict=True):
                scores.append(verdict.score - baselines.get(run, 0))
                kinds.append(verdict.kinds[gap - run.start])
            results.append(SlotVerdicts(np.array(scores), np.array(kinds, float)))
        return results

    def joins(self, texts: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """Return the logits of each text's joins. A text must fit the window."""
        documents = [[self.reader.tokenize(sentences)] for sentences in texts]
        return [verdict.joins.astype(float) for [verdict] in self.read(documents)]

    def has_room_for(self, sentences: Sequence[str]) -> bool:
        return sum(map(len, self.reader.tokenize(sentences))) <= self.reader.room

    def orders(self, documents: Sequence[Orders]) -> list[np.ndarray]:
        """Return the scores of each document's candidate orders.

        A document gets none if the stretch in which its orders differ does not fit the window.
        """
        windows = [
            self._windows_of_orders(self.reader.tokenize(sentences), orders)
            for sentences, orders in documents
        ]
        return [
            np.array([verdict.score for verdict in verdicts]) for verdicts in self.read(windows)
        ]

    def _sizes(self, units: Sequence[str], tokens: list[Tokens]) -> list[int]:
        """Return each sentence's length in tokens, with any paragraph breaks that are read."""
        sizes = [len(ids) for ids in tokens]
        if not self.reader.reads_breaks:
            return sizes
        return [size + unit.count(PARAGRAPH_BREAK) for size, unit in zip(sizes, units, strict=True)]

    def _runs_around(self, gaps: Sequence[int], sizes: list[int]) -> list[range]:
        """Return the sentences that are read for each gap. The last size is the missing one's."""
        *others, missing = sizes
        if sum(sizes) <= self.reader.room:
            return [range(len(others))] * len(gaps)
        return around_gaps(others, gaps, self.reader.room // 2 - missing)

    def _window(self, units: Sequence[str], tokens: list[Tokens], order: list[int]) -> Window:
        """Return the sentences' tokens in that order, with the breaks between paragraphs."""
        ends_paragraph = [
            units[first].endswith(PARAGRAPH_BREAK) or units[second].startswith(PARAGRAPH_BREAK)
            for first, second in pairwise(order)
        ]
        window = [tokens[index] for index in order]
        return self.reader.with_breaks(window, [*ends_paragraph, False])

    def _windows_of_orders(self, tokens: list[Tokens], orders: list[list[int]]) -> list[Window]:
        """Return a window for each order, less the shared start and end for which there is no room.

        Return none if even the stretch in which the orders differ is too long.
        """
        sizes = [len(tokens[index]) for index in orders[0]]
        by_place = zip(*orders, strict=True)
        differing = [place for place, sentences in enumerate(by_place) if len(set(sentences)) > 1]
        start, end = 0, len(sizes)
        while sum(sizes[start:end]) > self.reader.room:
            shared_before = differing[0] - start
            shared_after = end - 1 - differing[-1]
            if not (shared_before or shared_after):
                return []
            if shared_before > shared_after:
                start += 1
            else:
                end -= 1
        return [[tokens[index] for index in order[start:end]] for order in orders]


def marked_sentences(segment: str) -> list[str]:
    """Return a segment's sentences, with each paragraph break kept in the text of one.

    A break goes at the start of the sentence after it, or else at the end of the last sentence.
    """
    sentences: list[str] = []
    pending = ""
    for paragraph in segment.split(PARAGRAPH_BREAK):
        for sentence in split_sentences(paragraph):
            sentences.append(pending + sentence)
            pending = ""
        pending = PARAGRAPH_BREAK
    if sentences and segment.rstrip(" ").endswith(PARAGRAPH_BREAK):
        sentences[-1] += PARAGRAPH_BREAK
    return sentences


def marked_units(question: Question) -> Slots:
    """Return a question's sentences with the missing one last, and how many precede each slot.

    Unlike in `question.units()`, the breaks between paragraphs are left on the sentences.
    """
    parts = [marked_sentences(segment) for segment in question.segments]
    gaps = list(accumulate(map(len, parts[:-1])))
    return [*(sentence for part in parts for sentence in part), question.missing], gaps
