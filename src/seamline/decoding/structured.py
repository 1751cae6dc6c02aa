"""Search and probabilities over orders that are scored by precedence, adjacency and position."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from seamline.decoding.pairwise import best_order

EXACT_UP_TO = 12  # sentences; the table has 2^n rows
STRETCH = 8  # sentences of a longer order that are searched together
_NEVER = -1e9  # finite, so that gradients are too


class OrderScores(NamedTuple):
    """Each is [sentences, sentences], or a batch of those. An order scores the sum of its terms."""

    precedence: Tensor  # [i, j]: i is anywhere before j
    adjacency: Tensor  # [i, j]: i is directly before j
    position: Tensor  # [i, k]: i comes k-th

    def of(self, orders: Tensor) -> Tensor:
        """One document's scores of [orders, sentences]."""
        places = torch.arange(orders.size(1), device=orders.device)
        pairs = self.precedence[orders.unsqueeze(2), orders.unsqueeze(1)].triu(1).sum((1, 2))
        links = self.adjacency[orders[:, :-1], orders[:, 1:]].sum(1)
        return pairs + links + self.position[orders, places].sum(1)

    def padded(self, lengths: Tensor) -> "OrderScores":
        """Of a batch: whatever lies past a document's length scores nothing and keeps its place."""
        places = torch.arange(self.position.size(1), device=lengths.device)
        real = places < lengths.view(-1, 1)
        both = real.unsqueeze(2) & real.unsqueeze(1)
        fixed = (places.view(-1, 1) != places) * _NEVER
        return OrderScores(
            self.precedence * both, self.adjacency * both, self.position.where(both, fixed)
        )


class Decoded(NamedTuple):
    order: list[int]
    log_probability: float
    precedence: Tensor  # [i, j]: the probability that i comes before j


def log_partition(scores: OrderScores) -> Tensor:
    """For each document of a batch, log sum exp of the scores of all its orders."""
    return _over_orders(scores, lambda totals: totals.logsumexp(-1))


def decode(documents: list[OrderScores]) -> list[Decoded]:
    """Exact up to EXACT_UP_TO sentences. Ties go by index, so number sentences by content."""
    found: dict[int, Decoded] = {}
    sizes = [len(scores.position) for scores in documents]
    for size in set(sizes):
        same = [index for index, own in enumerate(sizes) if own == size]
        group = [documents[index] for index in same]
        decoded = _exact(group) if size <= EXACT_UP_TO else map(_by_stretches, group)
        found.update(zip(same, decoded, strict=True))
    return [found[index] for index in range(len(documents))]


def _over_orders(scores: OrderScores, reduce: Callable[[Tensor], Tensor]) -> Tensor:
    """Held and Karp's recursion over (the set of sentences placed, the last of them)."""
    size, device = scores.position.size(1), scores.position.device
    precedence = scores.precedence * (1 - torch.eye(size, device=device))
    after = scores.adjacency.transpose(1, 2).unsqueeze(1)
    totals = None
    for place, (members, without) in enumerate(_subsets(size, device)):
        gains = members.to(precedence) @ precedence + scores.position[:, None, :, place]
        if totals is not None:
            earlier = totals.index_select(1, without.flatten()).unflatten(1, without.shape)
            gains = gains + reduce(earlier + after)
        totals = gains.masked_fill(~members, _NEVER)
    assert totals is not None
    return reduce(totals[:, 0])


@cache
def _subsets(size: int, device: torch.device) -> list[tuple[Tensor, Tensor]]:
    """For 1, 2, ... members: each set's members, and its number without each of them."""
    sets, bits = torch.arange(1 << size), 1 << torch.arange(size)
    members = (sets.view(-1, 1) & bits) > 0
    number, layers = torch.zeros_like(sets), []
    for count in range(1, size + 1):
        layer = sets[members.sum(1) == count]
        number[layer] = torch.arange(len(layer))
        without = number[layer.view(-1, 1) ^ bits] * members[layer]
        layers.append((members[layer].to(device), without.to(device)))
    return layers


def _exact(documents: list[OrderScores]) -> list[Decoded]:
    """A maximum's gradient marks the terms that it used, and a log-sum's gives their chances."""
    parts = (torch.stack(part).detach().double() for part in zip(*documents, strict=True))
    scores = OrderScores(*(part.requires_grad_() for part in parts))
    with torch.enable_grad():
        best, total = _over_orders(scores, lambda t: t.max(-1).values), log_partition(scores)
        [placed] = torch.autograd.grad(best.sum(), scores.position)
        [before] = torch.autograd.grad(total.sum(), scores.precedence)
    orders, chances = placed.argmax(1).tolist(), (best - total).clamp(max=0).tolist()
    return list(map(Decoded, orders, chances, before.clamp(0, 1).cpu()))


def _by_stretches(scores: OrderScores) -> Decoded:
    """Start from the pairs' best order, and search overlapping stretches of it while that gains.

    The probability is the product of the stretches' own, each given the rest: an estimate.
    """
    scores = OrderScores(*(part.detach().cpu().double() for part in scores))
    order, size = best_order(scores.precedence.numpy()), len(scores.position)
    total = -torch.inf
    while (latest := scores.of(torch.tensor([order])).item()) > total + 1e-9:
        total = latest
        for start in [*range(0, size - STRETCH, STRETCH // 2), size - STRETCH]:
            [found] = _exact([_stretch(scores, order, start)])
            order[start : start + STRETCH] = [order[start + index] for index in found.order]
    stretches = [_stretch(scores, order, start) for start in range(0, size - 1, STRETCH - 1)]
    chance = sum(found.log_probability for found in decode(stretches))
    before = (scores.precedence - scores.precedence.T).mul(size / 2).sigmoid().fill_diagonal_(0)
    return Decoded(order, chance, before)


def _stretch(scores: OrderScores, order: list[int], start: int) -> OrderScores:
    """The scores of STRETCH places of `order`, with everything around them held still."""
    inside = order[start : start + STRETCH]
    end = start + len(inside)
    position = scores.position[inside, start:end]
    if start:
        position += pad(scores.adjacency[order[start - 1], inside, None], (0, len(inside) - 1))
    if end < len(order):
        position += pad(scores.adjacency[inside, order[end], None], (len(inside) - 1, 0))
    among = (part[inside][:, inside] for part in (scores.precedence, scores.adjacency))
    return OrderScores(next(among), next(among), position)
