"""From sentence vectors to the scores of precedence, adjacency and position."""

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, logsigmoid, normalize
from torch_geometric.nn import DenseGATConv

from seamline.config.options import OnePassOptions
from seamline.decoding.structured import OrderScores

KNOTS = 5  # evenly spaced places, between which a sentence's position score is interpolated
NEIGHBOURS = 2  # of the graph layer, as in Pruned Graph
HEADS = 4


class OrderHeads(nn.Module):
    def __init__(self, input_size: int, options: OnePassOptions) -> None:
        super().__init__()
        size = options.hidden_size
        self.project = nn.Sequential(
            nn.Dropout(options.dropout), nn.Linear(input_size, size), nn.LayerNorm(size)
        )
        self.graph = DenseGATConv(size, size // HEADS, HEADS) if options.graph_layer else None
        self.roles = nn.Linear(size, 4 * size)
        self.pair = nn.Linear(size, 2, bias=False)
        self.place = nn.Sequential(nn.GELU(), nn.Linear(size, KNOTS + 2, bias=False))

    def forward(self, vectors: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Two scores for each pair of each window, and KNOTS + 2 for each sentence."""
        s = self.project(vectors)
        if self.graph is not None:
            s = s + gelu(self.graph(s, _nearest(s.detach(), lengths)))
        a, b, c, d = self.roles(s).chunk(4, dim=-1)
        pairs = gelu(a.unsqueeze(2) + b.unsqueeze(1) + c.unsqueeze(2) * d.unsqueeze(1))
        return self.pair(pairs).float(), self.place(s).float()


def order_scores(pairs: Tensor, places: Tensor, lengths: Tensor) -> OrderScores:
    """From a batch of the heads' outputs."""
    first, adjacency = pairs.unbind(-1)
    count = lengths.view(-1, 1, 1)
    # Scaled, so that the n(n-1)/2 pairs weigh as much as the n - 1 links at any length.
    precedence = logsigmoid(first - first.transpose(1, 2)) * 2 / count
    place = torch.arange(pairs.size(1), device=pairs.device).expand(len(pairs), 1, -1)
    knots = torch.arange(KNOTS, device=pairs.device).view(-1, 1)
    nearness = (1 - (place * (KNOTS - 1) / (count - 1).clamp(min=1) - knots).abs()).clamp(min=0)
    basis = torch.cat([nearness, place == 0, place == count - 1], dim=1)
    return OrderScores(precedence, adjacency, places @ basis).padded(lengths)


def _nearest(vectors: Tensor, lengths: Tensor) -> Tensor:
    size = vectors.size(1)
    real = torch.arange(size, device=vectors.device) < lengths.view(-1, 1)
    allowed = real.unsqueeze(1) & real.unsqueeze(2) & ~torch.eye(size, device=real.device).bool()
    unit = normalize(vectors, dim=2)
    similarity = (unit @ unit.transpose(1, 2)).masked_fill(~allowed, -torch.inf)
    nearest = similarity.topk(min(NEIGHBOURS, size), dim=2).indices
    chosen = torch.zeros_like(allowed).scatter_(2, nearest, True) & allowed
    return (chosen | chosen.transpose(1, 2)).float()
