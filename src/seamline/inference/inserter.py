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
# `judged_within` was chosen on four-slot validation prose, so the judge reads every slot of more.
FEW_SLOTS = 5
JUDGE_PER_ORDERER = 0.8  # how the judge's score moves with the orderer's, on validation prose


class Evidence(NamedTuple):
    """What the orderer and the judge say of one question's slots."""

    scores: np.ndarray  # [slots, scorers]: the orderer's, then the judge's
    verdicts: SlotVerdicts | None  # of the slots that the judge read


class Finalists(NamedTuple):
    """The slots of a question that are still in the running after any screening."""

    slots: list[int]
    scores: np.ndarray  # [those slots, scorers], with any language model's first


@dataclass(frozen=True)
class Inserter:
    """Chooses slots by a weighted sum of the scores of a language model, an orderer and a judge.

    Any of these scorers may be absent.
    """

    weights: np.ndarray  # one for each scorer that is present, in the order below
    likelihood: Likelihood | None = None
    orderer: Orderer | None = None
    judge: Judge | None = None
    belonging: np.ndarray | None = None  # the weights of `fits`; an older run has only three
    # A slot is a finalist if its screening logit trails the best by no more. None: every slot is.
    rivals_within: float | None = None
    # The weights of the orderer and the judge in that logit.
    screening: np.ndarray = field(default_factory=lambda: np.zeros(0))
    # Of a few slots, the judge skips those whose orderer's score trails the best by more.
    judged_within: float | None = None
    filling: np.ndarray | None = None  # the weights of `fill`
    folder: Path | None = None  # of its run, which may hold weights that were fitted later

    def place(self, questions: Sequence[Question]) -> list[Placement]:
        """Return each question's likeliest slot, with the probabilities of all its slots."""
        evidence = self.evidence(questions)
        finalists = self.finalists(questions, evidence)
        return [
            self._placement(question, evidence[number], finalists[number])
            for number, question in enumerate(questions)
        ]

    def evidence(self, questions: Sequence[Question]) -> list[Evidence]:
        """Return the orderer's and the judge's scores of each question's slots."""
        by_orderer = [np.zeros((question.slots, 0)) for question in questions]
        if self.orderer:
            unmarked_questions = [question.units() for question in questions]
            by_orderer = [scores[:, None] for scores in self.orderer.slots(unmarked_questions)]
        if not self.judge:
            return [Evidence(scores, None) for scores in by_orderer]
        worth_judging = [self._slots_to_judge(scores) for scores in by_orderer]
        judge_questions = []
        for question, slots in zip(questions, worth_judging, strict=True):
            units, gaps = marked_units(question)
            judge_questions.append((units, [gaps[slot] for slot in slots]))
        return [
            _combined_evidence(by_orderer[number], worth_judging[number], verdicts)
            for number, verdicts in enumerate(self.judge.slots(judge_questions))
        ]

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
        """Return the few slots that lead the screening, or all slots if there is no screening."""
        logits = self._screening_logits(evidence)
        slots = np.arange(len(logits))
        if self.rivals_within is not None:
            slots = np.sort(np.argsort(-logits, kind="stable")[:MOST_FINALISTS])
            slots = slots[logits[slots] >= logits.max() - self.rivals_within]
        return Finalists(slots.tolist(), evidence.scores[slots])

    def _placement(self, question: Question, evidence: Evidence, finalists: Finalists) -> Placement:
        """Return the best slot, each slot's probability, and the chance that the sentence fits."""
        logits = self._screening_logits(evidence)
        if len(finalists.slots) > 1:  # they share out anew the probability that they had together
            together = np.logaddexp.reduce(logits[finalists.slots])
            logits[finalists.slots] = together + log_softmax(finalists.scores @ self.weights)
        # Ties go by a hash of the segments, with the missing sentence between each two.
        texts = [text for segment in question.segments for text in (segment, question.missing)]
        slot = best_slot(logits.tolist(), texts[:-1])
        fits = None
        if evidence.verdicts and self.belonging is not None:
            features = belonging_features(question, slot, evidence.verdicts)
            fits = float(sigmoid(features[: len(self.belonging)] @ self.belonging))
        return Placement(slot, softmax(logits).tolist(), fits)

    def _slots_to_judge(self, scores: np.ndarray) -> np.ndarray:
        """Return the slots that the judge is to read, given the orderer's scores of all slots."""
        if self.judged_within is None or not self.orderer or len(scores) > FEW_SLOTS:
            return np.arange(len(scores))
        return np.flatnonzero(scores >= scores.max() - self.judged_within)

    def _screening_logits(self, evidence: Evidence) -> np.ndarray:
        """Return each slot's logit from the orderer and the judge, or zeros without screening."""
        if self.rivals_within is None:
            return np.zeros(len(evidence.scores))
        return evidence.scores @ self.screening


def _combined_evidence(
    by_orderer: np.ndarray, judged_slots: np.ndarray, verdicts: SlotVerdicts
) -> Evidence:
    """Return the orderer's and the judge's scores of all slots, side by side.

    `by_orderer` is [slots, 1], or [slots, 0] without an orderer. A slot that the judge did not read
    gets an estimate, from how far it trails the orderer's best slot.
    """
    by_judge = np.zeros(len(by_orderer))
    if len(judged_slots) < len(by_orderer):
        score_of_leader = verdicts.scores[by_orderer[judged_slots].argmax()]
        by_judge = score_of_leader + JUDGE_PER_ORDERER * (by_orderer[:, 0] - by_orderer.max())
    by_judge[judged_slots] = verdicts.scores
    return Evidence(np.column_stack([by_orderer, by_judge]), verdicts)


def as_inserter(core: Orderer | Judge | Inserter) -> Inserter:
    """Return a model as an inserter. An orderer's scores are joined with its judge's."""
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
