"""Inserters that read no word. They show what the making of the questions gives away."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch

from seamline.config.options import FixedSlotOptions, PositionOptions
from seamline.models.insertion.slots import SlotScorer, gaps_of
from seamline.models.solver import Inputs, device_of


class FixedSlot(SlotScorer):
    """Always the same slot, or the last if there are fewer."""

    gives_probabilities = False

    def __init__(self, options: FixedSlotOptions, inputs: Inputs) -> None:
        super().__init__()
        self.slot = options.slot

    def forward(self, batch: Batch) -> list[Tensor]:
        return [-(torch.arange(count) - self.slot).abs() for count in batch.slots.tolist()]


class Positions(SlotScorer):
    """A network over where a slot lies: among the slots, among the sentences, and from the next."""

    def __init__(self, options: PositionOptions, inputs: Inputs) -> None:
        super().__init__()
        self.score = nn.Sequential(
            nn.Linear(len(_features([0], 0, 1)), options.hidden_size),
            nn.Tanh(),
            nn.Linear(options.hidden_size, 1, bias=False),
        )

    def forward(self, batch: Batch) -> Sequence[Tensor]:
        features = [
            _features(gaps, slot, count)
            for gaps, count in zip(gaps_of(batch), batch.ptr.diff().tolist(), strict=True)
            for slot in range(len(gaps))
        ]
        distances = torch.tensor(features, device=device_of(self)).float()
        return self.score(distances.log1p())[:, 0].split(batch.slots.tolist())


def _features(gaps: list[int], slot: int, count: int) -> list[int]:
    gap, edges = gaps[slot], [0, *gaps, count - 1]
    spaces = [gap - edges[slot], edges[slot + 2] - gap]
    distances = [slot, len(gaps) - 1 - slot, gap, count - 1 - gap, *spaces]
    return [*distances, *(int(distance == 0) for distance in distances)]
