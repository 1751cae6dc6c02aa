"""Sentence-entity graphs (Yin et al. 2019), and their pruned form (Golestani et al.).

Nodes are in content order, so a story's graph does not depend on how it was shuffled.
"""

from collections import Counter
from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn.functional import normalize

from seamline.config.schema import GraphShape
from seamline.corpora.records import Puzzle
from seamline.graphs.store import GraphSet, PuzzleGraph
from seamline.linguistics.resolution import ResolvedSentence
from seamline.runtime.hashing import content_order


def build_ordering_graphs(
    puzzles: Sequence[Puzzle],
    resolved: Sequence[Sequence[ResolvedSentence]] | None,
    shape: GraphShape,
    encode: Callable[[list[str]], Tensor] | None = None,
) -> GraphSet:
    """Return a graph of sentences and entities for each puzzle.

    `resolved` is needed where the graph has a use for nouns, and `encode` for nearest edges.
    """
    graphs = GraphSet()
    for number, puzzle in enumerate(puzzles):
        part_of_node = content_order(puzzle.parts)  # each node's index among the puzzle's parts
        sentences = [resolved[number][index] for index in part_of_node] if resolved else []
        if shape.resolved_text:
            texts = [sentence.text for sentence in sentences]
        else:
            texts = [puzzle.parts[index] for index in part_of_node]
        entities, mentions = _entities(sentences)
        graph = PuzzleGraph(text=graphs.texts.of(texts), source=torch.tensor(part_of_node))
        if shape.edges == "shared_entity":
            has_entity = torch.zeros(len(texts), len(entities))
            has_entity[mentions[0], mentions[1]] = 1
            graph.edge_index = _edges(has_entity @ has_entity.T > 0)
        elif shape.edges == "all":
            graph.edge_index = _edges(torch.ones(len(texts), len(texts), dtype=torch.bool))
        if not shape.entities:
            entities, mentions = _entities([])
        graph.entity = graphs.entities.of(entities)
        graph.mention_index = mentions[:2]
        graph.role = mentions[2]
        graphs.add(puzzle, graph)

    if shape.edges == "nearest":
        assert encode is not None
        vectors = encode(list(graphs.texts))
        for graph in graphs.graphs:
            graph.edge_index = nearest_edges(vectors[graph.text], shape.neighbours)
    return graphs


def nearest_edges(vectors: Tensor, neighbours: int) -> Tensor:
    """Return the [2, edges] index that links each sentence to its nearest ones by cosine.

    `vectors` is [sentences, size]. A link that either end chooses is kept, in both directions.
    """
    unit = normalize(vectors, dim=1)
    similarity = (unit @ unit.T).fill_diagonal_(-torch.inf)
    nearest = similarity.argsort(dim=1, descending=True, stable=True)[:, :neighbours]
    chosen = torch.zeros_like(similarity, dtype=torch.bool).scatter_(1, nearest, True)
    return _edges(chosen | chosen.T)


def _edges(linked: Tensor) -> Tensor:
    """Return an adjacency matrix as an edge index, without self-loops."""
    return linked.fill_diagonal_(False).nonzero().T.contiguous()


def _entities(sentences: Sequence[ResolvedSentence]) -> tuple[list[str], Tensor]:
    """Return the nouns that two or more sentences have, and their mentions.

    The mentions are a tensor with three rows: sentence, entity and role.
    """
    counts = Counter(noun for sentence in sentences for noun in sentence.nouns)
    entities = sorted(noun for noun, count in counts.items() if count > 1)
    mentions = [
        (node, entities.index(noun), role)
        for node, sentence in enumerate(sentences)
        for noun, role in zip(sentence.nouns, sentence.roles, strict=True)
        if counts[noun] > 1
    ]
    return entities, torch.tensor(mentions, dtype=torch.long).view(-1, 3).T.contiguous()
