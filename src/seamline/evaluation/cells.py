"""Figures and rows, as the tables write them."""

from collections.abc import Mapping, Sequence

import polars as pl

from seamline.evaluation.blocks import Number, Strong, Table, Text
from seamline.evaluation.facts import Facts, RowFacts
from seamline.evaluation.figures import RANDOM, Figure

NONE = "–"
HEADINGS = {
    "tau": "Kendall's τ",
    "pmr": "PMR (%)",
    "position_accuracy": "Position accuracy (%)",
    "first_accuracy": "First sentence (%)",
    "last_accuracy": "Last sentence (%)",
    "lcs": "LCS (%)",
    "rouge_s": "Rouge-S (%)",
    "displacement": "Displacement",
    "accuracy": "Accuracy (%)",
    "unreadable": "Unreadable (%)",
}
DIFFERENCES = {
    "tau": "Δ Kendall's τ",
    "pmr": "Δ PMR (points)",
    "accuracy": "Δ (points)",
    "p": "p",
    "p_holm": "Holm's p",
}
_LEAK = "(leaks the answer)"
# The other metrics are written as percentages.
_PLAIN = ("tau", "displacement", "calibration_error", "brier", "brier_of_constant")


def figures_in(frame: pl.DataFrame) -> list[Figure]:
    return [Figure(**fields) for fields in frame.iter_rows(named=True)]


def grouped(frame: pl.DataFrame, column: str) -> dict[str, list[Figure]]:
    """Return the figures under each value of a column, in the order in which those first come."""
    groups = frame.group_by(column, maintain_order=True)
    return {str(name): figures_in(group) for (name,), group in groups}


def title(label: str, rows: Sequence[RowFacts]) -> Text:
    """Return a label with what must be said wherever its rows appear: their models, and a leak."""
    models = sorted({name for row in rows for name in row.named_for})
    text = f"{label} ({', '.join(models)})" if models else label
    if any(row.leaks for row in rows):
        return text, " ", Strong(_LEAK)
    return text


def title_of(name: str, facts: Facts) -> Text:
    """Return the title under which the tables show the row with this name."""
    if name == RANDOM:
        return "Random"
    return title(facts.rows[name].label, [facts.rows[name]])


def trained_on(name: str, facts: Facts) -> str:
    """Return the labels of the corpora that a row learnt from, or a dash if there are none."""
    return NONE if name == RANDOM else facts.rows[name].trained_on or NONE


def training_size(name: str, facts: Facts, figures: pl.DataFrame) -> str:
    """Return how much text a row trained on. `figures` are those of every corpus."""
    if name == RANDOM:
        return NONE
    row = facts.rows[name]
    if row.members:
        sizes = dict.fromkeys(training_size(member, facts, figures) for member in row.members)
        return "; ".join(size for size in sizes if size != NONE) or NONE
    stages = []
    if row.training_size:
        stages.append(_puzzles_met(row.training_size, row.train, facts, figures))
    if row.earlier_size:  # stages may have met the same text, so their sum would overstate it
        stages.append(f"at least {row.earlier_size:,} puzzles")
    return ", after ".join(stages) or NONE


def _puzzles_met(count: int, corpora: list[str], facts: Facts, figures: pl.DataFrame) -> str:
    """Return a count of training puzzles in words, with the unit that suits the corpora's task."""
    tasks = {facts.corpora[name].task for name in corpora if name in facts.corpora}
    if tasks == {"ordering"}:
        return f"{count:,} documents"
    if tasks != {"insertion"}:
        return f"{count:,} puzzles"
    kept = figures.filter(pl.col("corpus").is_in(corpora), kind="kept", split="train")
    if kept.filter(metric="puzzles")["value"].sum() != count:  # it met only some of them
        return f"{count:,} questions"
    documents = kept.filter(metric="documents")["value"].sum()
    return f"{count:,} questions from {documents:,.0f} documents"


def number(value: float | None, metric: str, sign: str = "") -> str:
    """Return a value as its metric is written: to three decimals, or in percent to one.

    With `sign="+"`, a positive value shows its sign. None becomes a dash.
    """
    if value is None:
        return NONE
    return f"{value:{sign}z.3f}" if metric in _PLAIN else f"{100 * value:{sign}z.1f}"


def estimate(figure: Figure, sign: str = "") -> Number:
    """Return a figure's cell: its value, with its seeds' spread and its interval if it has them."""
    value = number(figure.value, figure.metric, sign)
    if figure.spread is not None:
        value += f" ± {number(figure.spread, figure.metric)}"
    if figure.low is None:
        return Number(value)
    low = number(figure.low, figure.metric, sign)
    high = number(figure.high, figure.metric, sign)
    return Number(value, f"[{low}, {high}]")


def difference(figure: Figure) -> Number:
    """Return the cell of a paired comparison's figure: a signed difference, or a p-value."""
    if figure.metric not in ("p", "p_holm"):
        return estimate(figure, "+")
    return Number("<0.001" if figure.value < 0.001 else f"{figure.value:.3f}")


def table_of(lines: Sequence[Mapping[str, Text]], kind: str = "") -> Table:
    """Return a table of each line's cells by heading. A column that no line fills is left out."""
    headings = [heading for heading in lines[0] if any(line[heading] != NONE for line in lines)]
    return Table(headings, [[line[heading] for heading in headings] for line in lines], kind)
