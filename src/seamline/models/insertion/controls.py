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
        """Return each slot's score, which is minus its distance from the fixed one."""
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
        """Return a logit for each slot of each question, from its position alone."""
        features = [
            _features(gaps, slot, count)
            for gaps, count in zip(gaps_of(batch), batch.ptr.diff().tolist(), strict=True)
            for slot in range(len(gaps))
        ]
        distances = torch.tensor(features, device=device_of(self)).float()
        return self.score(distances.log1p())[:, 0].split(batch.slots.tolist())


def _features(gaps: list[int], slot: int, count: int) -> list[int]:
    """Return six distances that describe where a slot lies, and whether each of them is zero.

    `gaps` says how many sentences precede each slot, and `count` includes the missing sentence.
    """
    gap, last_gap = gaps[slot], count - 1
    previous_gap = gaps[slot - 1] if slot > 0 else 0
    next_gap = gaps[slot + 1] if slot + 1 < len(gaps) else last_gap
    in_slots = [slot, len(gaps) - 1 - slot]
    in_sentences = [gap, last_gap - gap]
    to_neighbours = [gap - previous_gap, next_gap - gap]
    distances = in_slots + in_sentences + to_neighbours
    return distances + [int(distance == 0) for distance in distances]
