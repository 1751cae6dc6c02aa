"""Exactly what changed runs again."""

import os
import re
import shutil

import pytest
from dag import TABLES, assert_same_predictions, planned_jobs, snakemake, with_startup
from support import stories

from seamline.runtime.paths import ROOT

WATCH = """
import os, sys

def watch(event, arguments):
    if event == "socket.connect" or (event == "import" and arguments[0] == "torch"):
        print("seen:", event, flush=True)
        os._exit(9)

sys.addaudithook(watch)
"""


def test_with_nothing_changed_no_job_runs_and_neither_torch_nor_the_network_is_touched(
    finished, tmp_path
):
    output = snakemake(finished, TABLES, env=with_startup(tmp_path, WATCH))
    assert "Nothing to be done" in output


def test_only_what_changed_reruns(finished):
    ending = {"manifest": 1, "evaluate": 1, "tables": 1, "publish": 1}
    assert planned_jobs(finished) == {}
    assert planned_jobs(finished, "--config", "checkpoint_minutes=1", "device=cpu") == {}
    setting = "models={se_graph: {options: {steps: 2}}}"
    assert (
        planned_jobs(finished, "--config", setting)
        == {"train": 1, "predict": 1, "vote": 1} | ending
    )
    seed = "experiments={insertgnn: {seeds: [1234, 5]}}"
    assert planned_jobs(finished, "--config", seed) == {"train": 1, "predict": 2} | ending
    row = ["experiments={mine: {model: se_graph, train: rocstories}}", "rows=[vote,insertgnn,mine]"]
    assert planned_jobs(finished, "--config", *row) == {"train": 1, "predict": 1} | ending


@pytest.mark.parametrize(
    ("module", "edit", "expected"),
    [
        ("evaluation/tables.py", "EDITED = 1", {"tables": 1, "publish": 1}),
        (
            "models/ordering/attordernet.py",
            "EDITED = 1",
            {"train": 1, "predict": 1, "vote": 1, "evaluate": 1, "tables": 1, "publish": 1},
        ),
        ("training/loop.py", "# only a comment", {}),
        (
            "models/insertion/insertgnn.py",
            "EDITED = 1",
            {"train": 1, "predict": 2, "evaluate": 1, "tables": 1, "publish": 1},
        ),
    ],
)
def test_editing_code_reruns_the_steps_that_use_it(finished, tmp_path, module, edit, expected):
    for name in ("src", "workflow", "resources"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "config.yaml", tmp_path)
    with (tmp_path / "src/seamline" / module).open("a") as file:
        file.write(f"{edit}\n")
    assert (
        planned_jobs(finished, env=os.environ | {"PYTHONPATH": str(tmp_path / "src")}) == expected
    )


def test_another_number_of_shards_hides_no_other_change(finished):
    change = "training={learning_rate: 0.0123}"
    alone = planned_jobs(finished, "--config", change)
    with_shards = planned_jobs(finished, "--config", change, "shards=3")
    assert 0 < alone["train"] <= with_shards["train"]


def test_a_sharded_stage_follows_an_input_that_an_earlier_invocation_remade(tmp_path):
    corpus = tmp_path / "mine.tsv"
    lines = ["\t".join(story) + "\n" for story in stories(30)]
    settings = ["--config", "preset=test", "shards=2", "rows=mine"]
    settings += ["corpora={mine: {task: ordering, path: mine.tsv}}"]
    settings += ["experiments={mine: {model: pruned_graph, train: mine}}"]
    puzzles = "results/test/corpora/mine/puzzles.parquet"
    parses = "results/test/corpora/mine/parses/spacy.parquet"
    corpus.write_text("".join(lines))
    snakemake(tmp_path, parses, *settings)

    corpus.write_text("".join(lines[1:]))
    snakemake(tmp_path, puzzles, *settings)
    assert "rule parse:" in snakemake(tmp_path, "--dry-run", TABLES, *settings)


@pytest.mark.slow
def test_of_a_corpus_that_grew_only_the_new_sentences_are_parsed_and_encoded(tmp_path):
    settings = ["preset=test", "corpora={mine: {task: ordering, path: mine.tsv}}", "rows=mine"]
    settings += ["experiments={mine: {model: pruned_graph, train: mine}}"]
    settings += ["features={encoder_reads: original, pooling: mean}"]
    for count in (40, 42):
        (tmp_path / "mine.tsv").write_text("".join("\t".join(s) + "\n" for s in stories(count)))
        snakemake(tmp_path, "--until", "embed", "parse", "--config", *settings)
    logs = "".join(path.read_text() for path in tmp_path.glob("results/test/logs/*/mine/*.log"))
    assert sorted(re.findall(r"(\w+) 10 new \w+ of 210", logs)) == ["encoded", "parsed"]


@pytest.mark.slow
def test_switching_preset_and_back_only_publishes(finished, tmp_path):
    workdir = shutil.copytree(finished, tmp_path / "copy")
    before = (workdir / TABLES).read_text()
    other = ["--config", "preset=sample", "rows=always_b", "stand_ins={arxiv: sample_paragraphs}"]
    snakemake(workdir, TABLES, *other)
    assert "Preset `sample`" in (workdir / TABLES).read_text()
    assert planned_jobs(workdir) == {"publish": 1}
    snakemake(workdir, TABLES)
    assert (workdir / TABLES).read_text() == before


@pytest.mark.slow
@pytest.mark.parametrize(("shards", "tolerance"), [(1, 0), (2, 1e-4)])
def test_a_run_from_nothing_gives_the_same_predictions(finished, tmp_path, shards, tolerance):
    for name in ("config.yaml", "sources.yaml"):
        shutil.copy(finished / name, tmp_path)
    snakemake(tmp_path, TABLES, "--config", f"shards={shards}")
    assert_same_predictions(tmp_path, finished, tolerance)
    if shards > 1:  # they left nothing for the jobs that gather
        gathering = (tmp_path / "results/test/logs/parse/rocstories/spacy.log").read_text()
        assert "parsed 0 new" in gathering


@pytest.mark.slow
def test_predictions_made_in_shards_are_those_of_one_job(tmp_path):
    settings = ["--config", "preset=sample", "rows=fast", "experiments={fast: {test: rocstories}}"]
    for shards in (1, 4):  # more shards than batches
        (tmp_path / str(shards)).mkdir()
        snakemake(tmp_path / str(shards), TABLES, *settings, f"shards={shards}")
    assert len(list(tmp_path.glob("4/results/sample/shards/predict/**/*-of-4"))) == 4
    assert_same_predictions(tmp_path / "4", tmp_path / "1", 0)


def test_a_large_corpus_file_that_was_only_copied_again_reruns_nothing(tmp_path):
    corpus = tmp_path / "mine.tsv"
    padding = " and so on" * 300
    lines = ["\t".join([*story, f"It ended{padding}."]) + "\n" for story in stories(400)]
    corpus.write_text("".join(lines))
    assert corpus.stat().st_size > 10**6  # above which Snakemake goes by dates, unless it is told
    target = "results/test/corpora/mine/selected.parquet"
    settings = ["preset=test", "corpora={mine: {task: ordering, path: mine.tsv}}", "rows=mine"]
    settings += ["experiments={mine: {model: pruned_graph, train: mine}}"]
    snakemake(tmp_path, target, "--config", *settings)

    corpus.write_text("".join(lines))
    assert "Nothing to be done" in snakemake(tmp_path, "--dry-run", target, "--config", *settings)
    corpus.write_text("".join(lines[1:]))
    assert "rule filter" in snakemake(tmp_path, "--dry-run", target, "--config", *settings)
