"""docs/results.md is made of a run's own files."""

import re

from dag import TABLES

from scripts.publish_results import END, START, published


def test_the_page_gets_every_table_and_keeps_its_prose(finished):
    runs = [(finished / "results/test", "snakemake --cores 2")]
    page = published(f"# Results\n\n{START}\n\nold figures\n\n{END}\n\n## Findings\n", runs)
    lines = re.findall(r"^\|.*", (finished / TABLES).read_text(), re.M)
    assert lines
    assert re.findall(r"^\|.*", page, re.M) == lines
    assert page.startswith("# Results\n")
    assert page.endswith("## Findings\n")
    assert "old figures" not in page
    assert "```sh\nsnakemake --cores 2\n```" in page
    jobs = len(list(finished.glob("results/test/benchmarks/**/*.tsv")))
    assert re.search(rf"Hardware: \w.* thread.* Its {jobs} jobs took", page)
    assert published(page, runs) == page


def test_a_run_replaces_its_own_preset_and_no_other(finished):
    stale, other = "## The `test` preset\n\nold figures", "## The `full` preset\n\n| costly |"
    runs = [(finished / "results/test", "snakemake")]
    page = published(f"{START}\n\n{stale}\n\n{other}\n\n{END}\n", runs)
    assert "old figures" not in page
    assert re.findall(r"^## The `(\w+)` preset", page, re.M) == ["test", "full"]
    assert page.endswith(f"\n\n{other}\n\n{END}\n")
