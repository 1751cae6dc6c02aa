"""A setting acts, or the run stops. And nothing large is fetched unasked."""

import json
from types import SimpleNamespace

import pytest

from seamline.config.loading import departures, load_config, load_sources, read_defaults
from seamline.errors import SeamlineError
from seamline.planning import preflight
from seamline.planning.files import corpus_files
from seamline.planning.model_jobs import ModelJobs
from seamline.planning.places import Places
from seamline.planning.plan import Plan
from seamline.runtime import run_folder
from seamline.steps import choose


def plan(**overrides):
    return Plan(load_config(overrides))


@pytest.mark.parametrize("preset", ["test", "laptop", "paper"])
def test_a_top_level_training_setting_reaches_every_row_and_protocol(preset):
    # 20 epochs is also the default, which most models replace.
    asked = {"batch_size": 3, "epochs": 20, "patience": None}
    planned = plan(preset=preset, training=asked)
    for row in planned.experiments.values():
        assert row.recipe.training.model_dump(include=set(asked)) == asked
    assert not any(asked.keys() & protocol.training for protocol in planned.protocols.values())
    assert planned.experiments["insertgnn"].recipe.training.weight_decay == 0.0005


def test_of_the_users_own_settings_the_narrower_wins_and_beats_a_built_in_rows():
    planned = plan(
        training={"epochs": 2},
        models={"insertgnn": {"training": {"epochs": 3}}},
        experiments={"insertgnn": {"training": {"epochs": 4}}},
    )
    rows = [planned.experiments[name] for name in ("han", "insertgnn_tuned", "insertgnn")]
    assert [row.recipe.training.epochs for row in rows] == [2, 3, 4]


def test_a_copy_of_all_the_defaults_changes_only_what_was_edited():
    config = load_config(
        {"preset": "full", "training": read_defaults()["training"] | {"epochs": 2}}
    )
    training = Plan(config).experiments["insertgnn"].recipe.training
    assert (training.epochs, training.learning_rate) == (2, 0.003)
    assert departures(config) == ["training.epochs = 2"]


@pytest.mark.parametrize("preset", ["sample", "test"])
def test_a_data_dir_that_the_sample_would_replace_stops_the_run(tmp_path, preset):
    with pytest.raises(SeamlineError, match="add preset=laptop"):
        preflight.check(plan(preset=preset, data_dir=str(tmp_path)))
    preflight.check(plan(preset=preset, data_dir=str(tmp_path), stand_ins=None))


def test_a_data_dir_that_is_read_for_one_corpus_is_not_passed_over_for_another(tmp_path):
    settings = {
        "data_dir": str(tmp_path),
        "corpora": {"mine": {"task": "ordering", "files": {"all": "a.txt"}}},
        "experiments": {"han": {"train": "rocstories", "test": "mine"}},
        "rows": "han",
    }
    preflight.check(plan(**settings))
    (tmp_path / "rocstories").mkdir()
    with pytest.raises(SeamlineError, match="read the bundled sample"):
        preflight.check(plan(**settings))


@pytest.mark.parametrize(
    ("settings", "builds"),
    [
        ({"preset": "sample"}, False),
        ({"preset": "test"}, False),
        ({"preset": "laptop"}, False),
        ({"preset": "laptop", "build_prose": True}, True),
        ({"preset": "full"}, True),
    ],
)
def test_only_the_presets_for_whole_corpora_build_the_prose_unasked(settings, builds):
    planned = plan(**settings)
    sources = load_sources(planned.config)
    files = [path for c in planned.corpora for _, path in corpus_files(planned.config, sources, c)]
    assert ("results/prose/wikipedia.jsonl.gz" in files) == builds


def test_all_the_seeds_of_a_sweep_keep_the_setting_with_the_best_mean(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    row = {"sweep": [{"options": {"width": [2, 8]}}]}
    jobs = ModelJobs(Places(plan(seeds=[1, 2], experiments={"insertgnn_tuned": row})))
    scores = {1: {"width 2": 0.6, "width 8": 0.5}, 2: {"width 2": 0.3, "width 8": 0.7}}
    wildcards = {seed: SimpleNamespace(row="insertgnn_tuned", seed=str(seed)) for seed in scores}
    for seed in scores:
        for setting, name in jobs.candidate_runs(wildcards[seed]).items():
            folder = tmp_path / name
            run_folder.RUN.write_json(folder / run_folder.DESCRIPTION, {"facts": {}})
            history = json.dumps({"validation": scores[seed][setting]})
            (folder / run_folder.HISTORY).write_text(history)
            (folder / run_folder.WEIGHTS).write_text(f"{setting}, seed {seed}")
            (folder / run_folder.LEARNT).touch()
    for seed, job in wildcards.items():
        assert len(jobs.choosing_inputs(job)) == 4 * len(run_folder.FILES)
        runs = {s: [tmp_path / run for run in runs] for s, runs in jobs.sweep_runs(job).items()}
        candidates = {s: tmp_path / run for s, run in jobs.candidate_runs(job).items()}
        choose.main(runs, candidates, tmp_path / str(seed))
        assert (tmp_path / str(seed) / run_folder.WEIGHTS).read_text() == f"width 8, seed {seed}"
