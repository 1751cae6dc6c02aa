"""Joining graphs into a batch, as PyG's `Batch.from_data_list` does, in a few array operations."""

from collections.abc import Sequence

import numpy as np
import torch
from torch_geometric.data import Batch

from seamline.graphs.store import PuzzleGraph

# What each row of an index counts.
_COUNTS = {"edge_index": ("text", "text"), "mention_index": ("text", "entity")}


class Collator:
    """Packs all the graphs once, so that a batch looks at none of them singly."""

    def __init__(self, graphs: Sequence[PuzzleGraph]) -> None:
        stores = [graph.to_dict() for graph in graphs]
        columns = {key: [each[key] for each in stores] for key in stores[0] if key != "num_nodes"}
        self._packed = {key: torch.cat(parts, dim=-1).numpy() for key, parts in columns.items()}
        self._starts = {
            key: np.cumsum([0, *(part.shape[-1] for part in parts)])
            for key, parts in columns.items()
        }

    def __call__(self, indices: Sequence[int]) -> Batch:
        chosen, joined, sizes, firsts = np.asarray(indices), {}, {}, {}
        for key, starts in self._starts.items():
            sizes[key] = starts[chosen + 1] - starts[chosen]
            firsts[key] = sizes[key].cumsum() - sizes[key]
            shifts = (starts[chosen] - firsts[key]).repeat(sizes[key])
            joined[key] = self._packed[key].take(shifts + np.arange(len(shifts)), axis=-1)
        for key in _COUNTS.keys() & joined.keys():
            offsets = np.stack([firsts[counted] for counted in _COUNTS[key]])
            joined[key] += offsets.repeat(sizes[key], axis=1)
        nodes = len(joined["text"])
        joined["batch"] = np.arange(len(chosen)).repeat(sizes["text"])
        joined["ptr"] = np.append(firsts["text"], nodes)
        tensors = {key: torch.from_numpy(values) for key, values in joined.items()}
        return Batch(_base_cls=PuzzleGraph, **tensors, num_nodes=nodes)
