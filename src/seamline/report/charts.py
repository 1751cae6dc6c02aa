"""The charts of report.html. `titles` maps a row to its name in plain text."""

import json
from collections.abc import Iterator, Mapping
from math import ceil

import polars as pl
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from seamline.corpora.lineage import trained_on
from seamline.evaluation.manifest import Manifest
from seamline.report.canvas import FAINT, OURS, THEIRS, Picture, blank, picture, wrapped
from seamline.report.outcomes import Curve, Outcomes
from seamline.runtime.run_folder import HISTORY
from seamline.runtime.versioned import Row

Titles = Mapping[str, str]
CURVES_ABREAST = 4
_AXES = {"tau": "Kendall's τ", "accuracy": "Accuracy"}


def against_published(figures: pl.DataFrame, facts: Row, titles: Titles) -> Iterator[Picture]:
    for _, label, scores in _main_scores(figures, facts, titles):
        rows = scores.sort("value").to_dicts()
        figure = blank(1 + 0.3 * len(rows))
        axes, places = figure.subplots(), range(len(rows))
        axes.hlines(places, [r["low"] for r in rows], [r["high"] for r in rows], color=OURS)
        axes.plot([row["value"] for row in rows], places, "o", color=OURS, label="measured")
        if quoted := [(r["published"], k) for k, r in enumerate(rows) if r["published"]]:
            axes.plot(*zip(*quoted, strict=True), "D", color=THEIRS, label="published")
        _name_rows(axes, [titles[row["row"]] for row in rows], _AXES[rows[0]["metric"]])
        figure.legend(loc="outside upper right", ncols=2)
        yield picture(f"{label}, {rows[0]['n']:,} test puzzles, with 95% intervals.", figure)


def against_speed(
    figures: pl.DataFrame, facts: Row, titles: Titles, speeds: Row
) -> Iterator[Picture]:
    rates = {(each["corpus"], each["row"]): each["rate"] for each in speeds["speeds"]}
    for name, label, scores in _main_scores(figures, facts, titles):
        rows = scores.sort("value", descending=True).to_dicts()
        if not (rows := [row for row in rows if (name, row["row"]) in rates]):
            continue
        figure = blank(max(3.2, 0.6 + 0.3 * len(rows)))
        axes = figure.subplots()
        for number, row in enumerate(rows, 1):
            point = rates[name, row["row"]], row["value"]
            axes.vlines(point[0], row["low"], row["high"], color=FAINT, linewidth=0.7)
            axes.plot(*point, "o", color=OURS, label=wrapped(f"{number}. {titles[row['row']]}", 48))
            axes.annotate(str(number), point, (5, 2), textcoords="offset points")
        axes.set(xscale="log", xlabel="Puzzles a second", ylabel=_AXES[rows[0]["metric"]])
        low, high = axes.get_xlim()
        axes.set_xlim(low / 3.2, high * 3.2)  # so that a power of ten is in view
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
        axes.xaxis.set_minor_formatter(NullFormatter())
        figure.legend(loc="outside right upper", handlelength=0, markerscale=0)
        yield picture(f"{label}, on {speeds['hardware']}.", figure)


def training_curves(manifest: Manifest, titles: Titles) -> Iterator[Picture]:
    histories = {}
    for name, row in manifest.rows.items():
        lines = row.runs[0].with_name(HISTORY).read_text().splitlines() if row.runs else []
        if epochs := list(map(json.loads, lines)):
            histories[f"{titles[name]}, on {', '.join(trained_on(row.runs[0].parent))}"] = epochs
    if not histories:
        return
    down = ceil(len(histories) / CURVES_ABREAST)
    figure = blank(2.1 * down)
    for number, (title, epochs) in enumerate(histories.items(), 1):
        axes = figure.add_subplot(down, CURVES_ABREAST, number)
        axes.set_title(wrapped(title, 32, 3), fontsize=8)
        axes.xaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
        for own, key, colour in ((axes, "loss", THEIRS), (axes.twinx(), "validation", OURS)):
            own.plot([e["epoch"] for e in epochs], [e[key] for e in epochs], ".-", color=colour)
            own.tick_params("y", labelcolor=colour, labelsize=7)
    caption = "By epoch: the loss (orange, left) and validation τ or accuracy (blue, right)."
    yield picture(caption, figure)


def errors(outcomes: Outcomes, titles: Titles) -> Iterator[Picture]:
    is_ordering = outcomes.answers[0].order is not None
    first = "Misplaced sentences, by true place" if is_ordering else "Wrong answers, by true slot"
    panels = {
        first: [outcomes.errors_by_position(row) for row in outcomes.rows],
        "Wrong answers, by sentences": [outcomes.errors_by_length(row) for row in outcomes.rows],
    }
    if not (panels := {label: curves for label, curves in panels.items() if curves[0]}):
        return
    figure = blank(0.8 + 0.3 * len(outcomes.rows))
    widths = [len(curves[0]) + 3 for curves in panels.values()]
    grid = figure.subplots(1, len(panels), sharey=True, squeeze=False, width_ratios=widths)[0]
    for axes, (label, curves) in zip(grid, panels.items(), strict=True):
        _heat_map(axes, curves)
        axes.set_xlabel(label)
    grid[0].set_yticks(range(len(outcomes.rows)), [wrapped(titles[r], 48) for r in outcomes.rows])
    yield picture(f"{outcomes.label}, in percent.", figure)


def _heat_map(axes: Axes, curves: list[Curve]) -> None:
    values = [list(curve.values()) for curve in curves]
    edges = ([k - 0.5 for k in range(size + 1)] for size in (len(curves[0]), len(curves)))
    axes.pcolormesh(*edges, values, cmap="Oranges", vmin=0, vmax=1.4)
    axes.set_xticks(range(len(curves[0])), list(map(str, curves[0])))
    axes.set_ylim(len(curves) - 0.5, -0.5)
    for y, line in enumerate(values):
        for x, value in enumerate(line):
            axes.text(x, y, f"{100 * value:.0f}", ha="center", va="center", fontsize=7)


def _main_scores(
    figures: pl.DataFrame, facts: Row, titles: Titles
) -> Iterator[tuple[str, str, pl.DataFrame]]:
    wanted = pl.col("metric").is_in(list(_AXES)) & pl.col("row").is_in(list(titles))
    scores = figures.filter(wanted, kind="score", split="test")
    for (name,), own in scores.group_by("corpus", maintain_order=True):
        yield name, (facts["protocols"] | facts["corpora"])[name]["label"], own


def _name_rows(axes: Axes, names: list[str], measure: str) -> None:
    axes.set_yticks(range(len(names)), [wrapped(name, 60) for name in names])
    axes.set(xlabel=measure, ylim=(-0.6, len(names) - 0.4))
    axes.grid(color="#e6e6e6")
