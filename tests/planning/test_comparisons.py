"""References, quotations, samples and sweeps over features, as they are planned."""

from types import SimpleNamespace

import pytest

from seamline.cli.run import for_snakemake
from seamline.config.loading import load_config, read_yaml
from seamline.errors import SeamlineError
from seamline.planning.estimates import Estimates
from seamline.planning.model_jobs import ModelJobs
from seamline.planning.needs import Needs
from seamline.planning.places import Places
from seamline.planning.plan import Plan
from seamline.runtime.paths import ROOT

STAGES = ROOT / "workflow/stages"


def plan(**overrides):
    return Plan(load_config({"preset": "laptop"} | overrides))


def test_every_ordering_corpus_has_a_reference_unless_the_user_chose():
    rows = ["pg_nearest_gold", "b_tsort_exact", "se_graph_nips", "pruned_graph_nips"]
    stand_ins = {"rocstories": "b_tsort", "nips": "se_graph_nips"}
    assert plan(rows=rows).references_by_corpus() == stand_ins
    assert plan(rows="vote").references_by_corpus() == {}
    assert plan(rows="vote").references["ordering"] == "pruned_graph"
    assert plan(rows=rows, reference=None).references_by_corpus() == {}


@pytest.mark.parametrize(
    ("figures", "message"),
    [
        ({"rocstories": {"pmr": 53.7}}, "not a fraction"),
        ({"rocstories": {"accuracy": 0.5}}, "has no accuracy"),
        ({"rocstoris": {"tau": 0.5}}, "did you mean 'rocstories'"),
    ],
)
def test_a_quotation_that_no_table_could_show_is_refused(figures, message):
    with pytest.raises(SeamlineError, match=message):
        plan(quoted={"theirs": {"source": "A paper", "figures": figures}})


@pytest.mark.parametrize(("temperature", "seeds"), [(0, [1]), (0.7, [1, 2]), (None, [1, 2])])
def test_a_chat_row_and_its_vote_run_each_seed_only_if_it_samples(temperature, seeds):
    options = {"url": "http://127.0.0.1", "model": "m", "request": {"temperature": temperature}}
    planned = plan(
        seeds=[1, 2],
        models={"chat_endpoint": {"options": options}},
        votes={"jury": {"members": ["always_b", "chat_endpoint_inserts"]}},
    )
    assert planned.rows["chat_endpoint_inserts"].seeds == planned.rows["jury"].seeds == seeds
    assert planned.predicted_as("chat_endpoint_inserts", 2, "toefl_folds") == (seeds[-1], "toefl")
    assert planned.predicted_as("always_b", 2, "toefl") == (1, "toefl")


def test_a_sweep_over_features_trains_each_point_on_its_own_graphs():
    sweep = [{"features": {"neighbours": [1, 3], "coreference": ["none", "nearest_gold"]}}]
    planned = plan(experiments={"pruned_graph": {"sweep": sweep}})
    jobs = ModelJobs(Places(planned))
    points = [SimpleNamespace(row=name) for name in planned.points_of("pruned_graph")]
    trained_on = [path for point in points for path in jobs.training_inputs(point)["graphs"]]
    predicting = SimpleNamespace(row="pruned_graph", seed=1234, corpus="rocstories")
    assert len(set(trained_on)) == 4
    assert jobs.prediction_inputs(predicting)["graphs"] == trained_on
    assert planned.rows["pruned_graph"].leaks


def test_a_schedulers_limit_exceeds_the_estimate_and_grows_with_it():
    limits = []
    for planned in (plan(), plan(preset="full")):
        estimates, job = Estimates(planned), {"row": "pruned_graph", "seed": "1234"}
        limits.append(Needs(planned.config, estimates, True).limit_for("train")(job))
        assert limits[-1] > estimates.of_step("train", job) / 60
    assert limits[0] < limits[1]


def test_an_estimate_of_training_follows_the_layers_and_the_arithmetic():
    def hours(precision="float32", options=None, **training):
        row = {"model": "judge", "train": "arxiv", "options": options or {}}
        row["training"] = {
            "frozen_layers": 0,
            "validation_limit": 1,
            "epoch_size": 10**6,
        } | training
        planned = plan(preset="full", precision=precision, rows=["mine"], experiments={"mine": row})
        return Estimates(planned).of_step("train", {"row": "mine"}) / 3600

    whole = hours()
    assert hours(options={"layers": 6}) == pytest.approx(whole / 2, rel=0.01)
    assert hours(frozen_layers=6) == pytest.approx(whole * 2 / 3, rel=0.01)
    assert hours(options={"adapted_layers": 6}) == hours(frozen_layers=6)
    assert hours("bfloat16", eight_bits=True) < hours(eight_bits=True) < whole
    assert hours(options={"rank": None}, eight_bits=True) == whole
    assert hours("bfloat16", mixed_precision=False) == whole


def test_a_measures_estimate_follows_its_size_and_its_model():
    estimates = Estimates(plan())
    lessons = [estimates.of_step("try_lessons", {"articles": count}) for count in ("3", "30")]
    assert lessons[1] == pytest.approx(10 * lessons[0], rel=0.05)
    assert lessons[1] > 600
    best = estimates.of_step("measure_gum", {"model": "best", "paragraphs": "200"})
    fast = estimates.of_step("measure_gum", {"model": "fast", "paragraphs": "200"})
    assert best > 5 * fast


@pytest.mark.parametrize("stage", sorted(STAGES.glob("*.yaml")), ids=lambda path: path.stem)
def test_every_stage_is_found_outside_a_checkout(stage, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = f"workflow/stages/{stage.name}"
    assert for_snakemake(["--configfile", name, "results/x"])[-3:] == [
        str(stage),
        "--",
        "results/x",
    ]
    assert for_snakemake([f"--configfile={stage.stem}"])[-1] == f"--configfile={stage}"
    assert for_snakemake(["--configfile", stage.name])[-1] == stage.name
    assert Plan(load_config(read_yaml(stage))).rows
    (tmp_path / "workflow/stages").mkdir(parents=True)
    (tmp_path / name).touch()
    assert for_snakemake(["--configfile", name])[-1] == name


def test_an_endpoint_is_asked_to_order_only_if_that_row_is_named():
    models = {"chat_endpoint": {"options": {"url": "http://127.0.0.1", "model": "m"}}}
    asking = {name for name in plan(models=models).rows if "endpoint" in name}
    assert asking == {"chat_endpoint_1", "chat_endpoint_2", "chat_endpoint_3"}
    assert list(plan(models=models, rows="chat_endpoint_orders").rows) == ["chat_endpoint_orders"]
