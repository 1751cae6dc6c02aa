"""Enhancing PtrNet + Pairwise."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch

from seamline.config.options import EnhancedPointerOptions
from seamline.models.ordering.attordernet import ATTOrderNet
from seamline.models.ordering.numbering import guesses, node_orders
from seamline.models.ordering.pointer import Encoded, Rekey
from seamline.models.solver import Guess, Inputs

PAIR_DROPOUT = 0.1


class PairNetwork(nn.Module):
    """Classifies every pair [x_i; x_j] of a document's sentences into two classes."""

    def __init__(self, size: int, pair_size: int) -> None:
        super().__init__()
        self.left, self.right = (nn.Linear(size, 2 * size, bias=False) for _ in range(2))
        self.hidden = nn.Sequential(
            nn.ReLU(),
            nn.Dropout(PAIR_DROPOUT),
            nn.Linear(2 * size, pair_size, bias=False),
            nn.ReLU(),
            nn.Dropout(PAIR_DROPOUT),
        )
        self.classify = nn.Linear(pair_size, 2)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """Return each pair's features, and the log-probabilities of its two classes.

        Both are [documents, i, j, ...]. The features are the hidden units, then the two
        probabilities.
        """
        units = self.hidden(self.left(x).unsqueeze(2) + self.right(x).unsqueeze(1))
        log_probabilities = self.classify(units).log_softmax(-1)
        return torch.cat([units, log_probabilities.exp()], dim=-1), log_probabilities


def _summed_over(selected: Tensor, features: Tensor) -> Tensor:
    """Sum [documents, i, j, size] features over the j that [documents, states, j] selects."""
    return torch.einsum("dsj,dijf->dsif", selected.to(features), features)


class EnhancedPointer(ATTOrderNet):
    """Yin et al. 2020: ATTOrderNet, with keys remade at each step from pairwise predictions.

    FUTURE, F(i, j), says whether i comes before j. HISTORY, H1(i, j) and H2(i, j), says whether j
    is one or two places before i. With last picks p1 and p2, and unplaced others U:

        m_i = [H1(i, p1); H2(i, p2); sum_U F(i, j) / n; sum_U F(j, i) / n]
        key_i = Wb [Wa m_i; k_i]        loss = pointer loss + weight (L_F + L_H1 + L_H2) / n

    We follow the same lab's later code (IRSEG), not the original release. Departure: in place of
    one sampled negative for each HISTORY positive, all of them share one positive's weight.
    """

    def __init__(self, options: EnhancedPointerOptions, inputs: Inputs) -> None:
        super().__init__(options, inputs)
        self.pair_loss_weight = options.pair_loss_weight
        hidden = options.hidden_size
        self.pairs = nn.ModuleList(
            PairNetwork(self.sentences.size, options.pair_size) for _ in range(3)
        )
        self.summarise = nn.Linear(4 * (options.pair_size + 2), hidden)
        self.merge = nn.Linear(2 * hidden, hidden)

    def loss(self, batch: Batch, answers: Sequence[list[int]]) -> Tensor:
        """Return the pointer's loss plus the weighted cross-entropies of F, H1 and H2."""
        encoded = self.encode(batch)
        orders = node_orders(batch, answers)
        rekey, (future, *histories) = self._pairwise(encoded)
        position = orders.argsort(1)
        real = position < encoded.lengths.view(-1, 1)
        is_pair = real.unsqueeze(2) & real.unsqueeze(1)
        # How far j lies before i; 0 where there is no such pair.
        gap = (position.unsqueeze(2) - position.unsqueeze(1)).masked_fill(~is_pair, 0)
        # Masks pick out the log-probability of each pair's true class.
        pair_terms = future[..., 1] * (gap < 0) + future[..., 0] * (gap > 0)
        for distance, history in enumerate(histories, 1):
            negative = (gap > 0) & (gap != distance)
            share = negative / negative.sum(2, keepdim=True).clamp(min=1)
            pair_terms = pair_terms + history[..., 1] * (gap == distance) + history[..., 0] * share
        pair_likelihood = pair_terms.sum((1, 2)) / encoded.lengths
        order_likelihood = self.decoder.log_likelihood(encoded, orders, rekey)
        return -(order_likelihood + self.pair_loss_weight * pair_likelihood).mean()

    def predict(self, batch: Batch) -> list[Guess]:
        """Return each document's best order in a beam search whose keys change at each step."""
        encoded = self.encode(batch)
        rekey, _ = self._pairwise(encoded)
        return guesses(batch, *self.decoder.search(encoded, self.beam, rekey))

    def _pairwise(self, encoded: Encoded) -> tuple[Rekey, Sequence[Tensor]]:
        """Return the function that remakes the keys, and the log-probabilities of F, H1 and H2."""
        outputs = [network(encoded.inputs) for network in self.pairs]
        (future, one_back, two_back), log_probabilities = zip(*outputs, strict=True)
        off_diagonal = 1 - torch.eye(future.size(1), device=future.device).unsqueeze(-1)
        future = future * off_diagonal / encoded.lengths.view(-1, 1, 1, 1)

        def rekey(last: Tensor, before_last: Tensor, unplaced: Tensor) -> Tensor:
            """Return each sentence's key, given the last two picks and the unplaced sentences."""
            parts = [
                _summed_over(last, one_back),
                _summed_over(before_last, two_back),
                _summed_over(unplaced, future),
                _summed_over(unplaced, future.transpose(1, 2)),
            ]
            summary = self.summarise(torch.cat(parts, dim=-1))
            keys = encoded.keys.unsqueeze(1).expand_as(summary)
            return self.merge(torch.cat([summary, keys], -1))

        return rekey, log_probabilities
