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
from torch.nn.functional import normalize

from seamline.errors import SeamlineError

WINDOW = 2
_TINY = 1e-12


def sbert_wk(hidden_states: Sequence[Tensor]) -> Tensor:
    """Pool unpadded [texts, tokens, size] states, the embedding layer's first."""
    layers = len(hidden_states) - 1
    if layers < 3:
        raise SeamlineError(f"sbert_wk pooling needs 3 or more layers, not {layers}; use mean")
    tokens = max(1, hidden_states[0].size(1) - 1)  # the closing [SEP] is left out
    states = torch.stack([state[:, :tokens] for state in hidden_states[round(layers / 3) :]], dim=2)
    unit = normalize(states.double(), dim=-1)
    cosines = unit @ unit.mT

    variance = cosines.diagonal(1, -2, -1).var(-1, correction=0) + _TINY**2
    weights = _layer_weights(cosines) * (variance / variance.sum(1, keepdim=True)).unsqueeze(-1)
    return torch.einsum("btl,btld->bd", weights.float(), states.float())


def _layer_weights(cosines: Tensor) -> Tensor:
    count = cosines.size(-1)
    novelties, inverse_alignments = [], []
    for layer in range(count):
        # The reference's slice is empty unless a whole window lies to the left; kept for parity.
        context = list(range(layer - WINDOW, layer)) if layer >= WINDOW else []
        context += range(layer + 1, min(layer + WINDOW + 1, count))
        overlap = cosines[..., context, layer]
        ridge = _TINY * torch.eye(len(context), dtype=cosines.dtype, device=cosines.device)
        gram = cosines[..., context, :][..., context] + ridge
        projected = (overlap * torch.linalg.solve(gram, overlap.unsqueeze(-1))[..., 0]).sum(-1)
        novelties.append((1 - projected).clamp(min=_TINY).sqrt())
        inverse_alignments.append(projected.sqrt() / overlap.mean(-1) / (len(context) + 1))
    novelty, inverse = torch.stack(novelties, -1), torch.stack(inverse_alignments, -1)
    return (novelty / novelty.sum(-1, keepdim=True) + inverse / inverse.sum(-1, keepdim=True)) / 2
