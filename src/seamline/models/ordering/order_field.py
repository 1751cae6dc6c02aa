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
    """Return the three tables of OrderScores, each as [documents, longest, longest].

    `pairs` and `places` are the outputs of OrderHeads. Padding scores nothing, and is barred from
    every place but its own.
    """
    precedes, adjacency = pairs.unbind(-1)
    size = pairs.size(1)
    count = pairs.new_tensor(lengths).view(-1, 1, 1)
    index = torch.arange(size, device=pairs.device)
    both_real = (index < count) & (index < count).mT
    basis = np.stack([np.pad(position_basis(n), [(0, 0), (0, size - n)]) for n in lengths])
    padding_scores = (index[:, None] != index) * NEVER
    position = (places @ places.new_tensor(basis)).where(both_real, padding_scores)
    precedence = logsigmoid(precedes - precedes.mT) * 2 / count * both_real
    return precedence, adjacency * both_real, position


def log_partition(precedence: Tensor, adjacency: Tensor, position: Tensor) -> Tensor:
    """Return, for each document, the log-sum-exp of the scores of all its orders."""
    size, device = position.size(1), position.device
    precedence = precedence * (1 - torch.eye(size, device=device))
    totals = None
    for place, (members, row_without) in enumerate(_subsets(size, device)):
        gains = members.to(precedence) @ precedence + position[:, None, :, place]
        if totals is not None:
            earlier = totals.index_select(1, row_without.flatten()).unflatten(1, row_without.shape)
            gains = gains + (earlier + adjacency.mT.unsqueeze(1)).logsumexp(-1)
        totals = gains.masked_fill(~members, NEVER)
    assert totals is not None
    return totals[:, 0].logsumexp(-1)


@cache
def _subsets(size: int, device: torch.device) -> list[list[Tensor]]:
    """Return the tables of `subsets(size)` as tensors on the device."""
    return [[torch.from_numpy(part).to(device) for part in layer] for layer in subsets(size)]
