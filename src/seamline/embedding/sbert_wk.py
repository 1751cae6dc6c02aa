"""SBERT-WK pooling (Wang and Kuo 2020), batched.

A token's vectors v_k from the upper two thirds of the layers are fused. With p the projection of
v_k on the span of its neighbours C (the layers within two of it):

    novelty N_k = |v_k - p| / |v_k|
    inverse alignment I_k = 1 / (2 (|C| + 1) mean over c in C of cos(c, p))
    token vector = sum_k v_k (N_k / sum N + I_k / sum I) / 2

The sentence vector is the tokens' mean, weighted by the variance of the cosines between each
token's consecutive layers. The reference takes a QR factorisation for each token and layer; all
the terms follow from the token's Gram matrix, which is what we compute.
"""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import pad

from seamline.errors import SeamlineError

WINDOW = 2
_TINY = 1e-12


def sbert_wk(hidden_states: Sequence[Tensor], lengths: Tensor | None = None) -> Tensor:
    """Return [texts, size] sentence vectors, from every layer's states.

    Each of `hidden_states` is [texts, tokens, size], and the embedding layer's is first. Texts that
    are padded on the right need their `lengths`. A gradient takes the pooling's weights as given.
    """
    layers = len(hidden_states) - 1
    if layers < 3:
        raise SeamlineError(f"sbert_wk pooling needs 3 or more layers, not {layers}; use mean")
    tokens = max(1, hidden_states[0].size(1) - 1)  # the closing [SEP] is left out
    upper_layers = hidden_states[round(layers / 3) :]
    states = torch.stack([state[:, :tokens] for state in upper_layers], dim=2)
    states = states.float()  # [texts, tokens, layers, size]
    with torch.autocast(states.device.type, enabled=False):
        weights = _state_weights(states.detach(), lengths)
        return (weights.float().flatten(1).unsqueeze(1) @ states.flatten(1, 2))[:, 0]


def _state_weights(states: Tensor, lengths: Tensor | None) -> Tensor:
    """Return each state's weight in its sentence's vector, as [texts, tokens, layers]."""
    exact = states if states.device.type == "cpu" else states.double()  # a GPU may round to TF32
    gram = (exact @ exact.mT).double()  # [texts, tokens, layers, layers]
    norms = gram.diagonal(0, -2, -1).sqrt().clamp(min=_TINY)
    cosines = gram / norms.unsqueeze(-1) / norms.unsqueeze(-2)

    variance = cosines.diagonal(1, -2, -1).var(-1, correction=0) + _TINY**2
    if lengths is not None:
        places = torch.arange(states.size(1), device=states.device)
        variance *= places < (lengths.unsqueeze(1) - 1).clamp(min=1)
    layer_weights = _layer_weights(cosines.flatten(0, 1)).unflatten(0, variance.shape)
    token_weights = variance / variance.sum(1, keepdim=True)
    return layer_weights * token_weights.unsqueeze(-1)


def _layer_weights(cosines: Tensor) -> Tensor:
    """Return each layer's weight in its token's vector: (N_k / sum N + I_k / sum I) / 2.

    `cosines` is [tokens, layers, layers], and the result is [tokens, layers].
    """
    count = cosines.size(-1)
    # Layers that are at right angles to all others fill up a short context, and change nothing.
    padded = pad(cosines.permute(1, 2, 0), (0, 0, 0, 2 * WINDOW, 0, 2 * WINDOW))
    padded.diagonal()[:, count:] = 1
    members = torch.tensor(_members(count), device=cosines.device).T  # [members, layers]
    cells = members.unsqueeze(1) * len(padded) + members
    # The cosines among each layer's members, as [members, members, layers, tokens].
    gram = padded.flatten(0, 1).index_select(0, cells.flatten()).unflatten(0, cells.shape)
    context_size = (members[:-1] < count).sum(0).unsqueeze(1)
    mean_overlap = gram[-1, :-1].sum(0) / context_size
    # Gaussian elimination of the context leaves the squared length of what it does not span.
    while len(gram) > 1:
        factors = gram[1:, :1] / (gram[:1, :1] + _TINY)
        gram = torch.addcmul(gram[1:, 1:], factors, gram[:1, 1:], value=-1)
    squared_novelty = gram[0, 0].clamp(_TINY, 1)
    novelty = squared_novelty.sqrt()
    inverse_alignment = (1 - squared_novelty).sqrt() / mean_overlap / (context_size + 1)
    return (novelty / novelty.sum(0) + inverse_alignment / inverse_alignment.sum(0)).T / 2


def _members(count: int) -> list[list[int]]:
    """Return, for each of `count` layers, the indices of its neighbours and then its own.

    Fillers, numbered from `count`, follow the neighbours, so that all the lists are equally long.
    """
    members = []
    for layer in range(count):
        # The reference's slice is empty unless a whole window lies to the left; kept for parity.
        context = list(range(layer - WINDOW, layer)) if layer >= WINDOW else []
        context += range(layer + 1, min(layer + WINDOW + 1, count))
        fillers = range(count, count + 2 * WINDOW - len(context))
        members.append([*context, *fillers, layer])
    return members
