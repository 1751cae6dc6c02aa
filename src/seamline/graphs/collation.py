"""Joining graphs into a batch, as PyG's `Batch.from_data_list` does, in a few tensor operations."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch_geometric.data import Batch

from seamline.graphs.store import PuzzleGraph

# What each row of an index counts.
_COUNTS = {"edge_index": ("text", "text"), "mention_index": ("text", "entity")}


def collate(graphs: Sequence[PuzzleGraph]) -> Batch:
    stores = [graph._store._mapping for graph in graphs]  # `to_dict` would copy each
    columns = {key: [store[key] for store in stores] for key in stores[0] if key != "num_nodes"}
    starts = {key: _starts(columns[key]) for key in ("text", "entity") if key in columns}
    joined = {key: torch.cat(parts, dim=-1) for key, parts in columns.items()}
    for key in _COUNTS.keys() & columns.keys():
        offsets = torch.stack([starts[counted][:-1] for counted in _COUNTS[key]])
        joined[key] += offsets.repeat_interleave(_starts(columns[key]).diff(), dim=1)
    ptr = starts["text"]
    owner = torch.repeat_interleave(ptr.diff())
    return Batch(_base_cls=PuzzleGraph, **joined, batch=owner, ptr=ptr, num_nodes=len(owner))


def _starts(parts: list[Tensor]) -> Tensor:
    return torch.from_numpy(np.cumsum([0, *[part.shape[-1] for part in parts]]))
