"""A corpus's graphs in one file that loads without unpickling objects.

A node holds the number of its text, not a vector: vectors are stored once, in the cache.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch_geometric.data import Data

from seamline.corpora.records import Puzzle
from seamline.runtime.versioned import Row
from seamline.runtime.versioned_tensors import GRAPHS, load_parts, save_parts


class PuzzleGraph(Data):
    """One puzzle as a graph, whose nodes refer to their texts by number.

    Both tasks' graphs have `text`, each node's number in GraphSet.texts, and most have
    `edge_index`. Ordering graphs add `source` (each node's index in the puzzle), `entity` (numbers
    in GraphSet.entities), `mention_index` (sentence, entity) and each mention's `role`. Insertion
    graphs add `is_slot`, or else their number of `slots` and each one's `gap`.
    """

    def __inc__(self, key: str, value: Any, *args: Any, **kwargs: Any) -> Any:
        """Return how far a batch shifts the next graph's `key`. Mentions have a shift per row."""
        if key == "mention_index":
            return torch.tensor([[self.num_nodes], [self.entity.size(0)]])
        return super().__inc__(key, value, *args, **kwargs)


class Numbering(dict[str, int]):
    """Numbers strings as they first appear."""

    def of(self, strings: list[str]) -> Tensor:
        """Return the strings' numbers, giving the next number to each new one."""
        return torch.tensor(
            [self.setdefault(text, len(self)) for text in strings], dtype=torch.long
        )


@dataclass
class GraphSet:
    """The graphs of some puzzles, and the texts and entities that their nodes refer to."""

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
        """Move another set's graphs into this one, with `prefix` before their ids.

        The graphs are renumbered in place, so the other set is of no more use.
        """
        new_text_numbers = self.texts.of(list(other.texts))
        new_entity_numbers = self.entities.of(list(other.entities))
        for graph in other.graphs:
            graph.text = new_text_numbers[graph.text]
            if len(new_entity_numbers):
                graph.entity = new_entity_numbers[graph.entity]
        self.graphs += other.graphs
        self.ids += [prefix + key for key in other.ids]
        self.splits += other.splits

    def indices(self, *splits: str) -> list[int]:
        """Return the indices of the graphs in these splits."""
        return [index for index, split in enumerate(self.splits) if split in splits]


def save_graphs(path: Path, parts: Iterable[GraphSet]) -> None:
    """Write each part as it comes, with its own numbers for texts and entities."""
    save_parts(path, GRAPHS, map(_packed, parts))


def load_graphs(path: Path) -> GraphSet:
    """Read all the parts of a file as one set."""
    whole = GraphSet()
    for part in load_parts(path, GRAPHS):
        tensors = part["tensors"]
        # Each part numbers its texts and entities from 0.
        new_text_numbers = whole.texts.of(part["texts"])
        tensors["text"] = new_text_numbers[tensors["text"]]
        if "entity" in tensors:
            new_entity_numbers = whole.entities.of(part["entities"])
            tensors["entity"] = new_entity_numbers[tensors["entity"]]
        whole.ids += part["ids"]
        whole.splits += part["splits"]
        whole.graphs += _unpacked(tensors, part["slices"])
    return whole


def _packed(part: GraphSet) -> Row:
    """Return a part's stored form: each attribute as one tensor, with where to slice it."""
    keys = sorted(set(part.graphs[0].keys()) - {"num_nodes"})
    columns = {key: [graph[key] for graph in part.graphs] for key in keys}
    return {
        "ids": part.ids,
        "splits": part.splits,
        "texts": list(part.texts),
        "entities": list(part.entities),
        "tensors": {key: torch.cat(column, dim=-1) for key, column in columns.items()},
        "slices": {
            key: torch.tensor([0, *(values.size(-1) for values in column)]).cumsum(0)
            for key, column in columns.items()
        },
    }


def _unpacked(tensors: dict[str, Tensor], slices: dict[str, Tensor] | None) -> list[PuzzleGraph]:
    """Return the graphs of a stored part. Version 1 may store one graph without slices."""
    columns: dict[str, Any] = {}
    for key, values in tensors.items():
        dimension = PuzzleGraph().__cat_dim__(key, values)
        columns[key] = values.split(slices[key].diff().tolist(), dimension) if slices else [values]
    columns["num_nodes"] = [len(text) for text in columns["text"]]
    rows = zip(*columns.values(), strict=True)
    return [PuzzleGraph(**dict(zip(columns, row, strict=True))) for row in rows]
