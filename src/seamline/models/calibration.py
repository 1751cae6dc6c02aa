"""Fitting the few numbers that turn scores into probabilities."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

PRIOR = 0.5  # pull towards the start, in puzzles' worth of loss; it matters only on tiny data


def fitted_to_choices(start: Tensor, choices: Sequence[tuple[np.ndarray, int]]) -> Tensor:
    """Return the weights of a softmax over candidates that make the right ones likeliest.

    Each choice is a row of features for each candidate, and the index of the right one.
    """
    if not choices:
        return start
    tables = [(torch.from_numpy(features), right_index) for features, right_index in choices]

    def loss(weights: Tensor) -> Tensor:
        log_probs = [
            (features @ weights).log_softmax(0)[right_index] for features, right_index in tables
        ]
        return -torch.stack(log_probs).sum()

    return fitted(start, loss)


def fitted_to_outcomes(start: Tensor, evidence: np.ndarray, outcomes: Sequence[bool]) -> Tensor:
    """Return the weights of a logistic regression of the outcomes on the rows of `evidence`."""
    features = torch.from_numpy(evidence)
    truths = torch.tensor(outcomes).double()

    def loss(weights: Tensor) -> Tensor:
        return binary_cross_entropy_with_logits(features @ weights, truths, reduction="sum")

    return fitted(start, loss)


def fitted(start: Tensor, loss: Callable[[Tensor], Tensor]) -> Tensor:
    """Return the weights that minimise `loss`, a convex sum, with a slight pull to `start`."""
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
