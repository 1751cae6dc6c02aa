"""The judge on plain sentences. models/insertion/judge.py has its formulas."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from seamline.inference.backend import Tokens
from seamline.inference.reader import Reader, Window
from seamline.inference.windows import around_gaps

JOIN_WEIGHT = 0.5  # the joins that one move breaks are not independent evidence

# The sentences, with the missing one last; and how many of them precede each slot.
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
            *tokens, missing = self.reader.tokenize(units)
            sizes, room = list(map(len, tokens)), self.reader.room
            runs = [range(len(tokens))] * len(gaps)
            if sum(sizes) + len(missing) > room:
                runs = around_gaps(sizes, gaps, room // 2 - len(missing))
            places = list(zip(runs, gaps, strict=True))
            unfilled = list(dict.fromkeys(runs)) if len(set(runs)) > 1 else []
            documents.append(
                [
                    [*tokens[run.start : gap], missing, *tokens[gap : run.stop]]
                    for run, gap in places
                ]
                + [tokens[run.start : run.stop] for run in unfilled]
            )
            plans.append((places, unfilled))
        found = []
        for (places, unfilled), verdicts in zip(plans, self.read(documents), strict=True):
            base = {run: v.score for run, v in zip(unfilled, verdicts[len(places) :], strict=True)}
            filled = list(zip(verdicts, places, strict=False))
            scores = [verdict.score - base.get(run, 0) for verdict, (run, _) in filled]
            kinds = [verdict.kinds[gap - run.start] for verdict, (run, gap) in filled]
            found.append(SlotVerdicts(np.array(scores), np.array(kinds, float)))
        return found

    def orders(self, contests: Sequence[Rivals]) -> list[np.ndarray]:
        """Each order's score; none if the stretch in which they differ is beyond the window."""
        documents = [self._differing(self.reader.tokenize(texts), own) for texts, own in contests]
        return [np.array([each.score for each in verdicts]) for verdicts in self.read(documents)]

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
