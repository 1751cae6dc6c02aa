"""SE-GRN with iterative pairwise predictions, as an inserter."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from torch_geometric.data import Batch
from torch_geometric.utils import to_dense_batch

from seamline.config.options import SEGRNOptions
from seamline.models.insertion.slots import SlotScorer, gaps_of
from seamline.models.ordering.grn import GraphRecurrentNetwork
from seamline.models.ordering.numbering import node_orders
from seamline.models.ordering.pointer import Encoded, PointerDecoder
from seamline.models.ordering.sentence_encoders import sentence_encoder
from seamline.models.solver import Inputs
from seamline.text.question import filled_order

SURE, UNKNOWN = 0.99, 0.5
MARGIN = 0.3  # from UNKNOWN, beyond which a pair's direction is taken as settled


class PairClassifier(nn.Module):
    """For each link, the logit that its sender comes before its receiver."""

    def __init__(self, input_size: int, options: SEGRNOptions) -> None:
        super().__init__()
        size = options.hidden_size
        self.graph = GraphRecurrentNetwork(input_size, options)
        self.pair = nn.Sequential(
            nn.Linear(2 * size, size, bias=False),
            nn.ReLU(),
            nn.Dropout(options.dropout),
            nn.Linear(size, 1, bias=False),
        )

    def forward(self, batch: Batch, x: Tensor, u: Tensor, weights: Tensor | None) -> Tensor:
        s, _ = self.graph(batch, x, u, weights)
        a, b = (s.index_select(0, end) for end in batch.edge_index)
        return (self.pair(torch.cat([a, b], 1)) - self.pair(torch.cat([b, a], 1)))[:, 0]


class SEGRN(SlotScorer):
    """Lai et al. 2021, which Wu and Li call SE-GRN. A link carries w = P(its sender comes first).

    One graph network guesses each w. A second, which sums neighbours by w, guesses the unsettled
    ones again, round after round. A third feeds a pointer decoder, and a slot scores the likelihood
    of the order that it gives.

    Departures: the three train side by side on shared inputs, not one after another. The third sums
    neighbours by w, as the second does, where the released code gates on an embedding of w.
    Entities are not linked to each other, and the decoder is the plain one.
    """

    def __init__(self, options: SEGRNOptions, inputs: Inputs) -> None:
        super().__init__()
        self.options = options
        self.words = nn.Embedding(inputs.vocabulary_size, options.word_size)
        self.sentences = sentence_encoder(options, inputs)
        size = self.sentences.size
        self.dropout = nn.Dropout(options.dropout)
        self.initial, self.iterative = PairClassifier(size, options), PairClassifier(size, options)
        self.graph = GraphRecurrentNetwork(size, options)
        self.key = nn.Linear(size + options.hidden_size, options.hidden_size)
        self.decoder = PointerDecoder(size, options.hidden_size)

    def forward(self, batch: Batch) -> list[Tensor]:
        x, u = self._inputs(batch)
        encoded = self._encode(batch, x, u, self.initial(batch, x, u, None))
        gaps = gaps_of(batch)
        by_slot = [
            self.decoder.log_likelihood(
                encoded, _orders(batch, [g[min(slot, len(g) - 1)] for g in gaps])
            )
            for slot in range(max(map(len, gaps)))
        ]
        return [row[: len(g)] for row, g in zip(torch.stack(by_slot, 1), gaps, strict=True)]

    def loss(self, batch: Batch, answers: Sequence[int]) -> Tensor:
        x, u = self._inputs(batch)
        orders = _orders(batch, [g[slot] for g, slot in zip(gaps_of(batch), answers, strict=True)])
        node = torch.arange(len(x), device=x.device) - batch.ptr[batch.batch]
        sender, receiver = orders.argsort(1)[batch.batch, node][batch.edge_index]
        truth = (sender < receiver).to(x)
        # The second network learns to fill in directions that were hidden, in both senses at once.
        drawn = torch.rand(len(x), device=x.device)[batch.edge_index].sum(0).frac()
        shown = (truth * SURE + (1 - truth) * (1 - SURE)).where(
            drawn >= self.options.hidden_pairs, UNKNOWN
        )
        first, again = self.initial(batch, x, u, None), self.iterative(batch, x, u, shown)
        pairs = binary_cross_entropy_with_logits(
            torch.stack([first, again]), truth.expand(2, -1), reduction="sum"
        )
        likelihood = self.decoder.log_likelihood(self._encode(batch, x, u, first), orders)
        return 2 * pairs / max(1, 2 * len(truth)) - likelihood.mean()

    @torch.no_grad()
    def directions(self, batch: Batch, x: Tensor, u: Tensor, first: Tensor) -> Tensor:
        weights = _settled(first)
        for _ in range(self.options.rounds):
            before = weights
            weights = before.where(before != UNKNOWN, _settled(self.iterative(batch, x, u, before)))
            if weights.equal(before):
                break
        return weights

    def _inputs(self, batch: Batch) -> tuple[Tensor, Tensor]:
        return self.dropout(self.sentences(batch, self.words)), self.dropout(
            self.words(batch.entity_words)
        )

    def _encode(self, batch: Batch, x: Tensor, u: Tensor, first: Tensor) -> Encoded:
        s, g = self.graph(batch, x, u, self.directions(batch, x, u, first))
        keys = self.key(torch.cat([x, self.dropout(s)], dim=1))
        inputs, keys = (to_dense_batch(values, batch.batch)[0] for values in (x, keys))
        return Encoded(inputs, keys, g, torch.zeros_like(g), batch.ptr.diff())


def _settled(logits: Tensor) -> Tensor:
    lean = logits.sigmoid() - UNKNOWN
    return UNKNOWN + (SURE - UNKNOWN) * lean.sign() * (lean.abs() >= MARGIN)


def _orders(batch: Batch, gaps: list[int]) -> Tensor:
    return node_orders(batch, list(map(filled_order, batch.ptr.diff().tolist(), gaps)))
