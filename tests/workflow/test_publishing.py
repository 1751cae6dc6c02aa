"""The pages of results are made of a run's own files."""

import re
import shutil

import pytest
from dag import TABLES
from publish_results import publish

from seamline.runtime.paths import ROOT


def test_a_run_gets_a_page_of_every_table_and_the_other_pages_stay(finished, tmp_path):
    docs = shutil.copytree(ROOT / "docs", tmp_path / "docs")
    publish(docs, [(finished / "results/test", "snakemake --cores 2")])
    page = (docs / "results/test.md").read_text()
    lines = re.findall(r"^\|.*", (finished / TABLES).read_text(), re.M)
    assert lines
    assert re.findall(r"^\|.*", page, re.M) == lines
    assert page.startswith("# The `test` preset\n\n```sh\nsnakemake --cores 2\n```")
    jobs = len(list(finished.glob("results/test/benchmarks/**/*.tsv")))
    assert re.search(rf"Hardware: \w.* thread.* Its {jobs} jobs took", page)
    for name in ("results.md", "results/laptop.md", "results/full.md"):
        assert (docs / name).read_text() == (ROOT / "docs" / name).read_text()


def test_a_run_of_a_config_file_leaves_the_page_of_its_preset_alone(finished, tmp_path):
    docs = shutil.copytree(ROOT / "docs", tmp_path / "docs")
    publish(docs, [(finished / "results/test", "snakemake --configfile stages/mine.yaml -c2")])
    assert (docs / "results/mine.md").read_text().startswith("# The `mine` config\n")
    assert not (docs / "results/test.md").exists()


@pytest.mark.parametrize(
    ("page", "before", "system", "published"),
    [
        ("full", r"SE-Graph +\| ROCStories +", "SE-Graph", "0.713"),
        (
            "fair_insertion",
            r"InsertGNN with BERT-nli vectors +\|[^|]*\|[^|]*",
            "InsertGNN with BERT-nli vectors",
            "46.3",
        ),
        ("fair_insertion", r"InsertGNN, tuned +\|[^|]*\|[^|]*", "InsertGNN", "46.3"),
    ],
)
def test_the_summary_follows_the_complete_tables(tmp_path, page, before, system, published):
    docs = shutil.copytree(ROOT / "docs", tmp_path / "docs")
    path, cell = docs / f"results/{page}.md", rf"(?m)^(\| {before}\| )[^|]*"
    path.write_text(re.sub(cell, r"\g<1>0.123 [0.100, 0.150] ", path.read_text(), count=1))
    publish(docs, [])
    row = rf"\| {system} +\|[^|]*\| 0.123 \[0.100, 0.150\] +\| {published}"
    assert re.search(row, (docs / "results.md").read_text())


def ladder_after(tmp_path, page, pattern, replacement):
    docs = shutil.copytree(ROOT / "docs", tmp_path / "docs")
    path = docs / f"results/{page}.md"
    path.write_text(re.sub(pattern, replacement, path.read_text(), flags=re.M))
    publish(docs, [])
    ladder = (docs / "results.md").read_text().partition("| Step ")[2].partition("\n\n")[0]
    return re.sub(" +", " ", ladder)


@pytest.mark.parametrize(
    ("page", "step"), [("fair_ordering", "Pronouns"), ("fair_ladder", "Encoder")]
)
def test_the_ladder_follows_the_audits(tmp_path, page, step):
    line = f"| {step}: a vs b | +0.100 [+0.090, +0.110] | +1.0 | 0.5 | 0.5 | 0.300 | 0.200 |"
    ladder = ladder_after(tmp_path, page, rf"^\| {step}: .*", line)
    assert f"| {step}: a vs b | 0.200 | 0.300 | +0.100 [+0.090, +0.110] |" in ladder
    assert "leaks" not in ladder


def test_the_gain_of_fine_tuning_is_bounded_by_both_intervals(tmp_path):
    def score(row):
        return row[1] + ("0.700 [0.680, 0.720] " if "fine" in row[1] else "0.600 [0.590, 0.610] ")

    cell = r"^(\| (?:Pruned Graph|PG, encoder fine-tuned)[^|]*\| ROCStories \| )[^|]*"
    ladder = ladder_after(tmp_path, "fair_ordering", cell, score)
    assert "| 0.600 | 0.700 | +0.100, within [+0.070, +0.130] |" in ladder
