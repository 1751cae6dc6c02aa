"""What stands beside a table of scores, for either task."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

import polars as pl

from seamline.evaluation import cells
from seamline.evaluation.blocks import (
    Block,
    Bullets,
    Item,
    Paragraph,
    Strong,
    Table,
    Text,
    with_code,
    wording,
)
from seamline.evaluation.facts import Facts
from seamline.evaluation.figures import RANDOM, Figure

_PAIRED = """\
Δ is a row minus {reference}, on the same puzzles. p is a two-sided test of {measure} that flips the
sign of each document's difference; Holm's p allows for all the rows scored on those puzzles."""
_LEARNT = """\
{left_out} some of
these rows were trained on their text."""
_UNREADABLE = """\
An answer that is invalid or missing is unreadable, and counts as wrong: an order then has no
sentence and no pair in place, and a τ of -1."""
_CALIBRATION = {
    "calibration_error": "Calibration error",
    "brier": "Brier score",
    "brier_of_constant": "A constant's",
}


def paired_guide(reference: str, measure: str, facts: Facts) -> Paragraph:
    """Return the paragraph that explains the differences from the `reference` row."""
    text = wording(_PAIRED, reference=cells.title_of(reference, facts), measure=measure)
    return Paragraph(text, qualifies_tables=True)


def cautions(figures: pl.DataFrame, facts: Facts, rows: Iterable[str]) -> Iterator[Paragraph]:
    """Yield what a reader must know of these figures, which are of one corpus and split."""
    for figure in cells.figures_in(figures.filter(kind="learnt")):
        puzzles = f"{figure.n:,} {figure.split} puzzles of {facts.label_of(figure.corpus)}"
        left_out = Strong(f"{figure.value:,.0f} of the {puzzles} are left out, for every row:")
        yield Paragraph(wording(_LEARNT, left_out=left_out), qualifies_tables=True)
    for name in rows:
        if name == RANDOM:
            continue
        doubt = facts.rows[name].doubts.get(figures["corpus"][0])
        if doubt:
            warning = Strong((cells.title_of(name, facts), " may be misread:"))
            yield Paragraph((warning, " ", with_code(doubt), "."), qualifies_tables=True)
    if {"unreadable", "tau"} <= set(figures["metric"]):
        yield Paragraph(wording(_UNREADABLE), qualifies_tables=True)


def by_metric(
    figures: pl.DataFrame, facts: Facts, headings: Mapping[str, str], kind: str = ""
) -> Table:
    """Return a line for each row, of its scores or of its paired differences."""
    lines = []
    for name, row_figures in cells.grouped(figures, "row").items():
        written = {figure.metric: _cell(figure) for figure in row_figures}
        line = {heading: written.get(metric, cells.NONE) for metric, heading in headings.items()}
        lines.append({"System": cells.title_of(name, facts), **line})
    return cells.table_of(lines, kind)


def by_genre(figures: pl.DataFrame, facts: Facts) -> Iterator[Block]:
    """Yield the tables by genre. `figures` are of one corpus and split, and the rows to show."""
    main = figures.filter(pl.col("metric").is_in(["tau", "accuracy"]), pl.col("row") != RANDOM)
    for kind, headings in (("genre_score", cells.HEADINGS), ("genre_paired", cells.DIFFERENCES)):
        shown = main.filter(kind=kind)
        if shown.is_empty():
            continue
        corpus = facts.corpora.get(shown["corpus"][0])
        rows = shown["row"].unique(maintain_order=True)
        lines = []
        for genre, genre_figures in cells.grouped(shown, "genre").items():
            written = {figure.row: _cell(figure) for figure in genre_figures}
            name = f"{genre} (unseen)" if corpus and genre in corpus.unseen else genre
            puzzles = max(figure.n or 0 for figure in genre_figures)
            lines.append([name, f"{puzzles:,}", *(written.get(row, cells.NONE) for row in rows)])
        yield Paragraph(f"{headings[shown['metric'][0]]}, by genre:")
        titles = [cells.title_of(row, facts) for row in rows]
        yield Table(["Genre", "Puzzles", *titles], lines, "genres")


def calibration(scores: pl.DataFrame, facts: Facts) -> Iterator[Block]:
    """Yield the table of calibration with its explanation, if any row has such figures."""
    shown = scores.filter(pl.col("metric").is_in(list(_CALIBRATION)))
    if not shown.is_empty():
        yield Paragraph(
            "Confidence that the whole answer is right. The error is the mean gap between "
            "confidence and accuracy in ten equal bins. The constant is the row's own share right."
        )
        yield by_metric(shown, facts, _CALIBRATION, "calibration")


def quotations(figures: pl.DataFrame, facts: Facts) -> Iterator[Block]:
    """Yield the systems that have only published figures. `figures` are of one corpus and split."""
    lines = []
    for name, row_figures in cells.grouped(figures.filter(kind="quoted"), "row").items():
        if name in facts.quoted:
            values = {figure.metric: figure.value for figure in row_figures}
            line = {"System": facts.quoted[name].label}
            for metric, heading in cells.HEADINGS.items():
                line[heading] = cells.number(values.get(metric), metric)
            lines.append(line | {"Source": facts.quoted[name].source})
    if lines:
        caution = "Published by others, and not measured here. Their puzzles may differ from these."
        yield Paragraph(caution)
        yield cells.table_of(lines, "published")


def sources(names: Iterable[str], facts: Facts) -> Iterator[Block]:
    """Yield a list of where these rows' published figures come from, with an item a source."""
    labels_by_source = defaultdict(list)
    for name in dict.fromkeys(names):
        labels_by_source[facts.rows[name].source].append(facts.rows[name].label)
    if labels_by_source:
        yield Paragraph("Published figures, which were not measured here:")
        yield Bullets(
            [Item(f"{source}: {'; '.join(labels)}.") for source, labels in labels_by_source.items()]
        )


def _cell(figure: Figure) -> Text:
    is_paired = figure.kind in ("paired", "genre_paired")
    return cells.difference(figure) if is_paired else cells.estimate(figure)
