"""A corpus's graphs in one file that loads without unpickling objects.

A node holds the number of its text, not a vector: vectors are stored once, in the cache.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch_geometric.data import Data

from seamline.corpora.records import Puzzle
from seamline.tensor_files import GRAPHS, load_tensors, save_tensors


class PuzzleGraph(Data):
    """Both tasks' graphs have `text`, each node's number in GraphSet.texts, and `edge_index`.

    Ordering graphs add `source` (each node's index in the puzzle), `entity` (numbers in
    GraphSet.entities), `mention_index` (sentence, entity) and each mention's `role`. Insertion
    graphs add `is_slot`, or else their number of `slots` and each one's `gap`.
    """

    def __inc__(self, key: str, value: Any, *args: Any, **kwargs: Any) -> Any:
        if key == "mention_index":
            return torch.tensor([[self.num_nodes], [self.entity.size(0)]])
        return super().__inc__(key, value, *args, **kwargs)


class Numbering(dict[str, int]):
    """Numbers strings as they first appear."""

    def of(self, strings: list[str]) -> Tensor:
        return torch.tensor([self.setdefault(s, len(self)) for s in strings], dtype=torch.long)


@dataclass
class GraphSet:
    ids: list[str] = field(default_factory=list)
    splits: list[str] = field(default_factory=list)
    graphs: list[PuzzleGraph] = field(default_factory=list)
    texts: Numbering = field(default_factory=Numbering)
    entities: Numbering = field(default_factory=Numbering)

    def add(self, puzzle: Puzzle, graph: PuzzleGraph) -> None:
        graph.num_nodes = len(graph.text)
        self.ids.append(puzzle.id)
        self.splits.append(puzzle.split)
        self.graphs.append(graph)

    def extend(self, other: "GraphSet", prefix: str) -> None:
        """Take over another corpus's graphs, with `prefix` before their ids. It loses them."""
        texts, entities = self.texts.of(list(other.texts)), self.entities.of(list(other.entities))
        for graph in other.graphs:
            graph.text = texts[graph.text]
            if len(entities):
                graph.entity = entities[graph.entity]
        self.graphs += other.graphs
        self.ids += [prefix + key for key in other.ids]
        self.splits += other.splits

    def indices(self, *splits: str) -> list[int]:
        return [index for index, split in enumerate(self.splits) if split in splits]


def save_graphs(path: Path, parts: Iterable[GraphSet]) -> None:
    """As one set. Each part is packed as it comes, so memory holds little more than the file."""
    whole, tensors = GraphSet(), defaultdict(list)
    sizes: dict[str, list[int]] = defaultdict(list)
    for part in parts:
        whole.ids += part.ids
        whole.splits += part.splits
        numbers = {
            "text": whole.texts.of(list(part.texts)),
            "entity": whole.entities.of(list(part.entities)),
        }
        for key in sorted(set(part.graphs[0].keys()) - {"num_nodes"}):
            column = [graph[key] for graph in part.graphs]
            packed = torch.cat(column, dim=-1)
            tensors[key].append(numbers[key][packed] if key in numbers else packed)
            sizes[key] += [values.size(-1) for values in column]
    content = {
        "ids": whole.ids,
        "splits": whole.splits,
        "texts": list(whole.texts),
        "entities": list(whole.entities),
        "tensors": {key: torch.cat(tensors.pop(key), dim=-1) for key in sizes},
        "slices": {key: torch.tensor([0, *own]).cumsum(0) for key, own in sizes.items()},
    }
    save_tensors(path, GRAPHS, content)


def load_graphs(path: Path) -> GraphSet:
    content = load_tensors(path, GRAPHS)
    columns, slices = {}, content["slices"]  # which may be None, for a single graph
    for key, values in content["tensors"].items():
        along = PuzzleGraph().__cat_dim__(key, values)
        columns[key] = values.split(slices[key].diff().tolist(), along) if slices else [values]
    columns["num_nodes"] = [len(text) for text in columns["text"]]
    graphs = [PuzzleGraph() for _ in content["ids"]]
    for graph, own in zip(graphs, zip(*columns.values(), strict=True), strict=True):
        # Setting attributes one by one takes five times as long.
        graph.stores[0]._mapping.update(zip(columns, own, strict=True))
    texts, entities = (
        Numbering((string, number) for number, string in enumerate(content[table]))
        for table in ("texts", "entities")
    )
    return GraphSet(content["ids"], content["splits"], graphs, texts, entities)
