"""Fitting the few numbers that turn scores into probabilities."""

from collections.abc import Callable

import torch
from torch import Tensor

PRIOR = 0.5  # pull towards the start, in puzzles' worth of loss; it matters only on tiny data


def fitted(start: Tensor, loss: Callable[[Tensor], Tensor]) -> Tensor:
    """The weights that minimise `loss`, a convex sum over puzzles."""
    centre = start.detach().cpu().double()
    weights = centre.clone().requires_grad_()
    search = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        search.zero_grad()
        total = loss(weights) + PRIOR * (weights - centre).square().sum()
        total.backward()
        return total

    search.step(step)
    return weights.detach().to(start)
