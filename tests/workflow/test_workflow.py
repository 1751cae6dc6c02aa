"""The real DAG, through the real snakemake command."""

import hashlib
import json
import os
import re
import shutil

import polars as pl
import pytest
import yaml
from dag import TABLES, planned_jobs, snakemake, write_config
from support import SAMPLE

import seamline
from seamline.corpora.predictions import read_predictions
from seamline.corpora.records import read_answers
from seamline.decoding.tau import kendall_tau
from seamline.runtime.paths import ROOT


def test_the_tables_hold_every_row_and_tell_how_they_were_made(finished, served):
    tables = (finished / TABLES).read_text()
    for label in ("Random", "ATTOrderNet", "Pruned Graph", "Majority vote", "InsertGNN"):
        assert f"| {label} " in tables
    assert r"| My \| \<b\>{row}\</b\> '\$(touch x) " in tables
    assert re.search(r"\| Pruned Graph .* \[.*\] +\| 0\.822 ", tables)
    assert all(hashlib.sha256(body).hexdigest() in tables for body in served.values())
    assert re.search(r"\| 1 +\| documents dropped: duplicate across splits", tables)
    assert "en_core_web_sm" in tables
    assert str(finished) not in tables
    assert "no benchmark" not in tables


def test_the_tables_give_a_trained_rows_validation_curve(finished):
    history = (finished / "results/test/runs/pruned_graph/seed-1234/history.jsonl").read_text()
    scores = ", ".join(f"{json.loads(line)['validation']:z.3f}" for line in history.splitlines())
    method = (finished / TABLES).read_text().partition("\n- Pruned Graph ")[2].partition("\n- ")[0]
    assert f"validation after its last epochs: {scores}\n" in method


def test_the_metrics_derive_from_the_stored_predictions(finished):
    out = finished / "results" / "test"
    predictions = read_predictions(out / "predictions/pruned_graph/seed-1234/rocstories.parquet")
    answers = read_answers(out / "corpora/rocstories/answers.parquet", ["test"])
    taus = [kendall_tau(predictions[answer.id].order, answer.order) for answer in answers]
    metrics = pl.read_parquet(finished / "results/metrics.parquet")
    figure = metrics.filter(row="pruned_graph", split="test", metric="tau").row(0, named=True)
    assert (figure["value"], figure["n"]) == (pytest.approx(sum(taus) / 6), 6)
    assert figure["low"] <= figure["value"] <= figure["high"]


def test_every_job_leaves_a_log_and_a_benchmark(finished):
    rules = re.findall(
        r"^rule (\w+):", "".join(p.read_text() for p in ROOT.glob("workflow/rules/*")), re.M
    )
    not_needed = {
        "choose",
        "cross_validate",
        "decode",
        "fetch_abstracts",
        "fetch_corenlp",
        "figures",
        "import_outside",
        "manifest",
        "publish_report",
        "report",
        "time_rows",
    }
    ran = set(rules) - not_needed
    assert {path.stem for path in finished.glob("results/**/logs/*")} == ran
    assert {path.stem for path in finished.glob("results/**/benchmarks/*")} == ran - {"join_shards"}


def test_only_training_evaluation_and_the_two_labelled_leaks_read_answers(tmp_path):
    commands = snakemake(tmp_path, "-n", "--printshellcmds", TABLES, "--config", "preset=laptop")
    logs = re.findall(r"seamline\.steps\.\w+ --log \S+/logs/(\S+) .*answers\.parquet", commands)
    learners = ("make_puzzles", "train", "cross_validate", "evaluate")
    assert {log for log in logs if not log.startswith(learners)} == {
        "resolve/rocstories/spacy-nearest_gold.log",
        "decode/b_tsort_gold/seed-1234/rocstories.log",
    }


def test_a_bad_config_stops_before_any_job(tmp_path):
    output = snakemake(tmp_path, TABLES, "--config", "presett=laptop", check=False)
    assert "did you mean 'preset'" in output
    assert "Traceback" not in output
    assert not (tmp_path / "results").exists()


def test_a_failed_download_says_which_file_to_put_where(tmp_path, serve, served):
    write_config(tmp_path, serve(lambda _: (404, b"")), served)
    target = "results/test/corpora/toefl/puzzles.parquet"
    output = snakemake(tmp_path, target, check=False)
    assert "Put the file at data/toefl/toefl.txt and run with data_dir=data" in output
    assert "Traceback" not in output
    (tmp_path / "data" / "toefl").mkdir(parents=True)
    shutil.copy(SAMPLE / "questions.txt", tmp_path / "data/toefl/toefl.txt")
    snakemake(tmp_path, target, "--config", "data_dir=data")
    assert len(pl.read_parquet(tmp_path / target)) == 24

    # A changed file counts even if its date is older, as after `cp -p` or unzip.
    (tmp_path / "data/toefl/toefl.txt").write_text("Context: [A] a [B]\nQuestion: b\nAnswer: A")
    os.utime(tmp_path / "data/toefl/toefl.txt", (0, 0))
    snakemake(tmp_path, target, "--config", "data_dir=data")
    assert len(pl.read_parquet(tmp_path / target)) == 1


@pytest.mark.slow
def test_stanza_parses_in_any_preset(tmp_path, stanza_dir):
    settings = ["preset=test", "features={parser: stanza}", "rows=[pruned_graph]"]
    snakemake(tmp_path, TABLES, "--config", *settings, f"model_dir={stanza_dir}")
    tables = (tmp_path / TABLES).read_text()
    assert "parser: Stanza" in tables
    assert re.search(r"The `rows` setting leaves out \d+ rows", tables)


def test_a_users_own_model_and_an_outside_system_join_a_vote(finished, tmp_path):
    """With the file and the config line of docs/models.md."""
    workdir = shutil.copytree(finished, tmp_path / "copy")
    page = (ROOT / "docs" / "models.md").read_text().partition("## Adding a model")[2]
    (workdir / "my_model.py").write_text(re.search(r"```python\n(.*?)```", page, re.S)[1])
    settings = yaml.safe_load(re.search(r"```yaml\n(.*?)```", page, re.S)[1])
    answers = read_answers(workdir / "results/test/corpora/rocstories/answers.parquet", ["test"])
    lines = (json.dumps({"id": answer.id, "order": answer.order}) for answer in answers)
    (workdir / "oracle.jsonl").write_text("\n".join(lines))
    settings |= {
        "rows": ["jury"],
        "outside": {"oracle": {"files": {"rocstories": "oracle.jsonl"}}},
        "votes": {"jury": {"members": ["mine", "oracle", "se_graph"], "weights": {"oracle": 3}}},
        "audit": {"gap": {"label": "The gap", "row": "oracle", "against": "mine"}},
    }
    (workdir / "more.yaml").write_text(yaml.dump(settings))
    snakemake(workdir, TABLES, "--configfile", "more.yaml")

    taus = pl.read_parquet(workdir / "results/metrics.parquet").filter(metric="tau")
    taus = taus.filter(pl.col("kind") != "paired")
    test = dict(taus.filter(split="test").select("row", "value").rows())
    assert test["jury"] == test["oracle"] == 1
    assert test["gap"] == pytest.approx(1 - test["mine"])
    assert "oracle" not in taus.filter(split="validation")["row"]
    line = rf"\| The gap +\| \+\d.*\| 1\.000 +\| {test['mine']:z.3f} +\|\n"
    assert re.search(line, (workdir / TABLES).read_text())

    with (workdir / "my_model.py").open("a") as file:
        file.write("EDITED = 1\n")
    assert planned_jobs(workdir, "--configfile", "more.yaml")["train"] == 1


def test_the_audit_compares_inserters_too(finished, tmp_path):
    workdir = shutil.copytree(finished, tmp_path / "copy")
    line = {"label": "The gap", "row": "insertgnn", "against": "always_b"}
    settings = {"rows": ["insertgnn", "always_b"], "audit": {"gap": line}}
    (workdir / "more.yaml").write_text(yaml.dump(settings))
    snakemake(workdir, TABLES, "--configfile", "more.yaml")

    metrics = pl.read_parquet(workdir / "results/metrics.parquet")
    own = metrics.filter(corpus="toefl", split="test", metric="accuracy")
    first, second = (
        100 * own.filter(kind="score", row=row)["value"].item() for row in settings["rows"]
    )
    table = (workdir / TABLES).read_text().partition("## Audit: TOEFL")[2].partition("\n## ")[0]
    cells = [cell.strip() for cell in re.search(r"\| The gap .*", table)[0].split("|")[2:-1]]
    assert cells[0].startswith(f"{first - second:+z.1f} [")
    assert cells[-2:] == [f"{first:.1f}", f"{second:.1f}"]


@pytest.mark.slow
def test_the_audits_leaks_are_run_and_labelled(tmp_path):
    rows = "rows=[pg_nearest_gold, b_tsort_gold, b_tsort_shuffled, b_tsort_exact]"
    snakemake(tmp_path, TABLES, "--config", "preset=test", rows)
    lines = (tmp_path / TABLES).read_text().splitlines()
    for line in (line for line in lines if line.startswith(("| PG", "| B-TSort"))):
        assert ("leaks the answer" in line) == ("gold" in line or "true order" in line)
    assert any(line.startswith("| B-TSort (all-MiniLM-L6-v2)") for line in lines)
    assert any(line.startswith("| B-TSort with gold vs shuffled") for line in lines)


@pytest.mark.slow
def test_one_setting_retrains_the_shipped_orderers_which_also_insert(tmp_path, tiny_bert):
    small = {"features": {"encoder": tiny_bert.source}, "training": {"epochs": 1}}
    small["training"]["frozen_layers"] = 0
    whole = {"layers": None, "adapted_layers": None}
    config = {
        "preset": "test",
        "retrain": True,
        "rows": ["ensemble"],
        "experiments": {"fast": small, "best": small, "judge": small | {"options": whole}},
    }
    (tmp_path / "config.yaml").write_text(yaml.dump(config))
    snakemake(tmp_path)
    tables = (tmp_path / TABLES).read_text()
    for row in ("Ensemble of best and fast", "Calibration error"):
        assert f"| {row}" in tables
    assert "| best (" in tables.partition("### Table 3: not trained on TOEFL")[2]
    moved = shutil.move(tmp_path / "results/test/runs/best", tmp_path / "moved")
    shutil.rmtree(tmp_path / "results")
    assert len(seamline.insert("Bees hum. They fly.", "Yes.", model=moved).probabilities) == 3
