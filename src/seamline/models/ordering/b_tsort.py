"""B-TSort."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from torch_geometric.data import Batch

from seamline.config.options import BTSortOptions
from seamline.decoding.topological import topological_order
from seamline.models.ordering.fine_tuning import TrainableEncoder
from seamline.models.ordering.numbering import node_orders, sources
from seamline.models.solver import Guess, Inputs, Solver


class BTSort(Solver):
    """Prabhumoye et al. 2020: a fine-tuned encoder says whether two sentences are in order.

    Each pair is scored once, the likelier direction is an edge, and a topological sort follows.

    Departures: nodes are numbered by content, where the released code numbers them by their true
    position, which leaks the answer into the breaking of cycles. An epoch may draw only some pairs
    of each document. The encoder is the one in the config; the paper's is BERT-base.
    """

    def __init__(self, options: BTSortOptions, inputs: Inputs) -> None:
        super().__init__()
        self.pairs = options.pairs
        self.pretrained = encoder = TrainableEncoder(inputs.encoder, options.max_tokens)
        self.classify = nn.Sequential(
            nn.Linear(encoder.size, encoder.size), nn.Tanh(), nn.Linear(encoder.size, 1)
        )

    def forward(self, batch: Batch, pairs: list[tuple[int, int]]) -> Tensor:
        """For pairs of nodes, the logit that the first comes before the second."""
        sides = ([batch.texts[node] for node in side] for side in zip(*pairs, strict=True))
        return self.classify(self.pretrained(*sides))[:, 0]

    def loss(self, batch: Batch, answers: Sequence[list[int]]) -> Tensor:
        orders = (node_orders(batch, answers) + batch.ptr[:-1].view(-1, 1)).tolist()
        pairs = []
        for order, answer in zip(orders, answers, strict=True):
            every = list(combinations(order[: len(answer)], 2))
            pairs += [every[index] for index in torch.randperm(len(every))[: self.pairs]]
        in_order = torch.rand(len(pairs)) < 0.5
        shown = [(a, b) if keep else (b, a) for (a, b), keep in zip(pairs, in_order, strict=True)]
        logits = self(batch, shown)
        return binary_cross_entropy_with_logits(logits, in_order.to(logits))

    def predict(self, batch: Batch) -> list[Guess]:
        spans = map(range, batch.ptr[:-1].tolist(), batch.ptr[1:].tolist())
        pairs = [pair for nodes in spans for pair in combinations(nodes, 2)]
        chances = iter(self(batch, pairs).double().sigmoid().tolist() if pairs else [])
        found = []
        for source in sources(batch):
            precedence = np.zeros((len(source), len(source)))
            for a, b in combinations(source, 2):
                precedence[a, b] = next(chances)
                precedence[b, a] = 1 - precedence[a, b]
            order = topological_order(precedence, source)
            confidence = float(np.prod([precedence[a, b] for a, b in combinations(order, 2)]))
            found.append(Guess(order, confidence, precedence=precedence.tolist()))
        return found
