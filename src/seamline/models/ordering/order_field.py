"""The one-pass orderer's distribution over orders, in batches and with gradients."""

from functools import cache

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import logsigmoid

from seamline.decoding.structured import NEVER, subsets
from seamline.inference.order_scores import position_basis


def batch_scores(
    pairs: Tensor, places: Tensor, lengths: list[int]
) -> tuple[Tensor, Tensor, Tensor]:
    """OrderScores, from a batch of the heads' outputs. Padding scores nothing, and stays put."""
    (first, adjacency), size = pairs.unbind(-1), pairs.size(1)
    count, index = pairs.new_tensor(lengths).view(-1, 1, 1), torch.arange(size, device=pairs.device)
    both = (index < count) & (index < count).mT
    basis = np.stack([np.pad(position_basis(n), [(0, 0), (0, size - n)]) for n in lengths])
    position = (places @ places.new_tensor(basis)).where(both, (index[:, None] != index) * NEVER)
    return logsigmoid(first - first.mT) * 2 / count * both, adjacency * both, position


def log_partition(precedence: Tensor, adjacency: Tensor, position: Tensor) -> Tensor:
    """For each document, log sum exp of the scores of all its orders."""
    size, device = position.size(1), position.device
    precedence = precedence * (1 - torch.eye(size, device=device))
    totals = None
    for place, (members, without) in enumerate(_subsets(size, device)):
        gains = members.to(precedence) @ precedence + position[:, None, :, place]
        if totals is not None:
            earlier = totals.index_select(1, without.flatten()).unflatten(1, without.shape)
            gains = gains + (earlier + adjacency.mT.unsqueeze(1)).logsumexp(-1)
        totals = gains.masked_fill(~members, NEVER)
    assert totals is not None
    return totals[:, 0].logsumexp(-1)


@cache
def _subsets(size: int, device: torch.device) -> list[list[Tensor]]:
    return [[torch.from_numpy(part).to(device) for part in layer] for layer in subsets(size)]
