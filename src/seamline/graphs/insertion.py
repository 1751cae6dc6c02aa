"""InsertGNN's graph (Wu and Li): five segments and four slots make nine nodes."""

from collections.abc import Sequence

import torch

from seamline.corpora.records import Puzzle
from seamline.graphs.store import GraphSet, PuzzleGraph


def build_insertion_graphs(puzzles: Sequence[Puzzle]) -> GraphSet:
    """Nodes run segment, slot, segment, ..., and each slot holds the missing sentence.

    An edge means "may come directly before": a segment to its slot, the slot to the next segment,
    and the segment to the next segment.
    """
    graphs = GraphSet()
    for puzzle in puzzles:
        assert puzzle.missing is not None
        texts = [text for segment in puzzle.parts for text in (segment, puzzle.missing)][:-1]
        is_slot = torch.arange(len(texts)) % 2 == 1
        slot = is_slot.nonzero()[:, 0]
        edges = torch.stack(
            [torch.cat([slot - 1, slot, slot - 1]), torch.cat([slot, slot + 1, slot + 1])]
        )
        graphs.add(
            puzzle, PuzzleGraph(text=graphs.texts.of(texts), edge_index=edges, is_slot=is_slot)
        )
    return graphs
