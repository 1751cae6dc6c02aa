"""Topological Sort, as an inserter."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid, pad
from torch_geometric.data import Batch
from torch_geometric.utils import to_dense_batch

from seamline.config.options import HeadOptions
from seamline.models.insertion.slots import SlotScorer, gaps_of
from seamline.models.solver import Inputs
from seamline.text.question import filled_order


class TopologicalInserter(SlotScorer):
    """Prabhumoye et al. 2020, as Wu and Li use it: a classifier orders each two sentences.

        z(i, j) = MLP([x_i; x_j]) - MLP([x_j; x_i])
        slot's score = sum of log sigmoid z(j, q) over earlier j, and of z(q, j) over later j

    It trains on every pair of the whole paragraph. Departure: the encoder is frozen, like the
    paper's other baselines, where B-TSort fine-tunes one. The paper does not say how a sorted order
    becomes a slot; we take the slot whose implied relations are likeliest.
    """

    def __init__(self, options: HeadOptions, inputs: Inputs) -> None:
        super().__init__()
        self.sides = nn.Sequential(
            nn.Dropout(options.dropout), nn.Linear(inputs.vector_size, 2 * options.hidden_size)
        )
        self.verdict = nn.Linear(options.hidden_size, 1, bias=False)

    def forward(self, batch: Batch) -> list[Tensor]:
        """Return each slot's log-probability that the others lie on the sides that it implies."""
        counts = batch.ptr.diff().tolist()
        scores = []
        for before, count, gaps in zip(
            self._log_precedence(batch), counts, gaps_of(batch), strict=True
        ):
            missing = count - 1
            if_earlier, if_later = before[:missing, missing], before[missing, :missing]
            # In the first gap all others are later, and each gap on makes one more of them earlier.
            gap_scores = if_later.sum() + pad((if_earlier - if_later).cumsum(0), (1, 0))
            scores.append(gap_scores[gaps])
        return scores

    def loss(self, batch: Batch, answers: Sequence[int]) -> Tensor:
        """Return the mean negative log-probability of each pair's true direction."""
        before = self._log_precedence(batch)
        places = torch.full(before.shape[:2], torch.nan)
        counts = batch.ptr.diff().tolist()
        for row, (count, gaps) in enumerate(zip(counts, gaps_of(batch), strict=True)):
            true_order = filled_order(count, gaps[answers[row]])
            places[row, true_order] = torch.arange(count).float()
        is_before = (places.unsqueeze(2) < places.unsqueeze(1)).to(before.device)
        return -(before * is_before).sum() / is_before.sum().clamp(min=1)

    def _log_precedence(self, batch: Batch) -> Tensor:
        """Return the log-probability that i comes before j, as [questions, i, j]."""
        first, second = to_dense_batch(self.sides(batch.x), batch.batch)[0].chunk(2, dim=2)
        z = self.verdict(torch.tanh(first.unsqueeze(2) + second.unsqueeze(1)))[..., 0]
        return logsigmoid(z - z.transpose(1, 2))
