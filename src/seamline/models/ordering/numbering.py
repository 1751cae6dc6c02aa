"""Converting between the two numberings of a document's sentences.

A puzzle numbers them as they were shuffled, and answers use those indices. Its graph has a node
for each sentence, in content order. `batch.source` holds each node's index in its puzzle, and
`batch.ptr` where each document's nodes start.
"""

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
    orders = []
    for puzzle_indices, answer in zip(sources(batch), answers, strict=True):
        nodes = [puzzle_indices.index(sentence) for sentence in answer]
        padding = range(len(answer), longest)
        orders.append([*nodes, *padding])
    return torch.tensor(orders, device=batch.source.device)


def guesses(batch: Batch, orders: Tensor, log_probabilities: Tensor) -> list[Guess]:
    """Return a guess in the puzzle's numbering for each order of nodes."""
    probabilities = log_probabilities.exp().tolist()
    padded_orders = orders.tolist()
    results = []
    for document, puzzle_index in enumerate(sources(batch)):
        nodes = padded_orders[document][: len(puzzle_index)]
        order = [puzzle_index[node] for node in nodes]
        results.append(Guess(order, probabilities[document]))
    return results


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
