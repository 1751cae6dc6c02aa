"""InsertGNN as one would first write it, in PyG's stock layers. A baseline and a check."""

from copy import deepcopy
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import adaptive_max_pool2d
from torch_geometric.data import Batch
from torch_geometric.nn import DenseGCNConv, GATConv, GCNConv
from torch_geometric.utils import scatter

from seamline.models.dropout import ThriftyDropout
from seamline.models.insertion.insertgnn import POOLED, InsertGNN
from seamline.models.solver import Solver


class PlainInsertGNN(InsertGNN):
    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        slots = batch.is_slot.nonzero()[:, 0]
        members = torch.stack([slots - 1, slots, slots + 1], dim=1).flatten()
        left = 3 * torch.arange(len(slots))
        local_edges = torch.stack(
            [torch.cat([left, left + 1, left]), torch.cat([left + 1, left + 2, left + 2])]
        )
        edges, local_edges = self._directed(batch.edge_index), self._directed(local_edges)

        h = self.first(batch.x, edges)
        z, fingerprints = h.index_select(0, members), []
        for depth, layer in enumerate(self.local.layers):
            z = z + layer(self.local.dropout(z) if depth else z, local_edges).relu()
            fingerprints.append(z)
        pooled = adaptive_max_pool2d(torch.cat(fingerprints, dim=1).unflatten(0, (-1, 3)), POOLED)
        local = self.local.classify(pooled.flatten(1))[:, 0]
        fused = self.second(h + scatter(z, members, dim_size=len(h), reduce="mean"), edges)
        return self.score(h[slots])[:, 0], local, self.score(fused[slots])[:, 0]


def with_stock_layers(model: Solver) -> Solver:
    """A copy, with the same weights."""
    model = deepcopy(model)
    model.__class__ = PlainInsertGNN
    for name, layer in list(model.named_modules()):
        if isinstance(layer, GATConv | DenseGCNConv):
            stock = _stock(layer).to(layer.bias.dtype)
            stock.load_state_dict(layer.state_dict())
            model.set_submodule(name, stock)
    for name, layer in list(model.named_modules()):
        if isinstance(layer, ThriftyDropout):
            model.set_submodule(name, nn.Dropout(layer.p))
    return model


def _stock(layer: Any) -> nn.Module:
    if isinstance(layer, DenseGCNConv):
        return GCNConv(layer.in_channels, layer.out_channels)
    sizes = layer.in_channels, layer.out_channels, layer.heads, layer.concat
    return GATConv(*sizes, layer.negative_slope, layer.attention_dropout.p, residual=True)
