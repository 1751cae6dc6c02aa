"""docs/your-data.md, step by step."""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import polars as pl
import yaml
from dag import snakemake
from support import paragraphs, stories

from seamline.paths import ROOT

PAGE = (ROOT / "docs" / "your-data.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.S)[1]


def test_the_page_leads_from_a_csv_file_to_tables_and_an_order(tmp_path):
    folder = tmp_path / "my work"
    folder.mkdir()
    with (folder / "essays.csv").open("w", newline="") as file:
        file.write(block("csv"))
        csv.writer(file).writerows(
            [f"{n:04}", "Al", " ".join(s)] for n, s in enumerate(stories(40), 3)
        )
    (folder / "config.yaml").write_text(block("yaml"))
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(
        ["bash", "-ec", block("sh")],
        cwd=folder,
        env=os.environ | path,
        text=True,
        capture_output=True,
    )
    assert result.returncode == 0, result.stderr
    *ordered, confidence = result.stdout.splitlines()
    assert sorted(ordered) == sorted((folder / "new.txt").read_text().splitlines())
    assert "confidence" in confidence
    assert re.search(
        r"\| mine \(all-MiniLM-L6-v2\) +\| essays ", (folder / "results/tables.md").read_text()
    )
    assert "0001" in pl.read_parquet(folder / "results/laptop/corpora/essays/puzzles.parquet")["id"]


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
