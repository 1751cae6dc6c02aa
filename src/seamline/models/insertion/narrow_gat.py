"""PyG's attention layer, for heads of a few units, across which a CPU broadcasts slowly."""

from typing import Any

import torch
from torch import Tensor
from torch_geometric.nn import GATConv

from seamline import onednn
from seamline.models.dropout import ThriftyDropout


class NarrowGATConv(GATConv):
    """With a residual. The caller adds the self-loops, once for all its layers.

    PyG still does the softmax and passes the messages; each broadcast becomes a matrix product.
    """

    def __init__(self, in_channels: int, dropout: float = 0, **settings: Any) -> None:
        super().__init__(in_channels, residual=True, add_self_loops=False, **settings)
        self.attention_dropout = ThriftyDropout(dropout)
        to_units = torch.eye(self.heads).repeat_interleave(self.out_channels, dim=1)
        self.register_buffer("to_units", to_units, persistent=False)

    def forward(self, x: Tensor, edges: Tensor) -> Tensor:
        own, residual = onednn.linears(x, [self.lin.weight, self.res.weight])
        source, target = (
            own @ (self.to_units * a.flatten()).T for a in (self.att_src, self.att_dst)
        )
        alpha = self.edge_updater(edges, alpha=(source, target), edge_attr=None, size=None)
        by_head = own.view(len(x), self.heads, self.out_channels)
        heads = self.propagate(edges, x=(by_head, by_head), alpha=alpha, size=None)
        if self.concat:
            return heads.flatten(1) + residual + self.bias
        to_mean = torch.eye(self.out_channels).to(heads).repeat(self.heads, 1) / self.heads
        return torch.addmm(residual + self.bias, heads.flatten(1), to_mean)

    def message(self, x_j: Tensor, alpha: Tensor) -> Tensor:
        return (self.attention_dropout(alpha) @ self.to_units).view_as(x_j) * x_j
