import re
import subprocess
import sys

import pytest
import yaml

from seamline.config import schema
from seamline.config.loading import (
    PRESETS,
    departures,
    load_config,
    load_sources,
    read_defaults,
)
from seamline.errors import SeamlineError
from seamline.models.registry import MODELS
from seamline.planning.code import dependencies
from seamline.planning.files import corpus_files
from seamline.planning.plan import Plan
from seamline.runtime.paths import ROOT


def plan(**overrides):
    return Plan(load_config(overrides))


def row(**settings):
    return {"experiments": {"pruned_graph": settings}}


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"datadir": "x"}, "unknown key 'datadir'; did you mean 'data_dir'"),
        ({"preset": "labtop"}, "did you mean 'laptop'"),
        ({"training": {"epocs": 1}}, "at training: .* did you mean 'epochs'"),
        ({"training": {"epochs": 0}}, "training.epochs: 0 needs weights to `start_from`"),
        ({"features": {"parser": "stanze"}}, "at features.parser: .* did you mean 'stanza'"),
        ({"features": {"word_vectors": "nowhere.txt"}}, "no file nowhere.txt"),
        ({"corpora": {"arxiv": {"limit": {"valid": 1}}}}, "did you mean 'validation'"),
        ({"corpora": {"a b": {}}}, "at corpora.a b: .*pattern"),
        ({"models": {"insertgcn": {}}}, "unknown model 'insertgcn'; did you mean 'insertgnn'"),
        ({"rows": ["segraph"]}, "did you mean 'se_graph'"),
        ({"seeds": [1, 1]}, "same value twice"),
        ({"votes": {"vote": {"members": ["se_graph", "insertgnn"]}}}, "only orderers"),
        (row(model="pruned_grpah"), "unknown model 'pruned_grpah'; did you mean 'pruned_graph'"),
        (row(options={"hiden_size": 8}), "pruned_graph.options: .* did you mean 'hidden_size'"),
        (row(features={"neighbors": 1}), "did you mean 'neighbours'"),
        (row(model="nowhere:Model"), "there is no nowhere.py"),
        ({"votes": {"vote": {"weights": {"segraph": 2}}}}, "did you mean 'se_graph'"),
        ({"audit": {"pruning": {"row": "pg1"}}}, "did you mean 'pg_1'"),
        ({"audit": {"pruning": {"row": "insertgnn"}}}, "cannot be compared with an inserter"),
        ({"decodings": {"b_tsort_exact": {"scores": "han"}}}, "han stores no pairwise scores"),
        ({"rows": ["chat_endpoint_1"]}, "needs `url` and `model` under `models.chat_endpoint"),
        ({"models": {"chat_endpoint": {"options": {"url": "http://me:pw@a"}}}}, "no password"),
        ({"protocols": {"toefl_folds": {"share": 0.5}}}, "either `share` or `folds`"),
        ({"protocols": {"toefl_folds": {"training": {"epocs": 1}}}}, "did you mean 'epochs'"),
        ({"insertion_tables": {"Table 1": {"columns": "tofl"}}}, "did you mean 'toefl'"),
        ({"reference": "insertgn"}, "did you mean 'insertgnn'"),
        (row(train=None), "needs a corpus to train on"),
        (row(sweep=[{"width": [1, 2]}]), "a grid is like"),
        (row(sweep=[{"options": {"stepz": [1]}}]), "did you mean 'steps'"),
        (row(uses="se_graph"), "a pruned_graph row uses no other row"),
        (row(start_from="bets"), "did you mean 'best'"),
        (row(start_from="best"), "those weights are of one_pass on FacebookAI/roberta-base"),
        ({"slurm": {"gpu_model": "NVIDIA A100"}}, "at slurm.gpu_model"),
        ({"corpora": {"arxiv": {"source": "data/mine.jsonl"}}}, "`path"),
        ({"reference": "pav,ssv"}, "pav and ssv are both for insertion"),
        (row(shipped=True), "ships no weights called pruned_graph"),
        (row(train="rocstory"), "did you mean 'rocstories'"),
        (row(train="arxiv"), "the model is for ordering"),
        (row(seeds=[7]), "the members share no seed"),
        ({"experiments": {"insertgnn": {"train": "toefl"}}}, "lacks a train or a validation split"),
    ],
)
def test_a_bad_config_names_the_place_and_the_nearest_valid_choice(overrides, message):
    with pytest.raises(SeamlineError, match=message):
        plan(**overrides)


@pytest.mark.parametrize("preset", [path.stem for path in PRESETS.glob("*.yaml")])
def test_every_preset_plans_the_headline_rows_and_has_a_source_for_its_files(preset):
    planned = plan(preset=preset)
    assert set(planned.rows) >= {"pruned_graph", "se_graph", "attordernet", "insertgnn", "vote"}
    sources = load_sources(planned.config)
    assert all(corpus_files(planned.config, sources, name) for name in planned.corpora)
    assert planned.config.features.parser == ("stanza" if preset == "paper" else "spacy")


def test_the_arxiv_filter_shows_every_setting():
    defaults = read_defaults()
    assert set(defaults["corpora"]["arxiv"]["filter"]) == set(schema.Filter.model_fields)


def test_layers_override_in_order(tmp_path):
    (tmp_path / "config.yaml").write_text("preset: test\ntraining: {epochs: 7, patience: 2}")
    training = load_config({"training": {"patience": "null"}}, tmp_path).training
    assert (training.learning_rate, training.batch_size) == (0.001, 8)
    assert (training.epochs, training.patience) == (7, None)


def test_choosing_a_vote_chooses_its_members():
    planned = plan(rows=["vote"])
    assert set(planned.rows) == {"vote", "pruned_graph", "se_graph", "attordernet"}
    assert planned.corpora == ["sample_stories"]


def test_files_in_data_dir_replace_downloads_one_by_one(tmp_path):
    (tmp_path / "rocstories").mkdir()
    (tmp_path / "rocstories" / "valid.tsv").touch()
    own = {"label": "Mine", "task": "ordering", "format": "story_tsv", "files": {"all": "a.tsv"}}
    config = load_config({"data_dir": str(tmp_path), "corpora": {"mine": own}})
    files = dict(corpus_files(config, load_sources(config), "rocstories"))
    assert files["validation"] == str(tmp_path / "rocstories" / "valid.tsv")
    assert files["train"] == "results/downloads/rocstories/train.tsv"
    with pytest.raises(SeamlineError, match=f"Put the file at {tmp_path}/mine/a.tsv"):
        corpus_files(config, load_sources(config), "mine")


def test_a_step_depends_on_the_code_and_resources_that_it_reaches():
    resolve, train = (dependencies(f"seamline.steps.{step}") for step in ("resolve", "train"))
    assert {"seamline.linguistics.sieve", "text/nouns.yaml"} <= resolve.keys()
    assert "seamline.training.loop" in train
    assert not train.keys() & {"seamline.evaluation.tables", "seamline.models.ordering.grn"}


def test_planning_imports_no_torch():
    modules = "seamline.planning.plan, seamline.planning.files, seamline.evaluation.manifest"
    script = f"import sys, {modules}, seamline.runtime.run_folder; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_null_clears_a_mapping_or_removes_a_row_and_one_value_is_a_list():
    changes = {"votes": {"vote": None}, "corpora": {"rocstories": {"limit": None}}, "seeds": 3}
    config = load_config({"preset": "laptop"} | changes)
    assert (config.corpora["rocstories"].limit, config.seeds) == ({}, [3])
    assert departures(config)[-2:] == ["seeds = [3]", "votes.vote removed"]
    assert "corpora.rocstories.limit.train = null" in departures(config)


def test_settings_that_do_not_act_as_they_seem_to_are_warned_of(caplog):
    load_config({"preset": "paper", "training": {"limit": 500}})
    assert not caplog.text
    load_config(read_defaults() | {"preset": "paper"})
    assert re.search("undoes the preset's .*features.parser", caplog.text)
    load_config({"features": {"pooling": "cls"}})
    assert re.search(
        "your features.pooling is overridden under `models` for .*insertgnn", caplog.text
    )


def test_a_leak_marks_its_row_and_whatever_is_made_of_it():
    planned = plan(votes={"vote": {"members": ["b_tsort_gold", "han"]}})
    leaking = {name for name, row in planned.every.items() if row.leaks}
    assert leaking == {"pg_nearest_gold", "b_tsort_gold", "vote"}


def test_no_row_is_another_under_a_new_name():
    planned = plan(preset="laptop")
    rows = [planned.experiments[name] for name in planned.config.experiments]
    makings = {
        (
            MODELS[r.recipe.model].path,
            str(r.recipe.options),
            r.recipe.features,
            r.task,
            r.train,
            *r.uses,
        )
        for r in rows
    }
    assert len(makings) == len(rows)


def test_lists_may_be_typed_with_commas_and_a_lone_seed_is_no_count(caplog):
    typed = plan(rows="se_graph, han", seeds="1,2")
    assert (set(typed.rows), typed.rows["han"].seeds) == ({"se_graph", "han"}, [1, 2])
    assert plan(rows="han", seeds=3).rows["han"].seeds == [3]
    assert "seeds=1,2,3" in caplog.text


def test_without_an_optional_corpus_the_other_rows_run(tmp_path):
    rows = {"mine": {"model": "han", "train": "prose"}}
    planned = plan(preset="laptop", data_dir=str(tmp_path), experiments=rows, rows="mine,han")
    assert (list(planned.rows), planned.incomplete) == (["han"], {"mine": ["prose"]})
    assert str(tmp_path / "prose") in planned.absent["prose"]


def test_a_vote_of_ours_objects_to_its_members_corpora_only_when_it_is_asked_for():
    elsewhere = {"preset": "laptop", "experiments": {"best": {"test": "sample_stories"}}}
    assert "ensemble" not in plan(**elsewhere).rows
    with pytest.raises(SeamlineError, match="share no test corpus"):
        plan(**elsewhere, rows="ensemble")


def test_a_row_of_the_audit_can_be_removed():
    assert "pg_unpruned" not in plan(preset="laptop", experiments={"pg_unpruned": None}).rows


def test_shipped_weights_need_no_training_corpus_and_no_setting_is_ignored():
    changed = {"likelihood": {"options": {"window": 64}}}
    assert plan(preset="laptop", rows="likelihood").corpora == ["arxiv", "toefl"]
    with pytest.raises(SeamlineError, match="have another window; set retrain=true"):
        plan(rows="likelihood", models=changed)
    with pytest.raises(SeamlineError, match="another horizon"):  # which they were stored without
        plan(rows="likelihood", models={"likelihood": {"options": {"horizon": 32}}})
    again = plan(preset="laptop", rows="likelihood", models=changed, retrain=True)
    assert "story_questions" in again.corpora


@pytest.mark.parametrize("stage", sorted(ROOT.glob("workflow/stages/*.yaml")), ids=lambda p: p.stem)
def test_a_bundled_stage_is_not_taken_for_a_copy_of_the_defaults(stage, caplog):
    load_config(yaml.safe_load(stage.read_text(encoding="utf-8")))
    assert "undoes" not in caplog.text
