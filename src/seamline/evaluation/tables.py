"""tables.md, laid out from metrics.parquet alone."""

from collections import defaultdict
from collections.abc import Iterator

import polars as pl

from seamline.evaluation import cells, side_tables
from seamline.evaluation.figures import RANDOM
from seamline.evaluation.insertion_tables import insertion_tables
from seamline.evaluation.markdown import escape, table
from seamline.evaluation.provenance import corpora, methods
from seamline.runtime.versioned import Row

SAMPLE_NOTICE = """\
> **These tables show the workflow running. They are no benchmark.** They come from a small,
> model-written sample, and the published figures beside them are for the real corpora. For the real
> run, which takes under 20 minutes on 2 cores once the corpora are downloaded, use
> `snakemake --cores 8 results/tables.md --config preset=laptop rows=vote`."""

READING_GUIDE = """\
Preset `{preset}`. Brackets hold 95% intervals over documents; questions on one paragraph count as
one document. With several seeds a figure is their mean ± their standard deviation. Validation data
chose each run's epoch, so its figures are a little optimistic. The random row is the exact
expectation of a uniform guess."""

_AUDIT_GUIDE = """\
Each line is the first system minus the second, paired over {puzzles:,} test puzzles. The intervals
cover the choice of puzzles, not of training seeds, and are not corrected for being several. p tests
the difference in {measure}, and Holm's p allows for all the lines."""

_AUDITED = {
    "ordering": ("tau", "τ", ["Δ Kendall's τ", "Δ PMR (points)"]),
    "insertion": ("accuracy", "accuracy", ["Δ accuracy (points)"]),
}

_METRICS = {name: cells.HEADINGS[name] for name in ("tau", "pmr", "position_accuracy")}
_FURTHER = {name: heading for name, heading in cells.HEADINGS.items() if name not in _METRICS}
_ROWS_IN_ONE_TABLE = 6


def render(figures: pl.DataFrame, facts: Row) -> str:
    blocks = ["# Seamline results"]
    if any(corpus["bundled"] for corpus in facts["corpora"].values()):
        blocks.append(SAMPLE_NOTICE)
    blocks.append(READING_GUIDE.format(preset=facts["preset"]))
    if facts["departures"]:
        blocks.append(
            f"Set otherwise than in the preset: {escape(', '.join(facts['departures']))}."
        )
    for name, corpus in facts["corpora"].items():
        own = figures.filter(corpus=name)
        if corpus["task"] == "ordering" and {"score", "learnt"} & set(own["kind"]):
            blocks += _scores(own, corpus, facts)
            if "difference" in own["kind"]:
                blocks += _audit(own, corpus, facts)
    blocks += insertion_tables(figures, facts)
    for name, corpus in facts["corpora"].items():
        own = figures.filter(corpus=name)
        if corpus["task"] == "insertion" and "difference" in own["kind"]:
            blocks += _audit(own, corpus, facts)
    blocks += _skipped(facts)
    blocks += ["## How each row was made", methods(facts), *corpora(figures, facts)]
    return "\n\n".join(blocks) + "\n"


def _scores(figures: pl.DataFrame, corpus: Row, facts: Row) -> Iterator[str]:
    yield f"## Ordering: {escape(corpus['label'])}"
    for split in ("test", "validation"):
        own = figures.filter(split=split)
        scores = own.filter(kind="score")
        yield from [f"### {split.title()}, {count:,} puzzles" for count in scores["n"][:1]]
        yield from side_tables.cautions(own, facts, scores["row"].unique(maintain_order=True))
        if scores.is_empty():
            continue
        for heading, names in _sections(facts, scores, by_table=split == "test").items():
            yield from [f"#### {escape(heading)}"] if heading else []
            yield _score_table(scores.filter(pl.col("row").is_in([RANDOM, *names])), facts)
        for cycles in scores.filter(metric="cycles").iter_rows(named=True):
            label = cells.title_of(cycles["row"], facts)
            yield f"{label}: puzzles whose majorities form a cycle (%): {cells.estimate(cycles)}."
        if split == "test":
            yield "Further metrics:"
            yield side_tables.by_metric(scores, facts, _FURTHER)
        if not (paired := own.filter(kind="paired")).is_empty():
            reference = cells.title_of(facts["references"]["ordering"], facts)
            yield side_tables.PAIRED.format(reference=reference, measure="τ")
            yield side_tables.by_metric(paired, facts, cells.DIFFERENCES)
        yield from side_tables.by_genre(own, facts)
        yield from cells.calibration_table(scores, facts)
    yield from cells.sources(figures.filter(kind="score").drop_nulls("published")["row"], facts)


def _sections(facts: Row, scores: pl.DataFrame, by_table: bool) -> dict[str, list[str]]:
    """The rows under each title; a few rows need no titles."""
    names = [name for name in facts["rows"] if name in scores["row"]]
    if not by_table or len(names) <= _ROWS_IN_ONE_TABLE:
        return {"": names}
    sections = defaultdict(list)
    for name in names:
        for heading in facts["rows"][name]["tables"] or ["Other rows"]:
            sections[heading].append(name)
    return dict(sorted(sections.items(), key=lambda section: not section[0].startswith("Table")))


def _audit(figures: pl.DataFrame, corpus: Row, facts: Row) -> Iterator[str]:
    differences = figures.filter(kind="difference")
    metric, measure, gains = _AUDITED[corpus["task"]]
    scores = dict(figures.filter(kind="score", split="test", metric=metric)["row", "value"].rows())
    yield f"## Audit: {escape(corpus['label'])}"
    yield _AUDIT_GUIDE.format(puzzles=differences["n"][0], measure=measure)
    lines = []
    for (name,), own in differences.group_by("row", maintain_order=True):
        line = facts["audit"][name]
        sides = line["row"], line["against"]
        title = cells.title(line["label"], [facts["rows"][side] for side in sides])
        gaps = list(map(cells.difference, own.to_dicts()))
        lines.append([title, *gaps, *(cells.number(scores[side], metric) for side in sides)])
    headings = [*gains, "p", "Holm's p", f"First's {measure}", f"Second's {measure}"]
    yield table(["Comparison", *headings], lines)


def _score_table(scores: pl.DataFrame, facts: Row) -> str:
    quoted = set(scores.drop_nulls("published")["metric"])
    lines = []
    for (name,), own in scores.group_by("row", maintain_order=True):
        trained = escape(facts["rows"].get(name, {}).get("trained_on") or cells.NONE)
        line = [("System", cells.title_of(name, facts)), ("Trained on", trained)]
        for metric, heading in _METRICS.items():
            figure = own.filter(metric=metric).row(0, named=True)
            line.append((heading, cells.estimate(figure)))
            if metric in quoted:
                line.append(("published", cells.number(figure["published"], metric)))
        lines.append(line)
    return table(
        [heading for heading, _ in lines[0]], ([cell for _, cell in line] for line in lines)
    )


def _skipped(facts: Row) -> Iterator[str]:
    by_reason = defaultdict(list)
    for name, lacks in facts["skipped"].items():
        by_reason[lacks].append(f"`{name}`")
    yield from ["## Rows that did not run"] if by_reason or facts["absent"] else []
    for corpus, remedy in facts["absent"].items():
        rows = ", ".join(f"`{name}`" for name, own in facts["incomplete"].items() if corpus in own)
        yield f"The corpus `{corpus}` is missing, so {rows} did not run on it: {remedy}."
    for lacks, names in by_reason.items():
        listed = ", ".join(names)
        yield (
            f"{listed}: not configured; set {lacks}."
            if lacks
            else f"The `rows` setting leaves out {listed}."
        )
