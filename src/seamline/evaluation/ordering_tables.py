"""The ordering part of the tables."""

from collections import defaultdict
from collections.abc import Iterator

import polars as pl

from seamline.evaluation import cells, side_tables
from seamline.evaluation.blocks import Block, Heading, Paragraph, Table, Text
from seamline.evaluation.facts import Facts
from seamline.evaluation.figures import RANDOM

_MAIN = ("tau", "pmr", "position_accuracy", "unreadable")
_FURTHER = {metric: heading for metric, heading in cells.HEADINGS.items() if metric not in _MAIN}
_ROWS_IN_ONE_TABLE = 6
_PAPER = "Golestani et al."
_PAPERS_TABLES = {
    "Table 1": "variants of SE-Graph and Pruned Graph",
    "Table 2": "Pruned Graph against earlier systems",
    "Table 3": "majority votes",
}


def ordering_tables(figures: pl.DataFrame, facts: Facts, corpus: str) -> Iterator[Block]:
    """Yield the section of one ordering corpus: its test and validation tables, and sources."""
    of_corpus = figures.filter(corpus=corpus)
    if {"score", "learnt"}.isdisjoint(of_corpus["kind"]):
        return
    yield Heading(2, f"Ordering: {facts.corpora[corpus].label}")
    sizes = {name: cells.training_size(name, facts, figures) for name in [RANDOM, *facts.rows]}
    for split in ("test", "validation"):
        yield from _split(of_corpus.filter(split=split), facts, split, sizes)
    quoted = of_corpus.filter(kind="score").drop_nulls("published")
    yield from side_tables.sources(quoted["row"], facts)


def _split(
    figures: pl.DataFrame, facts: Facts, split: str, sizes: dict[str, str]
) -> Iterator[Block]:
    """Yield the tables of one corpus's split. `sizes` holds each row's training size in words."""
    scores = figures.filter(kind="score")
    if scores.is_empty():  # perhaps as all were left out
        yield from side_tables.cautions(figures, facts, [])
        return
    yield Heading(3, f"{split.title()}, {scores['n'][0]:,} puzzles", split)
    yield from side_tables.cautions(figures, facts, scores["row"].unique(maintain_order=True))
    names = [name for name in facts.rows if name in scores["row"]]
    if split == "test" and len(names) > _ROWS_IN_ONE_TABLE:
        for table, members in _by_table(names, facts).items():
            yield _heading(table, members, facts)
            shown = scores.filter(pl.col("row").is_in([RANDOM, *members]))
            yield _score_table(shown, facts, sizes)
    else:
        yield _score_table(scores, facts, sizes)
    yield from side_tables.quotations(figures, facts)
    for cycles in cells.figures_in(scores.filter(metric="cycles")):
        title = cells.title_of(str(cycles.row), facts)
        share = cells.estimate(cycles)
        yield Paragraph((title, ": puzzles whose majorities form a cycle (%): ", share, "."))
    if split == "test":
        yield Paragraph("Further metrics:")
        yield side_tables.by_metric(scores, facts, _FURTHER, "further")
    paired = figures.filter(kind="paired")
    if not paired.is_empty():
        corpus = paired["corpus"][0]
        reference = facts.references_by_corpus.get(corpus) or facts.references["ordering"]
        yield side_tables.paired_guide(reference, "τ", facts)
        yield side_tables.by_metric(paired, facts, cells.DIFFERENCES, "paired")
    yield from side_tables.by_genre(figures, facts)
    yield from side_tables.calibration(scores, facts)


def _by_table(names: list[str], facts: Facts) -> dict[str, list[str]]:
    """Return the rows of each table, with the numbered tables first."""
    tables = defaultdict(list)
    for name in names:
        for table in facts.rows[name].tables or ["Other rows"]:
            tables[table].append(name)
    return dict(sorted(tables.items(), key=lambda table: not table[0].startswith("Table")))


def _heading(table: str, members: list[str], facts: Facts) -> Heading:
    """Return a table's heading, with its subject if it is one of the paper's tables.

    A user's own "Table 1" quotes nothing from that paper, and so keeps its bare name.
    """
    sources = [facts.rows[name].source or "" for name in members]
    if table in _PAPERS_TABLES and any(source.startswith(_PAPER) for source in sources):
        return Heading(4, f"{table}: {_PAPERS_TABLES[table]}", table)
    return Heading(4, table)


def _score_table(scores: pl.DataFrame, facts: Facts, sizes: dict[str, str]) -> Table:
    """Return a line for each row: what it trained on, its main metrics and the published ones."""
    metrics = [metric for metric in _MAIN if metric in scores["metric"]]
    quoted = set(scores.drop_nulls("published")["metric"])
    header = ["System", "Trained on", "Training size"]
    for metric in metrics:
        header.append(cells.HEADINGS[metric])
        if metric in quoted:
            header.append("published")
    lines = []
    for name, row_figures in cells.grouped(scores, "row").items():
        by_metric = {figure.metric: figure for figure in row_figures}
        line: list[Text] = [cells.title_of(name, facts), cells.trained_on(name, facts), sizes[name]]
        for metric in metrics:
            line.append(cells.estimate(by_metric[metric]) if metric in by_metric else cells.NONE)
            if metric in quoted:
                line.append(cells.number(by_metric[metric].published, metric))
        lines.append(line)
    return Table(header, lines)
