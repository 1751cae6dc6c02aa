"""The inserters on plain text. models/insertion/fusion.py has their formulas."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from seamline.decoding.slots import best_slot
from seamline.decoding.structured import log_softmax, sigmoid, softmax
from seamline.inference.answers import Placement
from seamline.inference.judge import Judge, Kind, SlotVerdicts
from seamline.inference.likelihood import Likelihood
from seamline.inference.orderer import Orderer
from seamline.text.question import Question

MOST_RIVALS = 4  # slots that the language model reads after a screening


class Evidence(NamedTuple):
    scores: np.ndarray  # [slots, scorers]: the orderer's, then the judge's
    verdicts: SlotVerdicts | None


class Contest(NamedTuple):
    slots: list[int]
    scores: np.ndarray  # [those slots, scorers], with any language model's first


@dataclass(frozen=True)
class Inserter:
    weights: np.ndarray
    likelihood: Likelihood | None = None
    orderer: Orderer | None = None
    judge: Judge | None = None
    belonging: np.ndarray | None = None
    rivals_within: float | None = None
    screening: np.ndarray = field(default_factory=lambda: np.zeros(0))

    def place(self, questions: Sequence[Question]) -> list[Placement]:
        evidence, placements = self.evidence(questions), []
        contests = self.contests(questions, evidence)
        for question, own, contest in zip(questions, evidence, contests, strict=True):
            logits = self._screened(own)
            if len(contest.slots) > 1:  # they share out anew the probability that they had together
                together = np.logaddexp.reduce(logits[contest.slots])
                logits[contest.slots] = together + log_softmax(contest.scores @ self.weights)
            texts = [text for each in question.segments for text in (each, question.missing)][:-1]
            fits = None
            if own.verdicts and self.belonging is not None:
                fits = float(sigmoid(signs_of_straying(own.verdicts) @ self.belonging))
            slot = best_slot(logits.tolist(), texts)
            placements.append(Placement(slot, softmax(logits).tolist(), fits))
        return placements

    def evidence(self, questions: Sequence[Question]) -> list[Evidence]:
        asked = [question.units() for question in questions]
        verdicts = self.judge.slots(asked) if self.judge else []
        columns = [self.orderer.slots(asked)] if self.orderer else []
        columns += [[each.scores for each in verdicts]] if verdicts else []
        return [
            Evidence(
                np.array([column[number] for column in columns]).reshape(-1, question.slots).T,
                verdicts[number] if verdicts else None,
            )
            for number, question in enumerate(questions)
        ]

    def contests(self, questions: Sequence[Question], evidence: list[Evidence]) -> list[Contest]:
        """The language model reads only the slots that are still in the running, if two are."""
        found = []
        for own in evidence:
            logits = self._screened(own)
            slots = np.arange(len(logits))
            if self.rivals_within is not None:
                slots = np.sort(np.argsort(-logits, kind="stable")[:MOST_RIVALS])
                slots = slots[logits[slots] >= logits.max() - self.rivals_within]
            found.append(Contest(slots.tolist(), own.scores[slots]))
        if self.likelihood:
            asked = {
                n: questions[n].among(c.slots) for n, c in enumerate(found) if len(c.slots) > 1
            }
            for n, gains in zip(asked, self.likelihood.gains(list(asked.values())), strict=True):
                found[n] = found[n]._replace(scores=np.column_stack([gains, found[n].scores]))
        return found

    def _screened(self, own: Evidence) -> np.ndarray:
        is_screened = self.rivals_within is not None
        return own.scores @ self.screening if is_screened else np.zeros(len(own.scores))


def signs_of_straying(verdicts: SlotVerdicts) -> np.ndarray:
    """logit p(foreign), logit p(foreign or stray) and 1, as means by the judge's own softmax."""
    chances = softmax(verdicts.scores) @ softmax(verdicts.kinds)
    strayed = np.cumsum(chances[[Kind.FOREIGN, Kind.STRAY]]).clip(1e-9, 1 - 1e-9)
    return np.append(np.log(strayed / (1 - strayed)), 1)
