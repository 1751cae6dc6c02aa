"""A pruned graph and an insertion graph, drawn as a model was given them."""

from collections.abc import Iterator, Mapping
from typing import Any

from matplotlib.axes import Axes

from seamline.corpora.records import Answer, read_answers
from seamline.evaluation.manifest import Manifest, RowFiles
from seamline.graphs.store import GraphSet, PuzzleGraph, load_graphs
from seamline.report.canvas import DESKTOP, FAINT, OURS, THEIRS, Picture, as_svg, wrapped
from seamline.text.question import slot_label

_Point = tuple[float, float]
_LOOKED_AT = 50  # test puzzles, of which one is drawn


def graphs(manifest: Manifest, titles: Mapping[str, str]) -> Iterator[Picture]:
    for model, draw in (("pruned_graph", _pruned), ("insertgnn", _insertion)):
        rows = [name for name, row in manifest.rows.items() if _shows(row, model)]
        if not rows:
            continue
        name = model if model in rows else rows[0]
        corpus, path = next(iter(manifest.rows[name].graphs.items()))
        stored, files = load_graphs(path), manifest.corpora[corpus]
        graph_of = dict(zip(stored.ids, stored.graphs, strict=True))
        answers = read_answers(files.answers, ["test"])[:_LOOKED_AT]
        if not answers:
            continue
        answer = max(answers, key=lambda candidate: _legibility(graph_of[candidate.id]))
        graph = graph_of[answer.id]
        figure = DESKTOP.blank(0.3 + 0.55 * graph.num_nodes)
        axes = figure.subplots()
        axes.set(xlim=(0, 10), ylim=(graph.num_nodes - 0.5, -0.5))
        axes.set_axis_off()
        legend = draw(axes, graph, stored, answer)
        caption = f"{titles[name]}, on puzzle {answer.id} of {files.label}. {legend}"
        yield Picture(caption, as_svg(figure))


def _shows(row: RowFiles, model: str) -> bool:
    if not (row.recipe and row.recipe.model == model and row.graphs) or row.leaks:
        return False
    return row.task == "insertion" or row.recipe.features.edges == "nearest"


def _legibility(graph: PuzzleGraph) -> tuple[bool, int]:
    return graph.num_nodes <= 9, -abs(len(getattr(graph, "entity", ())) - 3)


def _pruned(axes: Axes, graph: PuzzleGraph, stored: GraphSet, answer: Answer) -> str:
    texts, entities = list(stored.texts), list(stored.entities)
    places = [answer.value.index(index) for index in graph.source.tolist()]
    for text, place in zip(graph.text.tolist(), places, strict=True):
        _node(axes, (1.3, place), str(place + 1), OURS)
        box = {"facecolor": "white", "edgecolor": "none"}
        axes.text(1.6, place, wrapped(texts[text], 75), va="center", bbox=box, clip_on=True)
    for a, b in graph.edge_index.T.tolist():
        if places[a] < places[b]:
            _edge(axes, (1.3, places[a]), (1.3, places[b]), OURS, bend=0.45)
    step = graph.num_nodes / max(1, len(graph.entity))
    spots = [(9.0, (k + 0.5) * step - 0.5) for k in range(len(graph.entity))]
    for entity, spot in zip(graph.entity.tolist(), spots, strict=True):
        _node(axes, spot, wrapped(entities[entity], 16), THEIRS)
    for sentence, entity in graph.mention_index.T.tolist():
        _edge(axes, (1.3, places[sentence]), (7.3, places[sentence]), FAINT)
        _edge(axes, (7.3, places[sentence]), spots[entity], FAINT)
    return (
        "The sentences stand in their true order, which the model is not told. Arcs join each to "
        "its nearest by cosine, and lines lead to the nouns that they share."
    )


def _insertion(axes: Axes, graph: PuzzleGraph, stored: GraphSet, answer: Answer) -> str:
    texts = list(stored.texts)
    spots = [(1.3 if node % 2 else 0.7, node) for node in range(graph.num_nodes)]
    for node, text in enumerate(graph.text.tolist()):
        slot, is_slot = divmod(node, 2)
        colour = (THEIRS if slot == answer.slot else FAINT) if is_slot else OURS
        _node(axes, spots[node], slot_label(slot) if is_slot else str(slot + 1), colour)
        words = wrapped(texts[text] or "(empty)", 115)
        axes.text(1.7, node, words, va="center", color=colour if is_slot else "black", clip_on=True)
    for a, b in graph.edge_index.T.tolist():
        _edge(axes, spots[a], spots[b], FAINT, arrow="-|>")
    return (
        "Segments are numbered, and every lettered slot holds the missing sentence; the true one "
        "is orange. An arrow means “may come directly before”."
    )


def _node(axes: Axes, point: _Point, label: str, colour: str) -> None:
    box = {"boxstyle": "round,pad=0.4", "facecolor": colour, "edgecolor": "none"}
    axes.text(*point, label, color="white", ha="center", va="center", bbox=box)


def _edge(
    axes: Axes, start: _Point, end: _Point, colour: str, bend: float = 0, arrow: str = "-"
) -> None:
    gap = 0 if arrow == "-" else 10
    line: dict[str, Any] = {"arrowstyle": arrow, "color": colour, "shrinkA": gap, "shrinkB": gap}
    axes.annotate(
        "", end, start, arrowprops=line | {"connectionstyle": f"arc3,rad={bend}"}, zorder=1
    )
