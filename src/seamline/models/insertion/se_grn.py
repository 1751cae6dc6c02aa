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
    """Gives each link the logit that its sender comes before its receiver."""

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
        """Return a logit for each link, from sentence vectors `x` and entity vectors `u`."""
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
        """Return, for each question, the log-likelihood of the order that each slot gives."""
        x, u = self._inputs(batch)
        encoded = self._encode(batch, x, u, self.initial(batch, x, u, None))
        gaps_by_question = gaps_of(batch)
        by_slot = []
        for slot in range(max(map(len, gaps_by_question))):
            # A question with fewer slots repeats its last, which is cut off again below.
            gap_of_each_question = [gaps[min(slot, len(gaps) - 1)] for gaps in gaps_by_question]
            by_slot.append(
                self.decoder.log_likelihood(encoded, _orders(batch, gap_of_each_question))
            )
        scores = torch.stack(by_slot, 1)
        return [row[: len(gaps)] for row, gaps in zip(scores, gaps_by_question, strict=True)]

    def loss(self, batch: Batch, answers: Sequence[int]) -> Tensor:
        """Return the two pair classifiers' mean cross-entropies plus the decoder's loss."""
        x, u = self._inputs(batch)
        true_gaps = [gaps[slot] for gaps, slot in zip(gaps_of(batch), answers, strict=True)]
        orders = _orders(batch, true_gaps)
        node_in_question = torch.arange(len(x), device=x.device) - batch.ptr[batch.batch]
        position = orders.argsort(1)[batch.batch, node_in_question]
        sender_position, receiver_position = position[batch.edge_index]
        truth = (sender_position < receiver_position).to(x)

        # The second network learns to fill in directions that were hidden. A link's draw is made
        # from those of its two ends, so that it is hidden in both senses at once.
        draws = torch.rand(len(x), device=x.device)[batch.edge_index].sum(0).frac()
        true_weights = truth * SURE + (1 - truth) * (1 - SURE)
        shown = true_weights.where(draws >= self.options.hidden_pairs, UNKNOWN)
        initial_logits = self.initial(batch, x, u, None)
        iterative_logits = self.iterative(batch, x, u, shown)
        pair_loss = binary_cross_entropy_with_logits(
            torch.stack([initial_logits, iterative_logits]), truth.expand(2, -1), reduction="sum"
        )
        likelihood = self.decoder.log_likelihood(self._encode(batch, x, u, initial_logits), orders)
        return 2 * pair_loss / max(1, 2 * len(truth)) - likelihood.mean()

    @torch.no_grad()
    def directions(self, batch: Batch, x: Tensor, u: Tensor, initial_logits: Tensor) -> Tensor:
        """Return each link's weight, after guessing the unsettled ones again until none changes."""
        weights = _settled(initial_logits)
        for _ in range(self.options.rounds):
            previous = weights
            guessed = _settled(self.iterative(batch, x, u, previous))
            weights = previous.where(previous != UNKNOWN, guessed)
            if weights.equal(previous):
                break
        return weights

    def _inputs(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Return the sentence vectors x and the entity vectors u."""
        x = self.dropout(self.sentences(batch, self.words))
        u = self.dropout(self.words(batch.entity_words))
        return x, u

    def _encode(self, batch: Batch, x: Tensor, u: Tensor, initial_logits: Tensor) -> Encoded:
        """Return the decoder's input, from a graph whose links are weighted by direction."""
        s, g = self.graph(batch, x, u, self.directions(batch, x, u, initial_logits))
        keys = self.key(torch.cat([x, self.dropout(s)], dim=1))
        inputs, keys = (to_dense_batch(values, batch.batch)[0] for values in (x, keys))
        return Encoded(inputs, keys, g, torch.zeros_like(g), batch.ptr.diff())


def _settled(logits: Tensor) -> Tensor:
    """Return SURE or 1 - SURE for each link whose direction is clear, and else UNKNOWN."""
    lean = logits.sigmoid() - UNKNOWN
    return UNKNOWN + (SURE - UNKNOWN) * lean.sign() * (lean.abs() >= MARGIN)


def _orders(batch: Batch, gaps: list[int]) -> Tensor:
    """Return each question's order of nodes, with its missing sentence in the given gap."""
    counts = batch.ptr.diff().tolist()
    orders = [filled_order(count, gap) for count, gap in zip(counts, gaps, strict=True)]
    return node_orders(batch, orders)
