"""The summary is made of the published runs' figures, and those agree with their pages."""

import re
import shutil
from itertools import pairwise

import polars as pl
import pytest
from results_summary import METRIC, STEPS, read_figures, summary

from seamline.evaluation import cells
from seamline.evaluation.markdown import as_markdown
from seamline.runtime.paths import ROOT

RESULTS = ROOT / "docs/results"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RESULTS, tmp_path / "results")


def change(run, label, value, margin):
    is_changed = pl.col("label").str.starts_with(label)
    changes = {"value": value, "low": value - margin, "high": value + margin}
    columns = [
        pl.when(is_changed).then(new).otherwise(name).alias(name) for name, new in changes.items()
    ]
    pl.read_csv(run).with_columns(columns).write_csv(run)


def summary_of(folder):
    return re.sub(" +", " ", as_markdown(summary(folder)))


@pytest.mark.parametrize("page", sorted(RESULTS.glob("*.md")), ids=lambda page: page.stem)
def test_a_runs_figures_are_those_of_its_page(page):
    lines, run = page.read_text().splitlines(), page.with_suffix(".csv")
    written = [
        (label, str(write(figure)))
        for kind, write in (("score", cells.estimate), ("difference", cells.difference))
        for corpus in METRIC
        for label, figure in read_figures(run, kind, corpus).items()
        if label != "(random)"
    ]
    assert written
    for label, cell in written:
        assert any(line.startswith(f"| {label}") and f"| {cell} " in line for line in lines)


@pytest.mark.parametrize(
    ("run", "label", "line"),
    [
        ("fair_bert", "SE-Graph", r"SE-Graph \|[^|]*\| 0.120 \[0.100, 0.140\] \| 0.713"),
        ("fair_insertion_bert", "InsertGNN", r"vectors \| – \| 12.0 \[10.0, 14.0\] \| 46.3"),
        ("fair_insertion_bert", "SE-GRN", r"vectors \| – \| 12.0 \[10.0, 14.0\] \| 45.0"),
        ("fair_insertion", "InsertGNN, tuned", r"InsertGNN \|[^|]*\| 12.0 \[10.0, 14.0\] \| 46.3"),
        ("fair_bert", "Size", r"Size: .* \| \+0.120 \[\+0.100, \+0.140\]"),
        ("fair_bert", "Fine-tuning", r"Fine-tuning: .* \| \+0.120 \[\+0.100, \+0.140\]"),
        ("fair_bert", "Encoder", r"Encoder: .* \| \+0.120 \[\+0.100, \+0.140\]"),
    ],
)
def test_the_summary_follows_the_runs_figures(folder, run, label, line):
    change(folder / f"{run}.csv", label, 0.12, 0.02)
    assert re.search(line, summary_of(folder))


def test_each_step_of_the_ladder_starts_where_the_one_before_ends():
    steps = re.findall(r"^\| [\w-]+: .* \| ([\d.]+) \| ([\d.]+) \| [+-]", summary_of(RESULTS), re.M)
    assert len(steps) == len(STEPS)
    for (_, end), (start, _) in pairwise(steps):
        assert start == end
