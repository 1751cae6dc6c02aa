"""The insertion part of the tables."""

from collections.abc import Iterator

import polars as pl

from seamline.config.schema import Protocol
from seamline.evaluation import cells, side_tables
from seamline.evaluation.blocks import Block, Heading, Number, Paragraph, Text, wording
from seamline.evaluation.cells import NONE
from seamline.evaluation.facts import Facts
from seamline.evaluation.figures import HUMANS, RANDOM

_GUIDE = """\
With several seeds, "right" is their mean; intervals count paragraphs, never seeds or repeats."""
_HOLDOUT = """\
The paper's protocol, with seeds {seeds}. One random split serves every row and seed, and the last
epoch is scored. Repeated questions may lie on both sides of it."""
_FOLDS = """\
{folds} folds, grouped by paragraph and drawn again for each of the seeds {seeds}. About
{validation} questions inside the training folds choose the epoch. Left out: {repeats}
repeats, and {conflicting} copies of a question that disagree on its answer."""
_HUMANS = """\
The paper gives {share} for people. That is test takers' mean on the whole reading section, not
their accuracy on insertion questions, so it is no measure of this task."""


def insertion_tables(figures: pl.DataFrame, facts: Facts) -> Iterator[Block]:
    """Yield the insertion section: the configured tables, other rows, validation and corpora."""
    corpora = [name for name, corpus in facts.corpora.items() if corpus.task == "insertion"]
    if not corpora:
        return
    yield Heading(2, "Insertion")
    yield Paragraph(_GUIDE)
    if not figures.filter(kind="paired", metric="accuracy").is_empty():
        yield side_tables.paired_guide(facts.references["insertion"], "accuracy", facts)
    shown = set()
    for name, layout in facts.insertion_tables.items():
        rows = [key for key, row in facts.rows.items() if name in row.tables or key in layout.also]
        blocks: list[Block] = []
        for target in layout.columns:
            blocks += _column(figures, facts, target, "test", rows)
            shown |= {(target, row) for row in rows}
        yield from _section(f"{name}: {layout.label}", blocks)

    others: list[Block] = []
    validation: list[Block] = []
    for name in corpora:
        not_shown = [row for row in facts.rows if (name, row) not in shown]
        others += _column(figures, facts, name, "test", not_shown)
        validation += _column(figures, facts, name, "validation", list(facts.rows))
    yield from _section("Other rows", others)
    for name in corpora:
        quoted = list(side_tables.quotations(figures.filter(corpus=name, split="test"), facts))
        yield from _section(f"Published elsewhere: {facts.corpora[name].label}", quoted)
    yield from _section("Validation", validation)
    yield from _statistics(figures, facts)
    tests = figures.filter(kind="score", split="test", metric="accuracy")
    yield from side_tables.sources(tests.drop_nulls("published")["row"], facts)


def _section(title: str, blocks: list[Block]) -> list[Block]:
    """Return the blocks under a heading, or nothing if there are none."""
    return [Heading(3, title), *blocks] if blocks else []


def _column(
    figures: pl.DataFrame, facts: Facts, target: str, split: str, rows: list[str]
) -> Iterator[Block]:
    """Yield the table of these rows on one corpus or under one protocol."""
    of_target = figures.filter(corpus=target)
    of_split = of_target.filter(split=split)
    of_rows = of_split.filter(pl.col("row").is_in(rows))
    scores = of_rows.filter(kind="score")
    if scores.is_empty():
        if of_split.filter(kind="score").is_empty():  # perhaps as all were left out
            yield from side_tables.cautions(of_split, facts, [])
        return
    protocol = facts.protocols.get(target)
    label = facts.label_of(target)
    count = of_split.filter(kind="score", row=RANDOM)["n"][0]
    yield Heading(4, f"{label}, {count:,} {split} questions", label)
    if protocol:
        yield _protocol_guide(protocol, of_target)
    names = [RANDOM, *scores["row"].unique(maintain_order=True)]
    yield from side_tables.cautions(of_split, facts, names)
    lines = []
    for name in names:
        line = {"System": cells.title_of(name, facts)}
        line |= _training(figures, facts, target, name)
        line |= _results(of_split.filter(row=name))
        lines.append(line)
    yield cells.table_of(lines)
    yield from side_tables.by_genre(of_rows, facts)
    for share in of_target.filter(kind="quoted", row=HUMANS)["value"]:
        yield Paragraph(wording(_HUMANS, share=f"{share:.2%}"))
    if split == "test" and not protocol:
        yield from side_tables.calibration(scores, facts)


def _protocol_guide(protocol: Protocol, figures: pl.DataFrame) -> Paragraph:
    """Return the paragraph that says how a protocol divided the questions."""
    sizes = cells.figures_in(figures.filter(pl.col("kind").is_in(["kept", "dropped"])))
    counts = {size.split or size.metric: f"{size.value:.0f}" for size in sizes}
    seeds = ", ".join(map(str, protocol.seeds))
    template = _FOLDS if protocol.folds else _HOLDOUT
    return Paragraph(wording(template, seeds=seeds, folds=str(protocol.folds), **counts))


def _training(figures: pl.DataFrame, facts: Facts, target: str, name: str) -> dict[str, Text]:
    """Return a row's cells "Trained on" and "Training size", for one corpus or protocol."""
    protocol = facts.protocols.get(target)
    if protocol and name != RANDOM and not facts.rows[name].is_fixed:  # it was trained afresh
        [size] = figures.filter(corpus=target, kind="kept", split="train")["value"]
        corpus = facts.corpora[protocol.corpus].label
        return {"Trained on": corpus, "Training size": f"{size:,.0f} questions"}
    return {
        "Trained on": cells.trained_on(name, facts),
        "Training size": cells.training_size(name, facts, figures),
    }


def _results(figures: pl.DataFrame) -> dict[str, Text]:
    """Return one row's cells by their headings."""
    scores = {figure.metric: figure for figure in cells.figures_in(figures.filter(kind="score"))}
    paired = {figure.metric: figure for figure in cells.figures_in(figures.filter(kind="paired"))}
    accuracy, unreadable = scores["accuracy"], scores.get("unreadable")
    count = accuracy.n or 0
    line: dict[str, Text] = {
        "Right": Number(f"{round(accuracy.value * count, 1):g} of {count}"),
        "Accuracy (%)": cells.estimate(accuracy),
        "published": cells.number(accuracy.published, "accuracy"),
        "Unreadable": f"{round(unreadable.value * count, 1):g}" if unreadable else NONE,
        "Unreadable (%)": cells.number(unreadable.value, "unreadable") if unreadable else NONE,
    }
    for metric in ("accuracy", "p", "p_holm"):
        heading = cells.DIFFERENCES[metric]
        line[heading] = cells.difference(paired[metric]) if metric in paired else NONE
    return line


def _statistics(figures: pl.DataFrame, facts: Facts) -> Iterator[Block]:
    """Yield the table of each corpus's size and mean lengths, beside the published ones."""
    lines = []
    for name, statistics in cells.grouped(figures.filter(kind="statistic"), "corpus").items():
        line = {"Corpus": facts.corpora[name].label}
        for figure in statistics:
            form = ",.0f" if figure.metric == "questions" else ".2f"
            line[figure.metric.title()] = format(figure.value, form)
            published = NONE if figure.published is None else format(figure.published, form)
            line[f"published {figure.metric}"] = published
        lines.append(line)
    yield Heading(3, "Table 5: the corpora")
    yield Paragraph("Sentences and words are a question's mean, with the missing sentence.")
    yield cells.table_of(lines)
