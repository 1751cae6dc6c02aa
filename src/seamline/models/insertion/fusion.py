"""Seamline's own inserters."""

import json
from collections.abc import Mapping

import pyarrow as pa
import torch
from torch import Tensor
from torch_geometric.data import Batch

from seamline import precision
from seamline.cache import remembered
from seamline.config.options import LikelihoodOptions
from seamline.errors import SeamlineError
from seamline.language.likelihood import Likelihood
from seamline.models.calibration import fitted
from seamline.models.insertion.slots import SlotScorer, questions_of, slot_loss
from seamline.models.ordering.one_pass import OnePass
from seamline.models.solver import Inputs, Solver, Validation, device_of
from seamline.storage import Format, Row

ORDER_SCORES = Format(
    "order_scores", 1, pa.schema([("key", pa.string()), ("scores", pa.list_(pa.float64()))])
)
# Raise it when a change gives the same orderer other scores; old ones then go unread.
METHOD = 1


class Fusion(SlotScorer):
    """A causal language model, alone or with an orderer. It follows no paper.

        slot's logit = a log p(filled paragraph) + b orderer's score of the order that it gives

    a and b maximise the likelihood of the validation answers, which also calibrates the softmax.
    Alone, a is a temperature and changes no answer.
    """

    weights: Tensor

    def __init__(self, options: LikelihoodOptions, inputs: Inputs) -> None:
        super().__init__()
        self.likelihood = Likelihood(inputs.encoder, options)
        self.orderer: OnePass | None = None
        self.register_buffer("weights", torch.tensor([0.25]))

    def join(self, partner: Solver, revision: str) -> None:
        if not isinstance(partner, OnePass):
            raise SeamlineError("only a one_pass orderer can be fused with a language model")
        self.orderer, self.weights = partner, self.weights.repeat(2)
        self._identity = {"orderer": revision, "method": METHOD} | precision.identity()

    def forward(self, batch: Batch) -> list[Tensor]:
        return [scores @ self.weights.cpu().double() for scores in self._evidence(batch)]

    def calibrate(self, validation: Validation) -> None:
        evidence, truths = [], []
        for batch, answers in validation:
            evidence += self._evidence(batch)
            truths += answers
        self.weights = fitted(self.weights, lambda w: slot_loss([e @ w for e in evidence], truths))

    def stored_weights(self) -> dict[str, Tensor]:
        return {"weights": self.weights}

    def load_weights(self, stored: Mapping[str, Tensor]) -> None:
        if "weights" not in stored or stored["weights"].shape != self.weights.shape:
            raise RuntimeError("these are the weights of another model")
        self.weights = stored["weights"].to(self.weights)

    @torch.no_grad()
    def _evidence(self, batch: Batch) -> list[Tensor]:
        """For each question, [slots, scorers]."""
        questions = questions_of(batch)
        columns = [self.likelihood.gains(questions, device_of(self), self.cache_dir)]
        if self.orderer:
            texts = [json.dumps(question.units()) for question in questions]
            found = remembered(self.cache_dir, ORDER_SCORES, self._identity, texts, self._ordered)
            columns.append([torch.tensor(row, dtype=torch.double) for row in found["scores"]])
        return [torch.stack(scores, dim=1) for scores in zip(*columns, strict=True)]

    def _ordered(self, texts: list[str]) -> Row:
        assert self.orderer is not None
        sentences, gaps = zip(*map(json.loads, texts), strict=True)
        by_gap = self.orderer.eval().gap_scores(sentences)
        return {"scores": [scores[own].tolist() for scores, own in zip(by_gap, gaps, strict=True)]}
