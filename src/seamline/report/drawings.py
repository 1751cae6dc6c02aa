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
    """Yield a drawing of one test puzzle's graph for Pruned Graph and InsertGNN, if they ran."""
    for model, draw in (("pruned_graph", _draw_pruned), ("insertgnn", _draw_insertion)):
        rows = [name for name, row in manifest.rows.items() if _can_illustrate(row, model)]
        if not rows:
            continue
        name = model if model in rows else rows[0]
        corpus, path = next(iter(manifest.rows[name].graphs.items()))
        stored = load_graphs(path)
        files = manifest.corpora[corpus]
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


def _can_illustrate(row: RowFiles, model: str) -> bool:
    """Say whether a row of this model has graphs of the kind that is drawn, with no leak."""
    if not (row.recipe and row.recipe.model == model and row.graphs) or row.leaks:
        return False
    return row.task == "insertion" or row.recipe.features.edges == "nearest"


def _legibility(graph: PuzzleGraph) -> tuple[bool, int]:
    """Return a key that is highest for a small graph with about three entities."""
    is_small = graph.num_nodes <= 9
    entity_count = len(getattr(graph, "entity", ()))
    return is_small, -abs(entity_count - 3)


def _draw_pruned(axes: Axes, graph: PuzzleGraph, stored: GraphSet, answer: Answer) -> str:
    """Draw a graph of sentences and entities on the axes, and return the words that explain it."""
    texts, entities = list(stored.texts), list(stored.entities)
    # For each node, where its sentence stands in the author's order.
    true_places = [answer.value.index(index) for index in graph.source.tolist()]
    for text, place in zip(graph.text.tolist(), true_places, strict=True):
        _node(axes, (1.3, place), str(place + 1), OURS)
        box = {"facecolor": "white", "edgecolor": "none"}
        axes.text(1.6, place, wrapped(texts[text], 75), va="center", bbox=box, clip_on=True)
    for sender, receiver in graph.edge_index.T.tolist():
        if true_places[sender] < true_places[receiver]:
            _edge(axes, (1.3, true_places[sender]), (1.3, true_places[receiver]), OURS, bend=0.45)
    spacing = graph.num_nodes / max(1, len(graph.entity))
    spots = [(9.0, (number + 0.5) * spacing - 0.5) for number in range(len(graph.entity))]
    for entity, spot in zip(graph.entity.tolist(), spots, strict=True):
        _node(axes, spot, wrapped(entities[entity], 16), THEIRS)
    for sentence, entity in graph.mention_index.T.tolist():
        _edge(axes, (1.3, true_places[sentence]), (7.3, true_places[sentence]), FAINT)
        _edge(axes, (7.3, true_places[sentence]), spots[entity], FAINT)
    return (
        "The sentences stand in their true order, which the model is not told. Arcs join each to "
        "its nearest by cosine, and lines lead to the nouns that they share."
    )


def _draw_insertion(axes: Axes, graph: PuzzleGraph, stored: GraphSet, answer: Answer) -> str:
    """Draw a graph of segments and slots on the axes, and return the words that explain it."""
    texts = list(stored.texts)
    spots = [(1.3 if node % 2 else 0.7, node) for node in range(graph.num_nodes)]
    for node, text in enumerate(graph.text.tolist()):
        slot, is_slot = divmod(node, 2)
        if is_slot:
            colour = THEIRS if slot == answer.slot else FAINT
            label = slot_label(slot)
        else:  # the segment before that slot
            colour = OURS
            label = str(slot + 1)
        _node(axes, spots[node], label, colour)
        words = wrapped(texts[text] or "(empty)", 115)
        axes.text(1.7, node, words, va="center", color=colour if is_slot else "black", clip_on=True)
    for sender, receiver in graph.edge_index.T.tolist():
        _edge(axes, spots[sender], spots[receiver], FAINT, arrow="-|>")
    return (
        "Segments are numbered, and every lettered slot holds the missing sentence; the true one "
        "is orange. An arrow means “may come directly before”."
    )


def _node(axes: Axes, point: _Point, label: str, colour: str) -> None:
    """Draw a label in a rounded, coloured box."""
    box = {"boxstyle": "round,pad=0.4", "facecolor": colour, "edgecolor": "none"}
    axes.text(*point, label, color="white", ha="center", va="center", bbox=box)


def _edge(
    axes: Axes, start: _Point, end: _Point, colour: str, bend: float = 0, arrow: str = "-"
) -> None:
    """Draw a line, curved by `bend`. `arrow` is one of Matplotlib's arrow styles."""
    gap = 0 if arrow == "-" else 10
    line: dict[str, Any] = {"arrowstyle": arrow, "color": colour, "shrinkA": gap, "shrinkB": gap}
    axes.annotate(
        "", end, start, arrowprops=line | {"connectionstyle": f"arc3,rad={bend}"}, zorder=1
    )
