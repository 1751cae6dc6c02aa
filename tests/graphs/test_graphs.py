import pytest
import torch
from support import CPU, experiment, graphs_of, paragraphs, puzzles_of, stories

from seamline.corpora.records import Puzzle
from seamline.graphs.examples import Examples
from seamline.graphs.insertion import build_insertion_graphs
from seamline.graphs.ordering import nearest_edges
from seamline.graphs.store import load_graphs, save_graphs
from seamline.linguistics.tokens import ROLES
from seamline.runtime.batching import batched

STORY = ["Anna bought a kite.", "She smiled.", "The wind tore the kite.", "Night fell."]


def pairs(edges):
    return set(map(tuple, edges.T.tolist()))


def both_ways(*links):
    return {*links, *((b, a) for a, b in links)}


def test_each_sentence_links_to_its_nearest_and_links_are_undirected():
    angles = torch.tensor([0.0, 0.1, 0.3, 1.5])
    vectors = torch.stack([angles.cos(), angles.sin()], dim=1) * torch.tensor([[1], [9], [1], [5]])
    assert pairs(nearest_edges(vectors, 1)) == both_ways((0, 1), (1, 2), (2, 3))
    assert pairs(nearest_edges(vectors, 2)) == both_ways((0, 1), (0, 2), (1, 2), (1, 3), (2, 3))
    assert pairs(nearest_edges(vectors[:2], 3)) == both_ways((0, 1))


@pytest.mark.parametrize(
    ("features", "second", "links", "mentions"),
    [
        ({}, "She smiled.", [(0, 2)], set()),
        ({"coreference": "sieve"}, "She smiled.", [(0, 1), (0, 2)], {0, 1}),
        (
            {"coreference": "sieve", "encoder_reads": "resolved"},
            "Anna smiled.",
            [(0, 1), (0, 2)],
            {0, 1},
        ),
    ],
)
def test_entities_roles_and_links(parser, minilm, cache_dir, features, second, links, mentions):
    row = experiment("se_graph", features=features)
    graphs = graphs_of([Puzzle("a", "a", "test", STORY)], row, parser, minilm, cache_dir)
    [graph], entities = graphs.graphs, list(graphs.entities)
    assert second in graphs.texts
    assert pairs(graph.source[graph.edge_index]) == both_ways(*links)
    in_graph = {
        (int(graph.source[sentence]), entities[graph.entity[entity]], ROLES[role])
        for sentence, entity, role in zip(*graph.mention_index, graph.role, strict=True)
    }
    anna = {(sentence, "anna", "subject") for sentence in mentions}
    assert in_graph == {(0, "kite", "object"), (2, "kite", "object")} | anna


def test_the_insertion_graph_has_nine_nodes():
    graphs = build_insertion_graphs([Puzzle("a", "a", "test", ["", "b", "c", "d", "e"], "q")])
    [graph], texts = graphs.graphs, list(graphs.texts)
    assert [texts[text] for text in graph.text] == ["", "q", "b", "q", "c", "q", "d", "q", "e"]
    assert graph.is_slot.tolist() == [False, True] * 4 + [False]
    steps, skips = {(n, n + 1) for n in range(8)}, {(n, n + 2) for n in (0, 2, 4, 6)}
    assert pairs(graph.edge_index) == steps | skips


@pytest.mark.parametrize("count", [1, 6])
@pytest.mark.parametrize("name", ["pruned_graph", "attordernet", "insertgnn"])
def test_graphs_are_stored_in_parts_as_plain_data(parser, minilm, cache_dir, tmp_path, name, count):
    row = experiment(name)
    puzzles, _ = puzzles_of(
        stories(count) if row.task == "ordering" else paragraphs(count), row.task
    )
    graphs = graphs_of(puzzles, row, parser, minilm, cache_dir)
    parts = (graphs_of(part, row, parser, minilm, cache_dir) for part in batched(puzzles, 4))
    save_graphs(tmp_path / "graphs.pt", parts)
    loaded = load_graphs(tmp_path / "graphs.pt")
    assert (loaded.ids, loaded.splits) == (graphs.ids, graphs.splits)
    assert (loaded.texts, loaded.entities) == (graphs.texts, graphs.entities)
    before, after = (Examples(g, None, None).batch(range(count), CPU) for g in (graphs, loaded))
    assert after.pop("texts") == before.pop("texts")
    torch.testing.assert_close(after.to_dict(), before.to_dict())
