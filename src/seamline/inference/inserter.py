"""The inserters on plain text. models/insertion/fusion.py has their formulas."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from seamline.decoding.slots import best_slot
from seamline.decoding.structured import log_softmax, sigmoid, softmax
from seamline.errors import SeamlineError
from seamline.inference.answers import Placement
from seamline.inference.belonging import signs_of_belonging
from seamline.inference.judge import Judge, SlotVerdicts, marked_units
from seamline.inference.likelihood import Likelihood
from seamline.inference.orderer import Orderer
from seamline.text.question import Question

MOST_RIVALS = 4  # slots that the language model reads after a screening
FEW_SLOTS = 5  # `judged_within` was chosen on exam questions, so the judge reads every slot of more
JUDGE_PER_ORDERER = 0.5  # how the judge's score moves with the orderer's, on validation prose


class Evidence(NamedTuple):
    scores: np.ndarray  # [slots, scorers]: the orderer's, then the judge's
    verdicts: SlotVerdicts | None  # of the slots that the judge read


class Contest(NamedTuple):
    slots: list[int]
    scores: np.ndarray  # [those slots, scorers], with any language model's first


@dataclass(frozen=True)
class Inserter:
    weights: np.ndarray
    likelihood: Likelihood | None = None
    orderer: Orderer | None = None
    judge: Judge | None = None
    belonging: np.ndarray | None = None  # an older run weighs only the first three signs
    rivals_within: float | None = None
    screening: np.ndarray = field(default_factory=lambda: np.zeros(0))
    judged_within: float | None = None
    filling: np.ndarray | None = None  # the weights of `fill`
    folder: Path | None = None  # of its run, which may hold weights that were fitted later

    def place(self, questions: Sequence[Question]) -> list[Placement]:
        evidence, placements = self.evidence(questions), []
        contests = self.contests(questions, evidence)
        for question, own, contest in zip(questions, evidence, contests, strict=True):
            logits = self._screened(own)
            if len(contest.slots) > 1:  # they share out anew the probability that they had together
                together = np.logaddexp.reduce(logits[contest.slots])
                logits[contest.slots] = together + log_softmax(contest.scores @ self.weights)
            texts = [text for each in question.segments for text in (each, question.missing)][:-1]
            slot, fits = best_slot(logits.tolist(), texts), None
            if own.verdicts and self.belonging is not None:
                signs = signs_of_belonging(question, slot, own.verdicts)
                fits = float(sigmoid(signs[: len(self.belonging)] @ self.belonging))
            placements.append(Placement(slot, softmax(logits).tolist(), fits))
        return placements

    def evidence(self, questions: Sequence[Question]) -> list[Evidence]:
        asked = [marked_units(question) for question in questions]
        scores = [np.zeros((question.slots, 0)) for question in questions]
        if self.orderer:
            plain = [question.units() for question in questions]
            scores = [each[:, None] for each in self.orderer.slots(plain)]
        if not self.judge:
            return [Evidence(own, None) for own in scores]
        read, found = list(map(self._worth_judging, scores)), []
        verdicts = self.judge.slots(
            [
                (units, [gaps[slot] for slot in slots])
                for (units, gaps), slots in zip(asked, read, strict=True)
            ]
        )
        for own, slots, verdict in zip(scores, read, verdicts, strict=True):
            judged = np.zeros(len(own))
            if len(slots) < len(own):  # an unread slot trails the orderer's first as is usual
                first = verdict.scores[own[slots].argmax()]
                judged = first + JUDGE_PER_ORDERER * (own[:, 0] - own.max())
            judged[slots] = verdict.scores
            found.append(Evidence(np.column_stack([own, judged]), verdict))
        return found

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

    def _worth_judging(self, scores: np.ndarray) -> np.ndarray:
        if self.judged_within is None or not self.orderer or len(scores) > FEW_SLOTS:
            return np.arange(len(scores))
        return np.flatnonzero(scores >= scores.max() - self.judged_within)

    def _screened(self, own: Evidence) -> np.ndarray:
        is_screened = self.rivals_within is not None
        return own.scores @ self.screening if is_screened else np.zeros(len(own.scores))


def as_inserter(core: Orderer | Judge | Inserter) -> Inserter:
    """Return it as an inserter. An orderer joins its own scores with its judge's."""
    if isinstance(core, Inserter):
        return core
    if isinstance(core, Judge):
        return Inserter(np.ones(1), judge=core)
    if not core.inserting:
        raise SeamlineError(
            "this orderer has no weights for inserting; a row that has `start_from` it, with "
            "validation documents and `epochs: 0`, fits them"
        )
    return Inserter(
        core.inserting["weights"],
        orderer=replace(core, judge=None),
        judge=core.judge,
        belonging=core.inserting.get("belonging"),
        judged_within=core.judged_within,
        filling=core.inserting["filling"],
    )
