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
Rivals = tuple[Sequence[str], list[list[int]]]  # sentences, and orders of them


class Kind(IntEnum):
    IN_PLACE = 0
    MISPLACED = 1
    STRAY = 2  # from another paragraph of the same document
    FOREIGN = 3  # from another document


class Verdict(NamedTuple):
    joins: np.ndarray  # logits that the opening, each step and the ending are the author's
    kinds: np.ndarray  # [sentences, Kind] logits

    @property
    def score(self) -> float:
        return JOIN_WEIGHT * float(self.joins.sum())


class SlotVerdicts(NamedTuple):
    scores: np.ndarray  # [slots]
    kinds: np.ndarray  # [slots, Kind] logits for the missing sentence


@dataclass(frozen=True)
class Judge:
    reader: Reader
    revision: str | None = None  # of its stored weights, if it has any

    def read(self, documents: Sequence[Sequence[Window]]) -> list[list[Verdict]]:
        return [
            [
                Verdict(logits[: len(window) + 1, 0], logits[: len(window), 1:])
                for window, [logits] in zip(windows, outputs, strict=True)
            ]
            for windows, outputs in zip(documents, self.reader.read(documents), strict=True)
        ]

    def slots(self, questions: Sequence[Slots]) -> list[SlotVerdicts]:
        """In a long text, a slot scores half a window around it, filled less unfilled."""
        plans, documents = [], []
        for units, gaps in questions:
            tokens, missing = self.reader.tokenize(units), len(units) - 1
            runs = self._runs_around(gaps, self._sizes(units, tokens))
            places = list(zip(runs, gaps, strict=True))
            unfilled = list(dict.fromkeys(runs)) if len(set(runs)) > 1 else []
            orders = [
                [*range(run.start, gap), missing, *range(gap, run.stop)] for run, gap in places
            ]
            orders += [list(run) for run in unfilled]
            documents.append([self._window(units, tokens, order) for order in orders])
            plans.append((places, unfilled))
        results = []
        for (places, unfilled), verdicts in zip(plans, self.read(documents), strict=True):
            base = {run: v.score for run, v in zip(unfilled, verdicts[len(places) :], strict=True)}
            filled = list(zip(verdicts, places, strict=False))
            scores = [verdict.score - base.get(run, 0) for verdict, (run, _) in filled]
            kinds = [verdict.kinds[gap - run.start] for verdict, (run, gap) in filled]
            results.append(SlotVerdicts(np.array(scores), np.array(kinds, float)))
        return results

    def joins(self, texts: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """Return the logits of each text's joins. A text must fit the window."""
        documents = [[self.reader.tokenize(sentences)] for sentences in texts]
        return [verdict.joins.astype(float) for [verdict] in self.read(documents)]

    def has_room_for(self, sentences: Sequence[str]) -> bool:
        return sum(map(len, self.reader.tokenize(sentences))) <= self.reader.room

    def orders(self, contests: Sequence[Rivals]) -> list[np.ndarray]:
        """Each order's score; none if the stretch in which they differ is beyond the window."""
        documents = [self._differing(self.reader.tokenize(texts), own) for texts, own in contests]
        return [np.array([each.score for each in verdicts]) for verdicts in self.read(documents)]

    def _sizes(self, units: Sequence[str], tokens: list[Tokens]) -> list[int]:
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
        ends_paragraph = [
            units[first].endswith(PARAGRAPH_BREAK) or units[second].startswith(PARAGRAPH_BREAK)
            for first, second in pairwise(order)
        ]
        window = [tokens[index] for index in order]
        return self.reader.with_breaks(window, [*ends_paragraph, False])

    def _differing(self, tokens: list[Tokens], orders: list[list[int]]) -> list[Window]:
        sizes = [len(tokens[index]) for index in orders[0]]
        changed = [k for k, column in enumerate(zip(*orders, strict=True)) if len(set(column)) > 1]
        start, end = 0, len(sizes)
        while sum(sizes[start:end]) > self.reader.room:
            before, after = changed[0] - start, end - 1 - changed[-1]
            if not (before or after):
                return []
            start, end = (start + 1, end) if before > after else (start, end - 1)
        return [[tokens[index] for index in order[start:end]] for order in orders]


def marked_sentences(segment: str) -> list[str]:
    """Split a segment, and leave each break on the sentence after it, or else on the last one."""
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
    """Return `question.units()`, with the breaks between paragraphs left on the sentences."""
    parts = [marked_sentences(segment) for segment in question.segments]
    gaps = list(accumulate(map(len, parts[:-1])))
    return [*(sentence for part in parts for sentence in part), question.missing], gaps
