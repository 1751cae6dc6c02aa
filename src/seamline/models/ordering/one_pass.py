"""Seamline's own orderer, as it is trained. inference/orderer.py applies it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

import numpy as np
import torch
from torch import Tensor
from torch_geometric.data import Batch

from seamline.config.options import OnePassOptions
from seamline.decoding.structured import EXACT_UP_TO
from seamline.inference.answers import Shuffled
from seamline.inference.backend import Tokens
from seamline.inference.inserter import Inserter
from seamline.inference.judge import Judge
from seamline.inference.loading import INSERTING, load_on
from seamline.inference.orderer import ORDERER_OPTIONS, Orderer
from seamline.inference.reader import Reader
from seamline.inference.torch_backend import adapters
from seamline.inference.torch_backend.layers import JointEncoder, OrderHeads
from seamline.inference.torch_backend.networks import TorchNetwork
from seamline.inference.windows import drawn_run
from seamline.models.calibration import fitted_to_choices, fitted_to_outcomes
from seamline.models.core_solver import CoreSolver, as_array, core_of, shuffled_in
from seamline.models.joining import fitted_weights
from seamline.models.ordering.nearest_attention import NearestAttention
from seamline.models.ordering.order_field import batch_scores, log_partition
from seamline.models.remembered import remembering
from seamline.models.solver import Inputs, Solver, Validation, device_of
from seamline.runtime.batching import batched
from seamline.runtime.hashing import content_order

# The weights of the confidence, and of the orderer against the judge, before they are fitted.
CALIBRATION = [1.0, 0.0, 0.0]
RERANKING = [1.0, 1.0]
DOCUMENTS_AT_ONCE = 32


class OnePass(CoreSolver):
    """An encoder reads all the sentences at once, and a conditional random field orders them.

        score(o) = 2/n sum_(a<b) log sigmoid(z[o_a, o_b] - z[o_b, o_a])
                   + sum_k adjacency[o_k, o_(k+1)] + sum_k position[o_k, k]
        loss = -log softmax over all orders of score(true order), plus the pairs' own cross-entropy

    It follows no paper. Training shuffles each document afresh, and takes a run of it that fits the
    window. Prediction reads the sentences in content order; of a document that does not fit, it
    reads every two blocks together and averages the scores. The confidence is the field's
    probability p of its answer, calibrated as sigmoid(a logit p + b log n + c).

    Where no order has half of the probability, the likeliest is often far from the true one. With
    `consensus` = w, such a document is searched again, by score(o) + w times the number of its
    pairs that the field expects to be right. p stays the first field's, of the order so found.

    With a judge, where p is low, the leading orders share their probability anew, by the softmax of
    u score(o) + v the judge's score. u, v, a, b and c are fitted on validation data. With
    `considered_orders`, the judge reads few of those, and the others are scored by their joins.

    It also inserts and fills, as a Fusion of itself and its judge would. Those weights are fitted
    on questions that are made of the same validation documents.
    """

    pretrained: JointEncoder
    calibration: Tensor
    reranking: Tensor

    def __init__(self, options: OnePassOptions, inputs: Inputs) -> None:
        super().__init__()
        self.options = options
        size = options.hidden_size
        self.pretrained = JointEncoder(inputs.encoder, options.rank)
        graph = NearestAttention(size) if options.graph_layer else None
        self.heads = OrderHeads(self.pretrained.size, size, options.dropout, graph)
        self.reader = Reader(TorchNetwork(self.pretrained, self.heads), options.max_tokens)
        self.register_buffer("calibration", torch.tensor(CALIBRATION))
        self.register_buffer("reranking", torch.tensor(RERANKING))
        self._judge: Judge | None = None
        self._inserting: dict[str, Tensor] = {}

    @property
    def core(self) -> Orderer:
        return Orderer(
            self.reader,
            **self.options.model_dump(include=ORDERER_OPTIONS),
            calibration=as_array(self.calibration),
            reranking=as_array(self.reranking),
            judge=self._judge,
            inserting={name: as_array(weights) for name, weights in self._inserting.items()},
        )

    def loss(self, batch: Batch, answers: Sequence[list[int]]) -> Tensor:
        """Return the mean loss of the true orders, on a newly shuffled run of each document."""
        runs = [
            self._drawn_run(self.reader.tokenize(document))
            for document in self._in_true_order(batch, answers)
        ]
        shuffles = [torch.randperm(len(run)).tolist() for run in runs]
        windows = [[run[i] for i in shuffle] for run, shuffle in zip(runs, shuffles, strict=True)]
        lengths = list(map(len, runs))
        # Each sentence's true place; padding stays where it is.
        longest = max(lengths)
        padded = [[*shuffle, *range(len(shuffle), longest)] for shuffle in shuffles]
        places = self.calibration.new_tensor(padded)
        passages = [self.reader.passage(window) for window in windows]
        pair_outputs, place_outputs = self.heads(*self.pretrained.encode(passages))
        with torch.autocast(places.device.type, enabled=False):
            precedence, adjacency, position = batch_scores(pair_outputs, place_outputs, lengths)
            ahead = places.unsqueeze(1) - places.unsqueeze(2)  # [i, j]: how far j comes after i
            # The three terms of the true order's score.
            pairs = (precedence * (ahead > 0)).sum((1, 2))
            links = (adjacency * (ahead == 1)).sum((1, 2))
            placed = position.gather(2, places.long().unsqueeze(2)).sum((1, 2))
            order_loss = log_partition(precedence, adjacency, position) - pairs - links - placed
            return (order_loss - self.options.pair_loss_weight * pairs).mean()

    def join(self, partner: Solver, revision: str) -> None:
        """Take the partner as the judge that reranks the leading orders."""
        self._judge = cast(Judge, core_of(partner, revision))

    def read_as_shipped(self, folder: Path) -> None:
        shipped = cast(Orderer, load_on(folder, device_of(self).type, alone=True))
        self.reader = replace(self.reader, network=shipped.reader.network)

    def calibrate(self, validation: Validation) -> None:
        """Fit the weights that rerank, that give the confidence, and that insert and fill."""
        documents, answers = [], []
        for batch, orders in validation:
            documents += shuffled_in(batch)
            answers += orders
        self._fit_confidence(documents, answers)
        texts = [
            [document.sentences[index] for index in answer]
            for document, answer in zip(documents, answers, strict=True)
        ]
        unfitted = Inserter(np.zeros(0), orderer=replace(self.core, judge=None), judge=self._judge)
        self._inserting = fitted_weights(remembering(unfitted, self.cache_dir), texts)

    def stored_weights(self) -> dict[str, Tensor]:
        return adapters.compress(self._own_weights()) | self._inserting

    def load_weights(self, stored: Mapping[str, Tensor]) -> None:
        """Load stored weights.

        A run of version 1 lacks `reranking`, and one of version 2 lacks the weights for inserting.
        """
        ordering = {name: values for name, values in stored.items() if name not in INSERTING}
        adapters.load(self._own_weights(), {"reranking": torch.tensor(RERANKING), **ordering})
        self._inserting = {name: stored[name] for name in INSERTING if name in stored}

    def settle(self) -> None:
        adapters.merge(self.pretrained.transformer)

    def _fit_confidence(self, documents: list[Shuffled], answers: list[list[int]]) -> None:
        """Fit the weights that rerank the leading orders, and then those of the confidence."""
        core = remembering(self.core, self.cache_dir)
        shortlists = []
        for part in batched(documents, DOCUMENTS_AT_ONCE):
            shortlists += core.shortlists(part)
        true_orders = [  # with the sentences numbered in content order, as in a shortlist
            [content_order(document.sentences).index(index) for index in answer]
            for document, answer in zip(documents, answers, strict=True)
        ]
        choices = [
            (leading.judged_scores, leading.orders.index(true_order))
            for leading, true_order in zip(shortlists, true_orders, strict=True)
            if true_order in leading.orders[: len(leading.judged)]
        ]
        self.reranking = fitted_to_choices(self.reranking.new_tensor(RERANKING), choices)
        reranked = [leading.reranked(as_array(self.reranking)) for leading in shortlists]
        self.calibration = fitted_to_outcomes(
            self.calibration.new_tensor(CALIBRATION),
            np.array([leading.evidence for leading in reranked]),
            [
                leading.orders[0] == true_order
                for leading, true_order in zip(reranked, true_orders, strict=True)
            ],
        )

    def _own_weights(self) -> dict[str, Tensor]:
        """Return the adapters, the heads, and the fitted weights for ordering."""
        fitted = {"calibration": self.calibration, "reranking": self.reranking}
        return adapters.own_weights(self) | fitted

    def _in_true_order(self, batch: Batch, answers: Sequence[list[int]]) -> list[list[str]]:
        """Return each document as it was written, and a random share of them in lower case."""
        lowered = (torch.rand(len(answers)) < self.options.lower_case).tolist()
        documents = []
        for puzzle, answer, is_lowered in zip(shuffled_in(batch), answers, lowered, strict=True):
            sentences = [puzzle.sentences[index] for index in answer]
            if is_lowered:
                sentences = [sentence.lower() for sentence in sentences]
            documents.append(sentences)
        return documents

    def _drawn_run(self, tokens: list[Tokens]) -> list[Tokens]:
        """Return the sentences that fit the window, from the start or the end with even odds."""
        sizes = list(map(len, tokens))
        from_start = bool(torch.rand(()) < 0.5)
        return tokens[drawn_run(sizes, self.reader.room, EXACT_UP_TO, from_start)]
