"""Between a puzzle's numbering of its sentences and its graph's, which is by content."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import one_hot
from torch_geometric.data import Batch

from seamline.models.solver import Guess


def sources(batch: Batch) -> list[list[int]]:
    """Return, for each document, each node's index in the puzzle."""
    return [part.tolist() for part in batch.source.cpu().split(batch.ptr.diff().tolist())]


def node_orders(batch: Batch, answers: Sequence[list[int]]) -> Tensor:
    """Return the answers as [documents, longest] orders of nodes.

    A shorter document's order goes on with the numbers of its padding.
    """
    longest = max(map(len, answers))
    orders = [
        [*map(source.index, answer), *range(len(answer), longest)]
        for source, answer in zip(sources(batch), answers, strict=True)
    ]
    return torch.tensor(orders, device=batch.source.device)


def guesses(batch: Batch, orders: Tensor, log_probabilities: Tensor) -> list[Guess]:
    """Return a guess in the puzzle's numbering for each order of nodes."""
    probabilities = log_probabilities.exp().tolist()
    return [
        Guess([source[node] for node in order[: len(source)]], probability)
        for source, order, probability in zip(
            sources(batch), orders.tolist(), probabilities, strict=True
        )
    ]


def order_log_likelihood(logits: Tensor, orders: Tensor, lengths: Tensor) -> Tensor:
    """Return the log-likelihood of picking each order one step at a time.

    `logits` are [documents, steps, sentences], and are normalised over the sentences not yet
    placed.
    """
    longest = orders.size(1)
    picked = one_hot(orders, longest)
    real = torch.arange(longest, device=orders.device) < lengths.view(-1, 1, 1)
    allowed = (real & (picked.cumsum(1) == 0)) | picked.bool()
    log_probabilities = logits.masked_fill(~allowed, -torch.inf).log_softmax(-1)
    return log_probabilities.gather(2, orders.unsqueeze(-1)).sum((1, 2))
