"""docs/your-data.md, step by step."""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest
import yaml
from dag import snakemake
from support import paragraphs, stories

import seamline
from seamline.runtime.paths import ROOT

PAGE = (ROOT / "docs" / "your-data.md").read_text(encoding="utf-8")


def block(step, language):
    return re.search(rf"^## {step}\..*?```{language}\n(.*?)```", PAGE, re.S | re.M)[1]


def follow(folder, step):
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    command = ["bash", "-ec", block(step, "sh")]
    result = subprocess.run(
        command, cwd=folder, env=os.environ | path, text=True, capture_output=True
    )
    assert result.returncode == 0, result.stderr
    return result.stdout, (folder / "results/tables.md").read_text()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my work")
    with (folder / "essays.csv").open("w", newline="") as file:
        file.write(block(1, "csv"))
        csv.writer(file).writerows(
            [f"{n:04}", "Al", " ".join(s)] for n, s in enumerate(stories(40), 3)
        )
    (folder / "config.yaml").write_text(block(2, "yaml"))
    return folder


def test_the_page_leads_from_a_csv_file_to_tables_and_an_order(folder):
    output, tables = follow(folder, 3)
    *ordered, confidence = output.splitlines()
    assert sorted(ordered) == sorted((folder / "new.txt").read_text().splitlines())
    assert "confidence" in confidence
    assert re.search(r"\| mine \(all-MiniLM-L6-v2\) +\| essays ", tables)
    assert "0001" in pl.read_parquet(folder / "results/laptop/corpora/essays/puzzles.parquet")["id"]


@pytest.mark.slow
def test_the_page_leads_to_latex_that_compares_a_system_with_best_as_score_does(folder):
    answers = [{"id": f"{n:04}", "sentences": [*s[1:], s[0]]} for n, s in enumerate(stories(40), 3)]
    first = ["The kiln was cold.", "Ana lit it at dawn.", "By noon, the pots glowed."]
    answers += [{"id": "0001", "sentences": first}, json.loads(block(4, "json"))]
    (folder / "theirs.jsonl").write_text("".join(json.dumps(each) + "\n" for each in answers))
    (folder / "compare.yaml").write_text(block(4, "yaml"))
    latex, tables = follow(folder, 4)
    assert re.search(r"begin{tabular}.*?best.*?My system.*?end{tabular}", latex, re.S)
    assert re.search(r"\| best \(roberta-base\) +\| ROCStories, NIPS", tables)
    assert "essays |" not in tables.partition("## How each row")[0].replace("  ", "")
    made = folder / "results/laptop"
    files = [made / f"predictions/{row}/seed-1234/essays.parquet" for row in ("best", "theirs")]
    ours = {
        (f.kind, f.row, f.metric): f.value for f in seamline.score(made / "corpora/essays", *files)
    }
    theirs = pl.read_parquet(made / "metrics.parquet").filter(split="test")
    theirs = {tuple(r[:3]): r[3] for r in theirs["kind", "row", "metric", "value"].rows()}
    assert 0.2 < ours["score", "theirs", "tau"] < 1
    shared = ours.keys() & theirs.keys()
    assert len(shared) > 20
    assert {key: ours[key] for key in shared} == {key: theirs[key] for key in shared}


@pytest.mark.slow
def test_an_adapted_model_records_all_that_it_learnt_and_is_not_scored_on_it(folder):
    (folder / "adapt.yaml").write_text(block(5, "yaml"))
    (folder / "new.txt").write_text("It was in the door.\nBen lost his key.\n")
    output, tables = follow(folder, 5)
    assert "confidence" in output
    assert re.search(r"\| adapted .*\| ROCStories, NIPS.*, essays ", tables)
    row = (
        "{start_from: results/laptop/runs/adapted, train: essays, test: all, training: {epochs: 0}}"
    )
    corpus = "{path: {test: essays.csv}, task: ordering, columns: {text: Homework}}"
    settings = [f"experiments={{again: {row}}}", f"corpora={{all: {corpus}}}", "rows=again"]
    snakemake(folder, "results/tables.md", "--config", *settings)
    puzzles = pl.read_parquet(folder / "results/laptop/corpora/essays/puzzles.parquet")
    learnt = len(puzzles.filter(split="train"))
    tables = (folder / "results/tables.md").read_text()
    assert f"{learnt} of the 42 test puzzles of all are left out" in tables
    assert f"Test, {42 - learnt} puzzles" in tables


@pytest.mark.slow
def test_the_page_scores_ones_own_questions(folder):
    (folder / "questions.txt").write_text(block(6, "text"))
    (folder / "questions.yaml").write_text(block(6, "yaml"))
    assert re.search(r"\| Always B .*\| 1 of 1 ", follow(folder, 6)[1])


@pytest.mark.slow
def test_a_folder_with_a_bad_record_stops_the_run_or_is_counted(tmp_path):
    folder = tmp_path / "it's {mine} $(touch x)"
    folder.mkdir()
    for number, sentences in enumerate(paragraphs(3)):
        (folder / f"{number}.txt").write_text(" ".join(sentences))
    (folder / "more.jsonl").write_text('{"text": "Too short."}\n{"text": 5}\n')
    corpus = {"label": "<b>Mine</b>", "path": {"test": folder.name}, "task": "insertion"}
    config = {"corpora": {"mine": corpus}, "rows": "always_b"}
    config["experiments"] = {"always_b": {"test": "mine", "tables": None}}
    (tmp_path / "config.yaml").write_text(yaml.dump(config))
    output = snakemake(tmp_path, "results/sample/corpora/mine/selected.parquet", check=False)
    assert "more.jsonl, line 2: the text must be text" in output
    assert "Traceback" not in output

    snakemake(tmp_path, "--config", "corpora={mine: {skip: true}}")
    reject = json.loads((tmp_path / "results/sample/corpora/mine/rejects.jsonl").read_text())
    assert (reject["line"], reject["record"]) == (2, '{"text": 5}\n')
    tables = (tmp_path / "results/tables.md").read_text()
    assert re.search(r"\| 1 +\| documents dropped: bad record", tables)
    assert re.search(r"\| Always B +\| \d of 3 ", tables)
    assert "<b>" not in tables
    assert not (tmp_path / "x").exists()
