"""A sweep, both kinds of protocol, a chat endpoint and a vote, through the real DAG."""

import json
import os
import re

import polars as pl
import pytest
import yaml
from dag import snakemake

from seamline.corpora.predictions import read_predictions

pytestmark = pytest.mark.slow

KEY = "sk-not-a-real-key"


@pytest.fixture(scope="module")
def finished(tmp_path_factory, serve):
    workdir, asked = tmp_path_factory.mktemp("insertion"), []

    def reply(path, headers, body):
        asked.append(headers["Authorization"])
        content = "The answer is B." if len(asked) % 4 else "I cannot say."
        return 200, json.dumps(
            {"model": "who|answered", "choices": [{"message": {"content": content}}]}
        ).encode()

    config = {
        "preset": "test",
        "rows": ["insertion_vote"],
        "reference": "insertgnn_tuned",
        "corpora": {"sample_questions": {"limit": {"test": 12}}},
        "protocols": {
            "toefl_share_50": {"label": "Halves", "corpus": "toefl", "share": 0.5, "seeds": 1},
            "toefl_folds": {"label": "Folds", "corpus": "toefl", "folds": 3, "seeds": [1, 2]},
        },
        "models": {"chat_endpoint": {"options": {"url": serve(reply), "model": "asked-for"}}},
        "experiments": {
            "insertgnn_tuned": {
                "training": {"epochs": 2, "validation_limit": 3},
                "sweep": [{"options": {"width": [2, 8]}}],
            }
        },
        "votes": {
            "insertion_vote": {"label": "Jury", "members": ["insertgnn_tuned", "chat_endpoint_2"]}
        },
    }
    (workdir / "config.yaml").write_text(yaml.dump(config))
    output = snakemake(workdir, "--printshellcmds", env=os.environ | {"OPENAI_API_KEY": KEY})
    return workdir, output, asked


def test_every_cell_has_its_count_its_interval_and_its_test(finished):
    tables = (finished[0] / "results/tables.md").read_text()
    scores = tables.partition("## What the chat models were asked")[0]
    lines = [
        line for line in scores.splitlines() if re.match(r"\| (Random|Jury|Chat|InsertGNN)", line)
    ]
    assert len(lines) == 4 * 3 + 2 + 2  # three columns of TOEFL; arXiv's test and validation
    assert all(
        re.search(r"\| [\d.]+ of \d+ +\| [\d. ±]+ \[[\d.]+, [\d.]+\] ", line) for line in lines
    )
    assert "Halves, 6 test questions" in tables
    assert re.search(r"InsertGNN, tuned.* \d of 3 ", tables.partition("### Validation")[2])
    assert "Folds, 12 test questions" in tables
    assert re.search(r"leaves out \d+ rows", tables.partition("did not run")[2])
    paired = pl.read_parquet(finished[0] / "results/metrics.parquet").filter(
        kind="paired", metric="p"
    )
    assert set(paired.select("corpus", "row").rows()) == {
        (target, row)
        for target in ("sample_questions", "toefl_share_50", "toefl_folds")
        for row in ("chat_endpoint_2", "insertion_vote")
    }


def test_the_sweep_keeps_the_run_that_validation_data_prefers(finished):
    runs = finished[0] / "results/test/runs"
    scores = {
        (folder / "model.safetensors").read_bytes(): max(
            pl.read_ndjson(folder / "history.jsonl")["validation"]
        )
        for folder in runs.glob("insertgnn_tuned-*/seed-1234")
    }
    assert len(scores) == 2
    assert scores[(runs / "insertgnn_tuned/seed-1234/model.safetensors").read_bytes()] == max(
        scores.values()
    )


def test_the_chat_row_names_who_answered_and_a_rerun_asks_nothing(finished):
    workdir, output, asked = finished
    tables = (workdir / "results/tables.md").read_text()
    assert re.search(r"prompt 2 \(who\\\|answered\) .* of 12 .*\| 3 +\|", tables)
    target = "results/test/predictions/chat_endpoint_2/seed-1234/sample_questions.parquet"
    before = read_predictions(workdir / target)
    snakemake(workdir, "--force", target)
    assert read_predictions(workdir / target) == before
    assert asked == [f"Bearer {KEY}"] * 12
    assert KEY not in output
    assert not any(
        KEY.encode() in path.read_bytes() for path in workdir.rglob("*") if path.is_file()
    )
