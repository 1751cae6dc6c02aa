"""A sampled chat orderer, quotations, a sweep over features and a measure, through the real DAG."""

import json
import re

import polars as pl
import pytest
import yaml
from dag import TABLES, snakemake

from seamline.runtime.paths import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def compared(tmp_path_factory, serve):
    workdir = tmp_path_factory.mktemp("rivals")

    def reply(path, headers, body):
        content = {1: "Answer: 1, 2, 3, 4, 5", 2: "I cannot say."}[body["seed"]]
        usage = {"prompt_tokens": 100, "completion_tokens": 7}
        answer = {"choices": [{"message": {"content": content}}], "usage": usage}
        return 200, json.dumps(answer).encode()

    page = (ROOT / "docs/models.md").read_text()
    [inserter] = [code for code in re.findall(r"```python\n(.*?)```", page, re.S) if "Slot" in code]
    (workdir / "my_inserter.py").write_text(inserter)
    options = {"url": serve(reply), "model": "m", "request": {"temperature": 0.7}}
    published = {"source": "Jones, Table 1", "figures": {"rocstories": {"tau": 0.123}}}
    config = {
        "preset": "test",
        "rows": ["chat_endpoint_orders", "attordernet", "neighbours"],
        "measures": "fits-best-validation-2",
        "protocols": {
            "toefl_share_50": {"label": "H", "corpus": "toefl", "share": 0.5, "seeds": 1}
        },
        "models": {"chat_endpoint": {"options": options}},
        "quoted": {"theirs": {"source": "Smith", "figures": {"rocstories": {"pmr": 0.777}}}},
        "experiments": {
            "chat_endpoint_orders": {"seeds": [1, 2], "published": published},
            "neighbours": {
                "model": "my_inserter:Neighbours",
                "train": "arxiv",
                "tables": "Table 6",
                "sweep": [{"features": {"pooling": ["mean", "cls"]}}],
            },
            "attordernet": {"sweep": [{"features": {"edges": ["all", "nearest"]}}]},
        },
    }
    (workdir / "config.yaml").write_text(yaml.dump(config))
    snakemake(workdir, TABLES, "results/figures", cores=2)
    return workdir


def test_a_chat_orderer_shows_its_samples_its_tokens_and_its_test(compared):
    tables = re.sub(" +", " ", (compared / TABLES).read_text())
    assert "| Sample stories | Seamline's default | 0.7 | 24 | 2,400 | 168 |" in tables
    figures = pl.read_csv(compared / "results/figures/tables.csv")
    chat = figures.filter(row="chat_endpoint_orders", split="test")
    assert chat.filter(kind="score", metric="unreadable")["value"].item() == 0.5
    assert chat.filter(kind="score", metric="tau")["published"].item() == 0.123
    assert len(chat.filter(kind="paired", metric="p")) == 1
    assert "| theirs | 77.7 | Smith |" in tables
    assert "- Jones, Table 1: Chat endpoint." in tables


def test_a_swept_row_is_described_by_the_features_that_it_chose(compared):
    run = json.loads((compared / "results/test/runs/neighbours/seed-1234/run.json").read_text())
    pooling = run["recipe"]["features"]["pooling"]
    assert run["facts"]["chosen"] == f"pooling {pooling}"
    assert re.search(f"sentence vectors: .*, {pooling}\n", (compared / TABLES).read_text())


def test_the_figures_hold_each_measure(compared):
    fits = pl.read_csv(compared / "results/figures/fits-best-validation-2.csv")
    assert fits.columns == ["figure", "value", "low", "high", "n"]
    assert fits.select("figure", "n").rows() == [("true_doubted", 4), ("strays_doubted", 2)]
