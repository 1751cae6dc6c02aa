"""The one-pass orderer's optional graph layer."""

import torch
from torch import Tensor
from torch.nn.functional import normalize
from torch_geometric.nn import DenseGATConv

NEIGHBOURS = 2  # as in Pruned Graph
HEADS = 4


class NearestAttention(DenseGATConv):
    """Graph attention over links from each sentence to its nearest by cosine."""

    def __init__(self, size: int) -> None:
        super().__init__(size, size // HEADS, HEADS)

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        """Return new [documents, sentences, size] vectors. `lengths` tell which are padding."""
        size, device = vectors.size(1), vectors.device
        real = torch.arange(size, device=device) < lengths.view(-1, 1)
        allowed = real.unsqueeze(1) & real.unsqueeze(2) & ~torch.eye(size, device=device).bool()
        unit = normalize(vectors.detach(), dim=2)
        similarity = (unit @ unit.mT).masked_fill(~allowed, -torch.inf)
        nearest = similarity.topk(min(NEIGHBOURS, size), dim=2).indices
        chosen = torch.zeros_like(allowed).scatter_(2, nearest, True) & allowed
        return super().forward(vectors, (chosen | chosen.mT).float())
