"""PyG's attention layer, for heads of a few units, across which a CPU broadcasts slowly."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import leaky_relu, linear
from torch_geometric.nn import GATConv
from torch_geometric.utils import scatter, softmax

from seamline import onednn
from seamline.models.dropout import ThriftyDropout


class _Softmax(torch.autograd.Function):
    """PyG's, over each node's edges, with its gradient in closed form."""

    @staticmethod
    def forward(context: Any, scores: Tensor, index: Tensor, nodes: int) -> Tensor:
        shares = softmax(scores, index, num_nodes=nodes)
        context.save_for_backward(shares, index)
        context.nodes = nodes
        return shares

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        shares, index = context.saved_tensors
        weighted = gradient * shares
        totals = scatter(weighted, index, dim_size=context.nodes).index_select(0, index)
        return weighted.addcmul_(shares, totals, value=-1), None, None


class NarrowGATConv(GATConv):
    """With a residual. The caller adds the self-loops, once for all its layers.

    PyG still does the softmax and passes the messages; each broadcast becomes a matrix product.
    """

    def __init__(self, in_channels: int, dropout: float = 0, **settings: Any) -> None:
        super().__init__(in_channels, residual=True, add_self_loops=False, **settings)
        self.attention_dropout = ThriftyDropout(dropout)
        to_units = torch.eye(self.heads).repeat_interleave(self.out_channels, dim=1)
        self.register_buffer("to_units", to_units, persistent=False)
        to_mean = torch.eye(self.out_channels).repeat(self.heads, 1) / self.heads
        self.register_buffer("to_mean", to_mean, persistent=False)

    def forward(self, x: Tensor, edges: Tensor) -> Tensor:
        own, residual = onednn.linears(x, [self.lin.weight, self.res.weight])
        to_scores = [self.to_units * a.flatten() for a in (self.att_src, self.att_dst)]
        if self.in_channels < own.size(1):  # the input is the narrower way to the same scores
            source, target = (linear(x, each @ self.lin.weight) for each in to_scores)
        else:
            source, target = (linear(own, each) for each in to_scores)
        alpha = self.edge_updater(edges, alpha=(source, target), edge_attr=None, size=None)
        heads = self.propagate(edges, x=(own, own), alpha=alpha, size=None)
        merged = heads if self.concat else heads @ self.to_mean
        return merged.add_(residual).add_(self.bias)

    def edge_update(
        self, alpha_j: Tensor, alpha_i: Tensor, edge_attr: Any, index: Tensor, dim_size: int
    ) -> Tensor:
        scores = leaky_relu(alpha_j + alpha_i, self.negative_slope)
        return self.attention_dropout(_Softmax.apply(scores, index, dim_size))

    def message(self, x_j: Tensor, alpha: Tensor) -> Tensor:
        return (alpha @ self.to_units) * x_j
