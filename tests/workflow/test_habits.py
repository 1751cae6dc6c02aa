"""What people do with any Snakemake workflow, and what they are told before it starts."""

import json
import re
import subprocess
import sys
import zipfile

import pytest
import yaml
from dag import TABLES, snakemake

from seamline.cli.run import for_snakemake
from seamline.runtime.paths import ROOT

LIGHT = {"preset": "test", "rows": "always_b"}


def seamline(folder, *arguments):
    command = [sys.executable, "-m", "seamline", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize(
    "arguments",
    [f"--config a=1 b=2 {TABLES}", f"--config a=1 b=2 -- {TABLES}", f"{TABLES} --config a=1 b=2"],
)
def test_a_target_is_told_from_the_settings(arguments):
    assert for_snakemake(arguments.split())[-5:] == ["--config", "a=1", "b=2", "--", TABLES]


@pytest.mark.parametrize("dashes", [[], ["--"]])
def test_a_target_reaches_snakemake_and_a_dry_run_says_how_long_it_takes(tmp_path, dashes):
    target = "results/test/corpora/sample_stories/puzzles.parquet"
    result = seamline(tmp_path, "run", "-n", "--config", "preset=test", *dashes, target)
    assert re.search(r"^total +3$", result.stdout + result.stderr, re.M)
    assert "take about 1 min" in result.stderr


def test_rows_lists_what_each_row_needs(tmp_path):
    said = seamline(tmp_path, "rows", "--json", "--config", "preset=laptop", "rows=vote").stdout
    rows = {row["name"]: row for row in map(json.loads, said.splitlines())}
    assert (rows["han"]["model"], rows["han"]["corpora"]) == ("han", ["rocstories"])
    assert "a download of rocstories" in rows["han"]["needs"]
    assert any("OPENAI_API_KEY" in need for need in rows["chat_endpoint_1"]["needs"])
    assert [rows[name]["runs"] for name in ("vote", "se_graph", "han")] == [True, True, False]
    assert len(seamline(tmp_path, "rows").stdout.splitlines()) == 1 + len(rows)


@pytest.mark.parametrize(
    ("module", "message"),
    [
        ("import no_such_thing", "cannot import own: ModuleNotFoundError"),
        ("class Model: pass", "own:Model is no subclass"),
    ],
)
def test_a_model_that_cannot_be_built_stops_the_run_before_any_job(tmp_path, module, message):
    (tmp_path / "own.py").write_text(module)
    row = "experiments={mine: {model: 'own:Model', train: rocstories}}"
    assert message in snakemake(tmp_path, "--config", row, "rows=mine", check=False)
    assert not (tmp_path / "results").exists()


def test_a_vote_over_different_puzzles_stops_the_run_before_any_job(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(json.dumps({"id": name, "order": [0, 1]}))
    config = {"outside": {name: {"files": {"rocstories": name}} for name in "ab"}, "rows": "jury"}
    config["votes"] = {"jury": {"members": ["a", "b"]}}
    (tmp_path / "config.yaml").write_text(yaml.dump(config))
    assert "a and b answer different puzzles" in snakemake(tmp_path, check=False)
    assert not (tmp_path / "results").exists()


@pytest.mark.slow
def test_snakemakes_report_holds_the_tables_and_the_page(tmp_path):
    (tmp_path / "config.yaml").write_text(yaml.dump(LIGHT))
    snakemake(tmp_path)
    snakemake(tmp_path, "--report", "all.zip")
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        held = {archive.read(name) for name in archive.namelist()}
    assert {(tmp_path / name).read_bytes() for name in (TABLES, "results/report.html")} <= held


@pytest.mark.slow
def test_another_workflow_imports_this_one_as_the_docs_show(tmp_path):
    page = (ROOT / "docs/workflow.md").read_text(encoding="utf-8")
    (tmp_path / "Snakefile").write_text(re.search(r"```snakemake\n(.*?)```", page, re.S)[1])
    (tmp_path / "config.yaml").write_text("its_own: setting")
    snakemake(tmp_path, root=tmp_path)
    assert "Always B" in (tmp_path / TABLES).read_text()
    assert "Nothing to be done" in snakemake(tmp_path, root=tmp_path)
