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
from seamline.inference.belonging import belonging_features
from seamline.inference.judge import Judge, SlotVerdicts, marked_units
from seamline.inference.likelihood import Likelihood
from seamline.inference.orderer import Orderer
from seamline.text.question import Question

MOST_FINALISTS = 4  # slots that the language model reads after a screening
FEW_SLOTS = 5  # `judged_within` was chosen on exam questions, so the judge reads every slot of more
JUDGE_PER_ORDERER = 0.8  # how the judge's score moves with the orderer's, on validation prose


class Evidence(NamedTuple):
    scores: np.ndarray  # [slots, scorers]: the orderer's, then the judge's
    verdicts: SlotVerdicts | None  # of the slots that the judge read


class Finalists(NamedTuple):
    """The slots of a question that are still in the running after any screening."""

    slots: list[int]
    scores: np.ndarray  # [those slots, scorers], with any language model's first


@dataclass(frozen=True)
class Inserter:
    weights: np.ndarray
    likelihood: Likelihood | None = None
    orderer: Orderer | None = None
    judge: Judge | None = None
    belonging: np.ndarray | None = None  # an older run weighs only the first three features
    rivals_within: float | None = None
    screening: np.ndarray = field(default_factory=lambda: np.zeros(0))
    judged_within: float | None = None
    filling: np.ndarray | None = None  # the weights of `fill`
    folder: Path | None = None  # of its run, which may hold weights that were fitted later

    def place(self, questions: Sequence[Question]) -> list[Placement]:
        evidence = self.evidence(questions)
        finalists = self.finalists(questions, evidence)
        return list(map(self._placement, questions, evidence, finalists))

    def evidence(self, questions: Sequence[Question]) -> list[Evidence]:
        """Return the orderer's and the judge's scores of each question's slots."""
        by_orderer = [np.zeros((question.slots, 0)) for question in questions]
        if self.orderer:
            plain = [question.units() for question in questions]
            by_orderer = [scores[:, None] for scores in self.orderer.slots(plain)]
        if not self.judge:
            return [Evidence(scores, None) for scores in by_orderer]
        worth_judging = [self._worth_judging(scores) for scores in by_orderer]
        asked = []
        for question, slots in zip(questions, worth_judging, strict=True):
            units, gaps = marked_units(question)
            asked.append((units, [gaps[slot] for slot in slots]))
        return list(map(_joined, by_orderer, worth_judging, self.judge.slots(asked)))

    def finalists(self, questions: Sequence[Question], evidence: list[Evidence]) -> list[Finalists]:
        """Return each question's finalists. A language model reads them if there are several."""
        finalists = [self._leading_slots(of_question) for of_question in evidence]
        if not self.likelihood:
            return finalists
        undecided = [number for number, leading in enumerate(finalists) if len(leading.slots) > 1]
        asked = [questions[number].among(finalists[number].slots) for number in undecided]
        for number, gains in zip(undecided, self.likelihood.gains(asked), strict=True):
            slots, scores = finalists[number]
            finalists[number] = Finalists(slots, np.column_stack([gains, scores]))
        return finalists

    def _leading_slots(self, evidence: Evidence) -> Finalists:
        logits = self._screened(evidence)
        slots = np.arange(len(logits))
        if self.rivals_within is not None:
            slots = np.sort(np.argsort(-logits, kind="stable")[:MOST_FINALISTS])
            slots = slots[logits[slots] >= logits.max() - self.rivals_within]
        return Finalists(slots.tolist(), evidence.scores[slots])

    def _placement(self, question: Question, evidence: Evidence, finalists: Finalists) -> Placement:
        logits = self._screened(evidence)
        if len(finalists.slots) > 1:  # they share out anew the probability that they had together
            together = np.logaddexp.reduce(logits[finalists.slots])
            logits[finalists.slots] = together + log_softmax(finalists.scores @ self.weights)
        texts = [text for segment in question.segments for text in (segment, question.missing)]
        slot = best_slot(logits.tolist(), texts[:-1])
        fits = None
        if evidence.verdicts and self.belonging is not None:
            features = belonging_features(question, slot, evidence.verdicts)
            fits = float(sigmoid(features[: len(self.belonging)] @ self.belonging))
        return Placement(slot, softmax(logits).tolist(), fits)

    def _worth_judging(self, scores: np.ndarray) -> np.ndarray:
        if self.judged_within is None or not self.orderer or len(scores) > FEW_SLOTS:
            return np.arange(len(scores))
        return np.flatnonzero(scores >= scores.max() - self.judged_within)

    def _screened(self, evidence: Evidence) -> np.ndarray:
        if self.rivals_within is None:
            return np.zeros(len(evidence.scores))
        return evidence.scores @ self.screening


def _joined(by_orderer: np.ndarray, read: np.ndarray, verdicts: SlotVerdicts) -> Evidence:
    """Put the judge's scores of the slots that it `read` beside the orderer's of all."""
    by_judge = np.zeros(len(by_orderer))
    if len(read) < len(by_orderer):  # an unread slot trails the orderer's first as is usual
        first = verdicts.scores[by_orderer[read].argmax()]
        by_judge = first + JUDGE_PER_ORDERER * (by_orderer[:, 0] - by_orderer.max())
    by_judge[read] = verdicts.scores
    return Evidence(np.column_stack([by_orderer, by_judge]), verdicts)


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
