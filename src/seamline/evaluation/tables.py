"""The page of tables, laid out from metrics.parquet alone."""

from collections import Counter
from collections.abc import Iterator

import polars as pl

from seamline.evaluation import cells, provenance
from seamline.evaluation.blocks import (
    Block,
    Code,
    Heading,
    Notice,
    Paragraph,
    Strong,
    Table,
    joined,
    with_code,
    wording,
)
from seamline.evaluation.facts import Facts
from seamline.evaluation.insertion_tables import insertion_tables
from seamline.evaluation.ordering_tables import ordering_tables

_NO_BENCHMARK = Strong("These tables show the workflow running. They are no benchmark.")
_SAMPLE_NOTICE = """\
{warning} They come from a small,
model-written sample, and the published figures beside them are for the real corpora. For the real
run, which takes under 20 minutes on 2 cores once the corpora are downloaded, use
`snakemake --cores 8 results/tables.md --config preset=laptop rows=vote`."""

_READING_GUIDE = """\
Preset {preset}. Brackets hold 95% intervals over documents; questions on one paragraph count as
one document. With several seeds a figure is their mean ± their standard deviation. Validation data
chose each run's epoch, so its figures are a little optimistic. The random row is the exact
expectation of a uniform guess."""

_AUDIT_GUIDE = """\
Each line is the first system minus the second, paired over {puzzles} test puzzles. The intervals
cover the choice of puzzles, not of training seeds, and are not corrected for being several. p tests
the difference in {measure}, and Holm's p allows for all the lines."""

_AUDITED = {
    "ordering": ("tau", "τ", ["Δ Kendall's τ", "Δ PMR (points)"]),
    "insertion": ("accuracy", "accuracy", ["Δ accuracy (points)"]),
}


def lay_out(figures: pl.DataFrame, facts: Facts) -> Iterator[Block]:
    """Yield the page's blocks, of which the first is its title."""
    yield Heading(1, "Seamline results")
    if any(corpus.bundled for corpus in facts.corpora.values()):
        yield Notice(wording(_SAMPLE_NOTICE, warning=_NO_BENCHMARK))
    yield Paragraph(wording(_READING_GUIDE, preset=Code(facts.preset)))
    if facts.departures:
        yield Paragraph(f"Set otherwise than in the preset: {'; '.join(facts.departures)}.")
    for name, corpus in facts.corpora.items():
        if corpus.task == "ordering":
            yield from ordering_tables(figures, facts, name)
            yield from _audit(figures, facts, name)
    yield from insertion_tables(figures, facts)
    for name, corpus in facts.corpora.items():
        if corpus.task == "insertion":
            yield from _audit(figures, facts, name)
    yield from provenance.chats(facts)
    yield from _rows_that_did_not_run(facts)
    yield from provenance.methods(facts)
    yield from provenance.corpora(figures, facts)


def _audit(figures: pl.DataFrame, facts: Facts, name: str) -> Iterator[Block]:
    """Yield the table of the audit's paired comparisons on one corpus, if it has any."""
    differences = figures.filter(corpus=name, kind="difference")
    if differences.is_empty():
        return
    corpus = facts.corpora[name]
    metric, measure, difference_headings = _AUDITED[corpus.task]
    main = figures.filter(corpus=name, kind="score", split="test", metric=metric)
    scores = dict(main["row", "value"].rows())
    yield Heading(2, f"Audit: {corpus.label}")
    yield Paragraph(wording(_AUDIT_GUIDE, puzzles=f"{differences['n'][0]:,}", measure=measure))
    lines = []
    for key, line_figures in cells.grouped(differences, "row").items():
        comparison = facts.audit[key]
        sides = comparison.row, comparison.against
        line = [cells.title(comparison.label, [facts.rows[side] for side in sides])]
        line += map(cells.difference, line_figures)
        line += [cells.number(scores[side], metric) for side in sides]
        lines.append(line)
    header = [
        "Comparison",
        *difference_headings,
        "p",
        "Holm's p",
        f"First's {measure}",
        f"Second's {measure}",
    ]
    yield Table(header, lines, "paired" if corpus.task == "ordering" else "")


def _rows_that_did_not_run(facts: Facts) -> Iterator[Block]:
    """Yield the section on rows with no results. It names those asked for, and counts the rest."""
    if facts.skipped or facts.absent:
        yield Heading(2, "Rows that did not run")
    for corpus, remedy in facts.absent.items():
        rows = [Code(name) for name, lacking in facts.incomplete.items() if corpus in lacking]
        yield Paragraph(
            wording(
                "The corpus {corpus} is missing, so {rows} did not run on it: {remedy}.",
                corpus=Code(corpus),
                rows=joined(", ", rows),
                remedy=with_code(remedy),
            )
        )
    for settings, count in Counter(facts.skipped.values()).items():
        counted = "1 row" if count == 1 else f"{count:,} rows"
        if settings:
            yield Paragraph(with_code(f"Not configured: {counted}; set {settings}."))
        else:
            yield Paragraph(with_code(f"The `rows` setting leaves out {counted}."))
