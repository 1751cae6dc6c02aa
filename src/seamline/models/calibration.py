"""Fitting the few numbers that turn scores into probabilities."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

PRIOR = 0.5  # pull towards the start, in puzzles' worth of loss; it matters only on tiny data


def fitted_to_choices(start: Tensor, contests: Sequence[tuple[np.ndarray, int]]) -> Tensor:
    """For a softmax over each contest's rows of evidence, of which one is right."""
    if not contests:
        return start
    tables = [(torch.from_numpy(rows), right) for rows, right in contests]
    return fitted(
        start, lambda w: -torch.stack([(e @ w).log_softmax(0)[k] for e, k in tables]).sum()
    )


def fitted_to_outcomes(start: Tensor, evidence: np.ndarray, outcomes: Sequence[bool]) -> Tensor:
    """For a sigmoid of each row of evidence."""
    rows, truths = torch.from_numpy(evidence), torch.tensor(outcomes).double()
    return fitted(
        start, lambda w: binary_cross_entropy_with_logits(rows @ w, truths, reduction="sum")
    )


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
