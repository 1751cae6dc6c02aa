"""B-TSort."""

from collections.abc import Sequence
from itertools import combinations, pairwise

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
        """Return, for each pair of nodes, the logit that the first comes before the second."""
        firsts = [batch.texts[first] for first, _ in pairs]
        seconds = [batch.texts[second] for _, second in pairs]
        return self.classify(self.pretrained(firsts, seconds))[:, 0]

    def loss(self, batch: Batch, answers: Sequence[list[int]]) -> Tensor:
        """Return the cross-entropy on a draw of each document's pairs, half of them reversed."""
        first_nodes = batch.ptr[:-1].view(-1, 1)  # of each document, among all the batch's nodes
        orders = (node_orders(batch, answers) + first_nodes).tolist()
        pairs = []
        for order, answer in zip(orders, answers, strict=True):
            all_pairs = list(combinations(order[: len(answer)], 2))
            drawn = torch.randperm(len(all_pairs))[: self.pairs]
            pairs += [all_pairs[index] for index in drawn]
        in_order = torch.rand(len(pairs)) < 0.5
        shown = [(a, b) if keep else (b, a) for (a, b), keep in zip(pairs, in_order, strict=True)]
        logits = self(batch, shown)
        return binary_cross_entropy_with_logits(logits, in_order.to(logits))

    def predict(self, batch: Batch) -> list[Guess]:
        """Return each document's order, from a topological sort of its pairs' likelier directions.

        The confidence is the product of the probabilities of all the pairs in that order.
        """
        guesses = []
        for precedence, by_content in zip(self._precedences(batch), sources(batch), strict=True):
            order = topological_order(precedence, by_content)
            confidence = float(np.prod([precedence[a, b] for a, b in combinations(order, 2)]))
            guesses.append(Guess(order, confidence, precedence=precedence.tolist()))
        return guesses

    def _precedences(self, batch: Batch) -> list[np.ndarray]:
        """Return a table for each document, with the probability that i comes before j at [i, j].

        i and j are the puzzle's indices of its sentences.
        """
        node_pairs: list[tuple[int, int]] = []
        for start, end in pairwise(batch.ptr.tolist()):
            node_pairs += combinations(range(start, end), 2)
        probabilities = []
        if node_pairs:
            probabilities = self(batch, node_pairs).double().sigmoid().tolist()

        remaining = iter(probabilities)
        tables = []
        for puzzle_indices in sources(batch):
            precedence = np.zeros((len(puzzle_indices), len(puzzle_indices)))
            # These are the document's node pairs again, in the same order.
            for first, second in combinations(puzzle_indices, 2):
                precedence[first, second] = next(remaining)
                precedence[second, first] = 1 - precedence[first, second]
            tables.append(precedence)
        return tables
