"""The charts of report.html. `titles` maps a row to its name in plain text."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from math import ceil

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Drawing
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from seamline.corpora.lineage import trained_on
from seamline.evaluation import cells
from seamline.evaluation.facts import Facts
from seamline.evaluation.figures import RANDOM, Figure
from seamline.evaluation.manifest import Manifest
from seamline.report.canvas import (
    DESKTOP,
    FAINT,
    OURS,
    PHONE,
    THEIRS,
    Picture,
    Screen,
    as_svg,
    for_both_screens,
    wrapped,
)
from seamline.report.outcomes import Curve, Outcomes
from seamline.runtime.run_folder import HISTORY
from seamline.runtime.versioned import Row

Titles = Mapping[str, str]
_CELLS_ON_A_PHONE = 9  # of a heat map, side by side
_AXES = {"tau": "Kendall's τ", "accuracy": "Accuracy"}


@dataclass(frozen=True)
class _Ranking:
    """The rows' main test scores on one corpus, from the worst to the best."""

    corpus: str
    measure: str
    chance: float
    scores: list[Figure]


def against_published(figures: pl.DataFrame, facts: Facts, titles: Titles) -> Iterator[Picture]:
    """Yield a chart for each corpus, of the rows' test scores beside the published ones."""
    for ranking in _rankings(figures):
        puzzles = f"{facts.label_of(ranking.corpus)}, {ranking.scores[0].n:,} test puzzles"
        draw = partial(_draw_ranking, ranking, titles)
        yield for_both_screens(f"{puzzles}, with 95% intervals.", draw)


def _draw_ranking(ranking: _Ranking, titles: Titles, screen: Screen) -> Drawing:
    """Draw one line a row, with its score, its interval and its published figure."""
    scores = ranking.scores
    drawing = screen.blank(1 + screen.row_height * len(scores))
    axes, places = drawing.subplots(), range(len(scores))
    for place, score in enumerate(scores):
        if score.low is not None and score.high is not None:
            axes.hlines(place, score.low, score.high, color=OURS)
    axes.plot([score.value for score in scores], places, "o", color=OURS, label="measured")
    published = {place: score.published for place, score in enumerate(scores) if score.published}
    if published:
        axes.plot(list(published.values()), list(published), "D", color=THEIRS, label="published")
    axes.axvline(ranking.chance, color="black", linestyle=":", label="chance")
    axes.set_yticks(places, [screen.label(titles[str(score.row)]) for score in scores])
    axes.set(xlabel=ranking.measure, ylim=(-0.6, len(scores) - 0.4))
    axes.grid(color="#e6e6e6")
    drawing.legend(loc="outside upper right", ncols=3, columnspacing=1, handletextpad=0.3)
    return drawing


def against_speed(
    figures: pl.DataFrame, facts: Facts, titles: Titles, speeds: Row
) -> Iterator[Picture]:
    """Yield a chart for each corpus that has timed rows, of their test scores by their speed."""
    for ranking in _rankings(figures):
        timings = [timing for timing in speeds["speeds"] if timing["corpus"] == ranking.corpus]
        rates = {timing["row"]: timing["rate"] for timing in timings}
        timed = [score for score in ranking.scores if score.row in rates]
        if timed:
            draw = partial(_draw_speeds, replace(ranking, scores=timed), rates, titles)
            caption = f"{facts.label_of(ranking.corpus)}, on {speeds['hardware']}."
            yield for_both_screens(caption, draw)


def _draw_speeds(
    ranking: _Ranking, rates: Mapping[str, float], titles: Titles, screen: Screen
) -> Drawing:
    """Draw a numbered point for each row, the best as 1. `rates` are in puzzles a second."""
    legend_height = 0.3 * len(ranking.scores)
    height = 2.8 + legend_height if screen == PHONE else max(3.2, 0.6 + legend_height)
    drawing = screen.blank(height)
    axes = drawing.subplots()
    for number, score in enumerate(reversed(ranking.scores), 1):
        rate = rates[str(score.row)]
        if score.low is not None and score.high is not None:
            axes.vlines(rate, score.low, score.high, color=FAINT, linewidth=0.7)
        label = wrapped(f"{number}. {titles[str(score.row)]}", 48)
        axes.plot(rate, score.value, "o", color=OURS, label=label)
        axes.annotate(str(number), (rate, score.value), (5, 2), textcoords="offset points")
    axes.axhline(ranking.chance, color="black", linestyle=":")
    left_edge = ("axes fraction", "data")
    axes.annotate("chance", (0, ranking.chance), (3, 3), left_edge, "offset points")
    axes.set(xscale="log", xlabel="Puzzles a second", ylabel=ranking.measure)
    low, high = axes.get_xlim()
    axes.set_xlim(low / 3.2, high * 3.2)  # so that a power of ten is in view
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    if screen == PHONE:
        drawing.legend(loc="outside lower left", handlelength=0, markerscale=0)
    else:
        drawing.legend(loc="outside right upper", handlelength=0, markerscale=0)
    return drawing


def training_curves(manifest: Manifest, titles: Titles) -> Iterator[Picture]:
    """Yield one chart of the first seed's training of each row, or none if no row trained."""
    histories = {}
    for name, row in manifest.rows.items():
        lines = row.runs[0].with_name(HISTORY).read_text().splitlines() if row.runs else []
        if lines:
            corpora = ", ".join(trained_on(row.runs[0].parent))
            histories[f"{titles[name]}, on {corpora}"] = list(map(json.loads, lines))
    if histories:
        caption = "By epoch: the loss (orange, left) and validation τ or accuracy (blue, right)."
        yield for_both_screens(caption, partial(_draw_curves, histories))


def _draw_curves(histories: Mapping[str, list[Row]], screen: Screen) -> Drawing:
    """Draw a panel for each titled history, with its loss and validation score by epoch."""
    grid_columns = 1 if screen == PHONE else 4
    grid_rows = ceil(len(histories) / grid_columns)
    drawing = screen.blank(2.1 * grid_rows)
    for number, (title, history) in enumerate(histories.items(), 1):
        left = drawing.add_subplot(grid_rows, grid_columns, number)
        left.set_title(wrapped(title, 32, 3), fontsize=8)
        left.xaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
        epochs = [epoch["epoch"] for epoch in history]
        for axes, key, colour in ((left, "loss", THEIRS), (left.twinx(), "validation", OURS)):
            axes.plot(epochs, [epoch[key] for epoch in history], ".-", color=colour)
            axes.tick_params("y", labelcolor=colour, labelsize=8)
    return drawing


def errors(outcomes: Outcomes, titles: Titles) -> Iterator[Picture]:
    """Yield one corpus's heat maps of error rates, by position and by length, as one chart.

    Nothing is yielded if there are too few puzzles for either map.
    """
    is_ordering = outcomes.answers[0].order is not None
    by_position = (
        "Misplaced sentences, by true place" if is_ordering else "Wrong answers, by true slot"
    )
    panels = {
        by_position: [outcomes.errors_by_position(row) for row in outcomes.rows],
        "Wrong answers, by sentences": [outcomes.errors_by_length(row) for row in outcomes.rows],
    }
    panels = {label: curves for label, curves in panels.items() if curves[0]}
    if panels:
        draw = partial(_draw_errors, panels, [titles[row] for row in outcomes.rows])
        caption = f"{outcomes.label}, in percent."
        if max(len(curves[0]) for curves in panels.values()) > _CELLS_ON_A_PHONE:
            yield Picture(caption, as_svg(draw(DESKTOP)))
        else:
            yield for_both_screens(caption, draw)


def _draw_errors(panels: Mapping[str, list[Curve]], names: list[str], screen: Screen) -> Drawing:
    """Draw a heat map for each labelled panel, whose curves belong to the rows in `names`."""
    height = 0.8 + screen.row_height * len(names)
    if screen == PHONE:
        drawing = screen.blank(height * len(panels))
        grid = drawing.subplots(len(panels), 1, sharey=True, squeeze=False)
    else:
        drawing = screen.blank(height)
        widths = [len(curves[0]) + 3 for curves in panels.values()]
        grid = drawing.subplots(1, len(panels), sharey=True, squeeze=False, width_ratios=widths)
    for axes, (label, curves) in zip(grid.flat, panels.items(), strict=True):
        _heat_map(axes, curves)
        axes.set_xlabel(label, loc="right" if screen == PHONE else "center")
    grid[0, 0].set_yticks(range(len(names)), list(map(screen.label, names)))
    return drawing


def _heat_map(axes: Axes, curves: list[Curve]) -> None:
    """Draw each curve as a line of shaded cells, with their values in percent."""
    values = [list(curve.values()) for curve in curves]
    x_edges = [x - 0.5 for x in range(len(curves[0]) + 1)]
    y_edges = [y - 0.5 for y in range(len(curves) + 1)]
    axes.pcolormesh(x_edges, y_edges, values, cmap="Oranges", vmin=0, vmax=1.4)
    axes.set_xticks(range(len(curves[0])), list(map(str, curves[0])))
    axes.set_ylim(len(curves) - 0.5, -0.5)
    for y, line in enumerate(values):
        for x, value in enumerate(line):
            axes.text(x, y, f"{100 * value:.0f}", ha="center", va="center", fontsize=8)


def _rankings(figures: pl.DataFrame) -> Iterator[_Ranking]:
    """Yield the ranking of each corpus or protocol on which any row has a test score."""
    main = figures.filter(pl.col("metric").is_in(list(_AXES)), kind="score", split="test")
    for corpus, scores in cells.grouped(main, "corpus").items():
        [chance] = [score for score in scores if score.row == RANDOM]
        measured = [score for score in scores if score.row != RANDOM]
        if measured:
            ranked = sorted(measured, key=lambda score: score.value)
            yield _Ranking(corpus, _AXES[chance.metric], chance.value, ranked)
