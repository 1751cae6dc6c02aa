"""Figures and rows, as the tables write them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import polars as pl

from seamline.evaluation.figures import RANDOM
from seamline.evaluation.markdown import escape, table
from seamline.runtime.versioned import Row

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
}
DIFFERENCES = {
    "tau": "Δ Kendall's τ",
    "pmr": "Δ PMR (points)",
    "accuracy": "Δ (points)",
    "p": "p",
    "p_holm": "Holm's p",
}
_LEAK = "(leaks the answer)"
_PLAIN = (
    "tau",
    "displacement",
    "calibration_error",
    "brier",
    "brier_of_constant",
)  # the rest are percentages


def title(label: str, rows: list[Row]) -> str:
    """A label, with what must be said wherever its rows appear: the models inside, and any leak."""
    return escape(_with_models(label, rows)) + f" **{_LEAK}**" * any(row["leaks"] for row in rows)


def plain_title(label: str, rows: list[Row]) -> str:
    return _with_models(label, rows) + f" {_LEAK}" * any(row["leaks"] for row in rows)


def _with_models(label: str, rows: list[Row]) -> str:
    models = sorted({name for row in rows for name in row["named_for"]})
    return f"{label} ({', '.join(models)})" if models else label


def title_of(name: str, facts: Row) -> str:
    return (
        "Random" if name == RANDOM else title(facts["rows"][name]["label"], [facts["rows"][name]])
    )


def number(value: float | None, metric: str, sign: str = "") -> str:
    if value is None:
        return NONE
    return f"{value:{sign}z.3f}" if metric in _PLAIN else f"{100 * value:{sign}z.1f}"


def estimate(figure: Row, sign: str = "") -> str:
    value, low, high = (number(figure[k], figure["metric"], sign) for k in ("value", "low", "high"))
    if figure.get("spread") is not None:
        value += f" ± {number(figure['spread'], figure['metric'])}"
    return value if figure["low"] is None else f"{value} [{low}, {high}]"


def p_value(figure: Row) -> str:
    return r"\<0.001" if figure["value"] < 0.001 else f"{figure['value']:.3f}"


def table_of(lines: Sequence[dict[str, str]]) -> str:
    """From each line's cells by heading. A column that no line fills is left out."""
    headings = [h for h in lines[0] if any(line[h] != NONE for line in lines)]
    return table(headings, ([line[heading] for heading in headings] for line in lines))


def difference(figure: Row) -> str:
    return p_value(figure) if figure["metric"] in ("p", "p_holm") else estimate(figure, "+")


def calibration_table(scores: pl.DataFrame, facts: Row) -> Iterator[str]:
    columns = {
        "calibration_error": "Calibration error",
        "brier": "Brier score",
        "brier_of_constant": "A constant's",
    }
    lines = [
        {"System": title_of(name, facts)}
        | {columns[f["metric"]]: estimate(f) for f in own.to_dicts()}
        for (name,), own in scores.filter(pl.col("metric").is_in(list(columns))).group_by(
            "row", maintain_order=True
        )
    ]
    if lines:
        yield (
            "Confidence that the whole answer is right. The error is the mean gap between "
            "confidence and accuracy in ten equal bins. The constant is the row's own share right."
        )
        yield table_of(lines)


def sources(names: Iterable[str], facts: Row) -> Iterator[str]:
    quoted = defaultdict(list)
    for name in dict.fromkeys(names):
        quoted[facts["rows"][name]["source"]].append(escape(facts["rows"][name]["label"]))
    if quoted:
        yield "Published figures, which were not measured here:"
        yield "\n".join(f"- {source}: {'; '.join(labels)}." for source, labels in quoted.items())
