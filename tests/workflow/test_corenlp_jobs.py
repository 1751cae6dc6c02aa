"""CoreNLP's place in the DAG, on a machine that has neither Java nor Maven."""

import os
import re
import shutil

import pytest
from dag import TABLES, snakemake

from seamline.config.loading import load_config, read_yaml
from seamline.planning.estimates import Estimates
from seamline.planning.plan import Plan
from seamline.runtime.paths import ROOT

STAGE = ROOT / "workflow/stages/corenlp.yaml"


@pytest.fixture
def without_java(tmp_path):
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("bash", "which"):  # Snakemake needs them
        (programs / name).symlink_to(shutil.which(name))
    kept = {k: v for k, v in os.environ.items() if k not in ("JAVA_HOME", "CORENLP_HOME")}
    return kept | {"PATH": str(programs), "SEAMLINE_MODEL_DIR": str(tmp_path / "models")}


def resolvers_of(settings):
    rows = Plan(load_config(settings)).needed.values()
    return {row.recipe.features.coreference for row in rows}


def test_only_the_paper_preset_needs_java():
    for preset in ("sample", "test", "laptop", "full"):
        assert not resolvers_of({"preset": preset}) & {"corenlp", "corenlp_gold"}
    audit = {"none", "nearest_shuffled", "nearest_gold"}
    assert resolvers_of({"preset": "paper"}) - audit == {"corenlp"}


def test_a_run_stops_before_any_job_and_leaves_earlier_results_and_no_lock(tmp_path, without_java):
    (tmp_path / "results").mkdir()
    (tmp_path / TABLES).write_text("earlier")
    settings = ["--forceall", "--config", "preset=test", "features={coreference: corenlp}"]
    output = snakemake(tmp_path, TABLES, *settings, env=without_java, check=False)
    assert re.search(r"error: CoreNLP needs Java.*Install Java.*\n.*Install Maven", output)
    assert "Traceback" not in output
    assert [path.name for path in (tmp_path / "results").iterdir()] == ["tables.md"]
    assert not list(tmp_path.glob(".snakemake/locks/*"))


def test_the_stage_shards_both_orders_and_hands_only_the_leak_its_answers(tmp_path, without_java):
    output = snakemake(tmp_path, TABLES, "--dry-run", "--configfile", STAGE, env=without_java)
    assert "warning: a real run would stop. CoreNLP needs Java" in output
    assert re.search(r"^fetch_corenlp +1$", output, re.M)
    shards = re.findall(r"rule resolve_shard:\n +input: (.*)\n +output: .*spacy-(\w+)/", output)
    handed = sorted((name, "answers.parquet" in inputs) for inputs, name in shards)
    assert handed == [("corenlp", False)] * 2 + [("corenlp_gold", True)] * 2


def test_the_shipped_figures_need_no_java(tmp_path, without_java):
    settings = ["--configfile", ROOT / "workflow/stages/shipped.yaml"]
    output = snakemake(tmp_path, "results/figures", "--dry-run", *settings, env=without_java)
    assert "measure_pronouns" in output
    assert not re.search(r"(fetch|measure)_corenlp|needs Java", output)


def test_the_stages_rows_in_the_true_order_are_labelled_as_leaks():
    rows = Plan(load_config(read_yaml(STAGE))).rows
    leaking = {name for name, row in rows.items() if row.leaks}
    assert leaking == {"pg_corenlp_gold", "se_graph_corenlp_gold"}


def test_the_estimate_gives_corenlps_work_to_its_shards():
    estimates = Estimates(Plan(load_config(read_yaml(STAGE))))
    job = {"corpus": "rocstories", "parser": "spacy", "coreference": "corenlp_gold"}
    gathering = estimates.of_step("resolve", job)
    sieve = estimates.of_step("resolve", job | {"coreference": "sieve"})
    shard = estimates.of_step("resolve", job | {"shard": "0", "shards": "2"})
    assert gathering < sieve < shard / 10
