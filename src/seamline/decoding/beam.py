"""Beam search over the orders of many documents at once."""

from collections.abc import Callable

import torch
from torch import Tensor

State = tuple[Tensor, ...]  # each [documents, beams, ...]
# (state, the picks so far as [documents, beams, steps]) -> ([documents, beams, sentences], state)
Step = Callable[[State, Tensor], tuple[Tensor, State]]


def beam_search(step: Step, state: State, lengths: Tensor, width: int) -> tuple[Tensor, Tensor]:
    """Return each document's best order, as [documents, longest], and its log-probability.

    `step` gives logits, which are normalised over the sentences not yet placed. `state` starts with
    one beam. A short document's order goes on with its padding, at no cost.
    """
    documents = len(lengths)
    longest = int(lengths.max())
    device = lengths.device
    rows = torch.arange(documents, device=device).unsqueeze(1)
    columns = torch.arange(longest, device=device)
    unplaced = (columns < lengths.view(-1, 1)).unsqueeze(1)
    picks = torch.zeros(documents, 1, 0, dtype=torch.long, device=device)
    scores = torch.zeros(documents, 1, device=device)

    for position in range(longest):
        allowed = torch.where(position < lengths.view(-1, 1, 1), unplaced, columns == position)
        if position < longest - 1:
            logits, state = step(state, picks)
        else:  # the last pick is forced
            logits = torch.zeros_like(allowed, dtype=scores.dtype)
        log_probabilities = logits.masked_fill(~allowed, -torch.inf).log_softmax(-1)
        candidates = (scores.unsqueeze(-1) + log_probabilities).flatten(1)
        beams = min(width, scores.size(1) * (longest - position))
        scores, ranked = candidates.sort(descending=True, stable=True)
        scores = scores[:, :beams]
        parent = ranked[:, :beams] // longest
        pick = ranked[:, :beams] % longest
        picks = torch.cat([picks[rows, parent], pick.unsqueeze(-1)], dim=-1)
        unplaced = unplaced[rows, parent] & (columns != pick.unsqueeze(-1))
        if position < longest - 2:
            state = tuple(_of_parents(part, parent) for part in state)
    return picks[:, 0], scores[:, 0]


def _of_parents(values: Tensor, parent: Tensor) -> Tensor:
    """Return each new beam's values, which are those of the beam that it branched from.

    That is values[document, parent], but copied as whole rows, which is much faster.
    """
    offsets = values.size(1) * torch.arange(len(values), device=values.device).unsqueeze(1)
    rows = values.flatten(0, 1).index_select(0, (offsets + parent).flatten())
    return rows.unflatten(0, parent.shape)
