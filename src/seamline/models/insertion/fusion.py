"""Seamline's own inserters."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import pyarrow as pa
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch_geometric.data import Batch

from seamline import precision
from seamline.cache import remembered
from seamline.config.options import FusionOptions, LikelihoodOptions
from seamline.corpora.questions import Question
from seamline.language.likelihood import Likelihood
from seamline.models.calibration import fitted
from seamline.models.insertion.judge import Judge
from seamline.models.insertion.near_misses import Kind
from seamline.models.insertion.slots import (
    SlotScorer,
    guess_of,
    questions_of,
    slot_loss,
    texts_of,
)
from seamline.models.ordering.one_pass import OnePass
from seamline.models.solver import Guess, Inputs, Solver, Validation, device_of
from seamline.storage import Format, Row

_NUMBERS = pa.list_(pa.float64())
ORDER_SCORES = Format("order_scores", 1, pa.schema([("key", pa.string()), ("scores", _NUMBERS)]))
JUDGED_SLOTS = Format(
    "judged_slots",
    1,
    pa.schema([("key", pa.string()), ("scores", _NUMBERS), ("kinds", pa.list_(_NUMBERS))]),
)
# Raise it when a change gives the same orderer or judge other scores; old ones then go unread.
METHOD = 1
WEIGHT, BELONGING = 0.25, [-1.0, 0.0, 0.0]  # before they are fitted
QUESTIONS_A_STRAY = 3  # in calibration, which makes the prior that a sentence belongs 3 in 4
STRAY_OFFSET = 17  # questions; in a corpus's order, that far away is another document


class _Evidence(NamedTuple):
    scores: Tensor  # [slots, scorers]
    kinds: Tensor | None  # [slots, Kind]: the judge's logits for the missing sentence


class Fusion(SlotScorer):
    """Any of a causal language model, an orderer and a judge, added up. It follows no paper.

        slot's logit = a log p(filled paragraph) + b orderer's score of the order that it gives
                       + c judge's score of the filled paragraph
        fits = sigmoid(u logit p(foreign) + v logit p(foreign or stray) + w)

    a, b and c maximise the likelihood of the validation answers, which also calibrates the softmax.
    The chances in `fits` are the judge's for the missing sentence, as a mean over the slots by the
    judge's own softmax. u, v and w are fitted on the same questions, and on copies of a third of
    them that ask for another one's sentence.
    """

    weights: Tensor
    belonging: Tensor

    def __init__(self, options: LikelihoodOptions | FusionOptions, inputs: Inputs) -> None:
        super().__init__()
        self.likelihood = (
            Likelihood(inputs.encoder, options) if isinstance(options, LikelihoodOptions) else None
        )
        self.orderer: OnePass | None = None
        self.judge: Judge | None = None
        self._identities: dict[str, Row] = {}
        self.register_buffer("weights", torch.full([int(bool(self.likelihood))], WEIGHT))
        self.register_buffer("belonging", torch.tensor(BELONGING))

    def join(self, partner: Solver, revision: str) -> None:
        role = "judge" if isinstance(partner, Judge) else "orderer"
        setattr(self, role, partner)
        self._identities[role] = {role: revision, "method": METHOD} | precision.identity()
        self.weights = self.weights.new_full([len(self.weights) + 1], WEIGHT)

    def forward(self, batch: Batch) -> list[Tensor]:
        return list(map(self._logits, self._evidence(questions_of(batch))))

    def predict(self, batch: Batch) -> list[Guess]:
        return [
            replace(guess_of(self._logits(each), texts), fits=self._fits(each))
            for each, texts in zip(
                self._evidence(questions_of(batch)), texts_of(batch), strict=True
            )
        ]

    def calibrate(self, validation: Validation) -> None:
        questions, evidence, truths = [], [], []
        for batch, answers in validation:
            questions += questions_of(batch)
            evidence += self._evidence(questions_of(batch))
            truths += answers
        self.weights = fitted(
            torch.full_like(self.weights, WEIGHT),
            lambda w: slot_loss([each.scores @ w for each in evidence], truths),
        )
        if self.judge and (strays := with_strays(questions)):
            judged = [*self._judged(questions), *self._judged(strays)]
            signs = torch.stack([_signs(*each) for each in judged])
            belongs = (torch.arange(len(signs)) < len(questions)).double()
            self.belonging = fitted(
                self.belonging.new_tensor(BELONGING),
                lambda w: binary_cross_entropy_with_logits(signs @ w, belongs, reduction="sum"),
            )

    def stored_weights(self) -> dict[str, Tensor]:
        return {"weights": self.weights} | ({"belonging": self.belonging} if self.judge else {})

    def load_weights(self, stored: Mapping[str, Tensor]) -> None:
        shapes = {name: values.shape for name, values in self.stored_weights().items()}
        if shapes != {name: values.shape for name, values in stored.items()}:
            raise RuntimeError("these are the weights of another model")
        for name, values in stored.items():
            setattr(self, name, values.to(self.weights))

    def _logits(self, evidence: _Evidence) -> Tensor:
        return evidence.scores @ self.weights.cpu().double()

    def _fits(self, evidence: _Evidence) -> float | None:
        if evidence.kinds is None:
            return None
        signs = _signs(evidence.scores[:, -1], evidence.kinds)
        return float((signs @ self.belonging.cpu().double()).sigmoid())

    @torch.no_grad()
    def _evidence(self, questions: Sequence[Question]) -> list[_Evidence]:
        columns: list[Sequence[Tensor]] = []
        kinds: Sequence[Tensor | None] = [None] * len(questions)
        if self.likelihood:
            columns.append(self.likelihood.gains(questions, device_of(self), self.cache_dir))
        if self.orderer:
            identity, texts = self._identities["orderer"], _keys(questions)
            found = remembered(self.cache_dir, ORDER_SCORES, identity, texts, self._ask_orderer)
            columns.append(_tensors(found["scores"]))
        if self.judge:
            scores, kinds = zip(*self._judged(questions), strict=True)
            columns.append(scores)
        stacked = (torch.stack(each, dim=1) for each in zip(*columns, strict=True))
        return list(map(_Evidence, stacked, kinds))

    @torch.no_grad()
    def _judged(self, questions: Sequence[Question]) -> list[tuple[Tensor, Tensor]]:
        identity, texts = self._identities["judge"], _keys(questions)
        found = remembered(self.cache_dir, JUDGED_SLOTS, identity, texts, self._ask_judge)
        return list(zip(_tensors(found["scores"]), _tensors(found["kinds"]), strict=True))

    def _ask_orderer(self, texts: list[str]) -> Row:
        assert self.orderer is not None
        sentences, gaps = zip(*map(json.loads, texts), strict=True)
        by_gap = self.orderer.eval().gap_scores(sentences)
        return {"scores": [scores[own].tolist() for scores, own in zip(by_gap, gaps, strict=True)]}

    def _ask_judge(self, texts: list[str]) -> Row:
        assert self.judge is not None
        verdicts = [self.judge.eval().judge_slots(*json.loads(text)) for text in texts]
        return {
            "scores": [each.scores.tolist() for each in verdicts],
            "kinds": [each.kinds.tolist() for each in verdicts],
        }


def with_strays(questions: Sequence[Question]) -> list[Question]:
    """Some of the questions, each with the sentence of a later one."""
    count = len(questions)
    pairs = (
        (questions[k], questions[(k + min(STRAY_OFFSET, count // 2)) % count].missing)
        for k in range(0, count, QUESTIONS_A_STRAY)
    )
    return [
        Question(asked.segments, sentence)
        for asked, sentence in pairs
        if sentence not in asked.filled(0)
    ]


def _signs(scores: Tensor, kinds: Tensor) -> Tensor:
    chances = scores.softmax(0) @ kinds.softmax(1)
    strayed = [chances[Kind.FOREIGN], chances[Kind.FOREIGN] + chances[Kind.STRAY]]
    return torch.cat([torch.stack(strayed).logit(eps=1e-9), scores.new_ones(1)])


def _keys(questions: Sequence[Question]) -> list[str]:
    return [json.dumps(question.units()) for question in questions]


def _tensors(rows: list[list[float]]) -> list[Tensor]:
    return [torch.tensor(row, dtype=torch.double) for row in rows]
