"""The pages of results are made of a run's own files."""

import re
import shutil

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
    figures = (finished / "results/test/tables.csv").read_text()
    assert (docs / "results/test.csv").read_text() == figures
    jobs = len(list(finished.glob("results/test/benchmarks/**/*.tsv")))
    assert re.search(rf"Hardware: \w.* thread.* Its {jobs} jobs took", page)
    for name in ("results.md", "results/laptop.md", "results/fair_bert.md"):
        assert (docs / name).read_text() == (ROOT / "docs" / name).read_text()


def test_a_run_of_a_config_file_leaves_the_page_of_its_preset_alone(finished, tmp_path):
    docs = shutil.copytree(ROOT / "docs", tmp_path / "docs")
    publish(docs, [(finished / "results/test", "snakemake --configfile stages/mine.yaml -c2")])
    assert (docs / "results/mine.md").read_text().startswith("# The `mine` config\n")
    assert not (docs / "results/test.md").exists()
