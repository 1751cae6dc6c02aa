"""Insertion puzzles as graphs: one view for each way in which a model reads them."""

from collections.abc import Sequence

import torch

from seamline.config.schema import GraphShape, View
from seamline.corpora.questions import in_sentences, question_of
from seamline.corpora.records import Puzzle
from seamline.embedding.encoder import PAIR
from seamline.graphs.ordering import build_ordering_graphs
from seamline.graphs.store import GraphSet, PuzzleGraph
from seamline.linguistics.resolution import ResolvedSentence
from seamline.text.question import Question

_SHARED_ENTITIES = GraphShape(
    resolved_text=False, edges="shared_entity", neighbours=0, entities=True
)


def build_insertion_graphs(
    puzzles: Sequence[Puzzle],
    view: View = "slots",
    resolved: Sequence[Sequence[ResolvedSentence]] | None = None,
) -> GraphSet:
    """Return a graph for each puzzle, whose nodes depend on the view.

    slots                segment, slot, segment, ..., as in InsertGNN
    sentences, segments  those in reading order, then the missing sentence
    entities             the sentences as in SE-Graph, which needs `resolved`
    filled               the paragraph with the sentence in each slot
    paired               one: the sentence, paired with the marked paragraph

    In every view but `slots`, a graph's `gap` says for each slot how many sentences precede it, or
    how many segments where the view does not split them.
    """
    if view == "entities":
        graphs = build_ordering_graphs(list(map(in_sentences, puzzles)), resolved, _SHARED_ENTITIES)
    else:
        graphs = GraphSet()
    for number, puzzle in enumerate(puzzles):
        question = question_of(puzzle)
        if view == "slots":
            graphs.add(puzzle, _slot_graph(question, graphs))
            continue
        texts, gaps = question.units(split=view in ("sentences", "entities"))
        if view == "filled":
            texts = question.fillings()
        elif view == "paired":
            texts = [_as_a_pair(question.missing, question.marked)]
        if view != "entities":  # whose graphs were made above
            graphs.add(puzzle, PuzzleGraph(text=graphs.texts.of(texts)))
        graphs.graphs[number].gap = torch.tensor(gaps)
        graphs.graphs[number].slots = torch.tensor([question.slots])
    return graphs


def _as_a_pair(first: str, second: str) -> str:
    """Join two texts into one that the encoder reads as a pair."""
    return first.replace(PAIR, " ") + PAIR + second.replace(PAIR, " ")


def _slot_graph(question: Question, graphs: GraphSet) -> PuzzleGraph:
    """Return Wu and Li's graph: the segments, and the missing sentence in each slot.

    An edge means "may come directly before": a segment to its slot, the slot to the next segment,
    and the segment to the next segment.
    """
    texts = [question.segments[0]]
    for segment in question.segments[1:]:
        texts += [question.missing, segment]
    is_slot = torch.arange(len(texts)) % 2 == 1
    slot_nodes = is_slot.nonzero()[:, 0]
    senders = torch.cat([slot_nodes - 1, slot_nodes, slot_nodes - 1])
    receivers = torch.cat([slot_nodes, slot_nodes + 1, slot_nodes + 1])
    edges = torch.stack([senders, receivers])
    return PuzzleGraph(text=graphs.texts.of(texts), edge_index=edges, is_slot=is_slot)
