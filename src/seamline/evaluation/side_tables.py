"""What stands beside a table of scores, for either task."""

from collections.abc import Iterable, Iterator

import polars as pl

from seamline.evaluation import cells
from seamline.evaluation.figures import RANDOM
from seamline.evaluation.markdown import escape, table
from seamline.runtime.versioned import Row

PAIRED = """\
Δ is a row minus {reference}, on the same puzzles. p is a two-sided test of {measure} that flips the
sign of each document's difference; Holm's p allows for all the rows scored on those puzzles."""
_LEARNT = """\
**{value:,.0f} of the {n:,} {split} puzzles of {corpus} are left out, for every row:** some of
these rows were trained on their text."""


def cautions(figures: pl.DataFrame, facts: Row, rows: Iterable[str]) -> Iterator[str]:
    """`figures` are those of one corpus and split."""
    for each in figures.filter(kind="learnt").to_dicts():
        label = (facts["protocols"] | facts["corpora"])[each["corpus"]]["label"]
        yield _LEARNT.format(**each | {"corpus": escape(label)})
    for row in (name for name in rows if name != RANDOM):
        if doubt := facts["rows"][row]["doubts"].get(figures["corpus"][0]):
            yield f"**{cells.title_of(row, facts)} may be misread:** {escape(doubt)}."


def by_metric(figures: pl.DataFrame, facts: Row, headings: dict[str, str]) -> str:
    """A line for each row, of scores or of paired differences."""
    lines = []
    for (name,), own in figures.group_by("row", maintain_order=True):
        write = cells.estimate if own["kind"][0] == "score" else cells.difference
        found = {each["metric"]: write(each) for each in own.to_dicts()}
        line = {heading: found.get(metric, cells.NONE) for metric, heading in headings.items()}
        lines.append({"System": cells.title_of(name, facts)} | line)
    return cells.table_of(lines)


def by_genre(figures: pl.DataFrame, facts: Row) -> Iterator[str]:
    """`figures` are those of one corpus and split, and of the rows to show."""
    main = figures.filter(pl.col("metric").is_in(["tau", "accuracy"]), pl.col("row") != RANDOM)
    for kind, names in (("genre_score", cells.HEADINGS), ("genre_paired", cells.DIFFERENCES)):
        if (shown := main.filter(kind=kind)).is_empty():
            continue
        unseen = facts["corpora"].get(shown["corpus"][0], {}).get("unseen", [])
        write = cells.estimate if kind == "genre_score" else cells.difference
        titles = {row: cells.title_of(row, facts) for row in shown["row"]}
        lines = []
        for (genre,), own in shown.group_by("genre", maintain_order=True):
            found = {each["row"]: write(each) for each in own.to_dicts()}
            name = escape(genre) + " (unseen)" * (genre in unseen)
            lines.append([name, f"{max(own['n']):,}", *(found.get(r, cells.NONE) for r in titles)])
        yield f"{names[shown['metric'][0]]}, by genre:"
        yield table(["Genre", "Puzzles", *titles.values()], lines)
