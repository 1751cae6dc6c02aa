"""The insertion part of tables.md."""

from collections.abc import Iterator

import polars as pl

from seamline.evaluation import cells, side_tables
from seamline.evaluation.cells import NONE
from seamline.evaluation.figures import RANDOM
from seamline.evaluation.markdown import escape
from seamline.runtime.versioned import Row

_GUIDE = """\
With several seeds, "right" is their mean; intervals count paragraphs, never seeds or repeats."""
_HOLDOUT = """\
The paper's protocol, with seeds {seeds}. One random split serves every row and seed, and the last
epoch is scored. Repeated questions may lie on both sides of it."""
_FOLDS = """\
{folds} folds, grouped by paragraph and drawn again for each of the seeds {seeds}. About
{validation:.0f} questions inside the training folds choose the epoch. Left out: {repeats:.0f}
repeats, and {conflicting:.0f} copies of a question that disagree on its answer."""
_HUMANS = """\
The paper gives {:.2%} for people. That is test takers' mean on the whole reading section, not their
accuracy on insertion questions, so it is no measure of this task."""


def insertion_tables(figures: pl.DataFrame, facts: Row) -> Iterator[str]:
    corpora = [name for name, corpus in facts["corpora"].items() if corpus["task"] == "insertion"]
    if not corpora:
        return
    yield from ["## Insertion", _GUIDE]
    if not figures.filter(kind="paired", metric="accuracy").is_empty():
        reference = cells.title_of(facts["references"]["insertion"], facts)
        yield side_tables.PAIRED.format(reference=reference, measure="accuracy")
    tests, shown = figures.filter(kind="score", split="test"), set()
    for name, layout in facts["insertion_tables"].items():
        rows = [key for key, row in facts["rows"].items() if name in row["tables"]]
        blocks: list[str] = []
        for target in layout["columns"]:
            blocks += _column(figures, facts, target, "test", rows)
            shown |= {(target, row) for row in rows}
        yield from [f"### {escape(name)}: {escape(layout['label'])}", *blocks] if blocks else []

    others: list[str] = []
    validation: list[str] = []
    for name in corpora:
        others += _column(
            figures, facts, name, "test", [r for r in facts["rows"] if (name, r) not in shown]
        )
        validation += _column(figures, facts, name, "validation", list(facts["rows"]))
    yield from ["### Other rows", *others] if others else []
    yield from ["### Validation", *validation] if validation else []
    yield from _statistics(figures, facts)
    yield from cells.sources(tests.filter(metric="accuracy").drop_nulls("published")["row"], facts)


def _column(
    figures: pl.DataFrame, facts: Row, target: str, split: str, rows: list[str]
) -> Iterator[str]:
    own = figures.filter(corpus=target)
    scores = own.filter(pl.col("row").is_in(rows), kind="score", split=split)
    if scores.is_empty():
        if own.filter(kind="score", split=split).is_empty():  # perhaps as all were left out
            yield from side_tables.cautions(own.filter(split=split), facts, [])
        return
    protocol = facts["protocols"].get(target)
    count = own.filter(kind="score", split=split, row=RANDOM)["n"][0]
    label = (protocol or facts["corpora"][target])["label"]
    yield f"#### {escape(label)}, {count:,} {split} questions"
    trained = None
    if protocol:
        sizes = own.filter(pl.col("kind").is_in(["kept", "dropped"])).to_dicts()
        counts = {each["split"] or each["metric"]: each["value"] for each in sizes}
        seeds, folds = ", ".join(map(str, protocol["seeds"])), protocol["folds"]
        yield (_FOLDS if folds else _HOLDOUT).format(seeds=seeds, folds=folds, **counts)
        trained = f"{escape(facts['corpora'][protocol['corpus']]['label'])}, {counts['train']:.0f}"
    names = [RANDOM, *scores["row"].unique(maintain_order=True)]
    yield from side_tables.cautions(own.filter(split=split), facts, names)
    yield cells.table_of([_line(own.filter(split=split, row=n), facts, trained) for n in names])
    yield from side_tables.by_genre(own.filter(pl.col("row").is_in(rows), split=split), facts)
    for value in own.filter(kind="quoted")["value"]:
        yield _HUMANS.format(value)
    if split == "test" and not protocol:
        yield from cells.calibration_table(scores, facts)


def _line(figures: pl.DataFrame, facts: Row, trained: str | None) -> dict[str, str]:
    found = {(each["kind"], each["metric"]): each for each in figures.to_dicts()}
    accuracy = found["score", "accuracy"]
    row, count = facts["rows"].get(accuracy["row"], {"is_fixed": True}), accuracy["n"]
    if row["is_fixed"] or not trained:
        size = f", {row['training_size']:,}" if row.get("training_size") else ""
        trained = escape(row.get("trained_on") or NONE) + size
    line = {
        "System": cells.title_of(accuracy["row"], facts),
        "Trained on": trained,
        "Right": f"{round(accuracy['value'] * count, 1):g} of {count}",
        "Accuracy (%)": cells.estimate(accuracy),
        "published": cells.number(accuracy["published"], "accuracy"),
    }
    shown = {
        "Unreadable": (("score", "unreadable"), lambda f: f"{round(f['value'] * count, 1):g}"),
        "Δ (points)": (("paired", "accuracy"), lambda f: cells.estimate(f, "+")),
        "p": (("paired", "p"), cells.p_value),
        "Holm's p": (("paired", "p_holm"), cells.p_value),
    }
    return line | {
        h: write(found[key]) if key in found else NONE for h, (key, write) in shown.items()
    }


def _statistics(figures: pl.DataFrame, facts: Row) -> Iterator[str]:
    lines = []
    for (name,), own in figures.filter(kind="statistic").group_by("corpus", maintain_order=True):
        line = {"Corpus": escape(facts["corpora"][name]["label"])}
        for figure in own.to_dicts():
            heading, form = figure["metric"], ",.0f" if figure["metric"] == "questions" else ".2f"
            line[heading.title()] = format(figure["value"], form)
            theirs = figure["published"]
            line[f"published {heading}"] = NONE if theirs is None else format(theirs, form)
        lines.append(line)
    yield "### Table 5: the corpora"
    yield "Sentences and words are a question's mean, with the missing sentence."
    yield cells.table_of(lines)
