"""What was written against a release keeps working. For its files, see test_stored_formats.py."""

import inspect
import json
import re
from pkgutil import resolve_name
from typing import get_args, get_type_hints

import pytest
import typer
from dag import snakemake
from support import CPU, DATA, graphs_of, puzzles_of, stories

from seamline import cli
from seamline.config.loading import flatten, load_config, read_yaml
from seamline.planning.plan import Plan
from seamline.runtime.paths import ROOT
from seamline.tool.models import find_run
from seamline.training import loop
from seamline.training.runs import load_run, predict, save_run
from seamline.training.setup import start_run

pytestmark = pytest.mark.parametrize(
    "release", sorted(DATA.glob("released/*")), ids=lambda p: p.name
)


def surface(release):
    return json.loads((release / "surface.json").read_text())


def test_every_name_takes_the_arguments_that_it_took_and_needs_no_others(release):
    for name, listed in surface(release)["names"].items():
        found, old = resolve_name(name), listed.split()
        if old:
            parameters = inspect.signature(found).parameters
            assert list(parameters)[: len(old)] == old, name
            assert all(p.default is not p.empty for p in list(parameters.values())[len(old) :]), (
                name
            )


def test_every_flag_takes_the_values_that_it_took(release):
    commands = typer.main.get_command(cli.app).commands
    for name, flags in surface(release)["flags"].items():
        ours = {flag: p for p in commands[name].params for flag in (*p.opts, *p.secondary_opts)}
        for flag, values in flags.items():
            kind = get_type_hints(commands[name].callback).get(ours[flag].name)
            assert set(values.split()) <= set(get_args(kind)), flag
    for task, names in surface(release)["models"].items():
        assert all(find_run(name, task).is_dir() for name in names)


def test_every_config_key_keeps_its_value_and_every_row_is_planned(release):
    written = read_yaml(release / "config.yaml") | {"preset": "laptop", "retrain": True}
    config = load_config(written)
    kept = flatten(config.model_dump(mode="json"))
    for key, value in flatten(written).items():
        assert kept[key] in (value, [value]), key
    rows = {name for key in ("experiments", "decodings", "votes") for name in written[key]}
    assert rows <= Plan(config).every.keys() & Plan(load_config({"preset": "paper"})).every.keys()


def test_every_target_preset_and_profile_is_there(release, tmp_path):
    listed = surface(release)
    assert all(load_config({"preset": name}) for name in listed["presets"])
    assert all((ROOT / "profiles" / name).is_dir() for name in listed["profiles"])
    assert set(listed["make"]) <= set(
        re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.M)
    )
    names = ("tables.md", "tables.tex", "tables.csv", "metrics.parquet", "report.html")
    snakemake(tmp_path, "--dry-run", *(f"results/{name}" for name in names))


def test_the_model_from_adding_a_model_learns_and_reloads(
    release, parser, minilm, cache_dir, tmp_path, monkeypatch
):
    (tmp_path / f"model_{release.name}.py").write_text((release / "my_model.py.txt").read_text())
    monkeypatch.syspath_prepend(tmp_path)
    mine = {"model": f"model_{release.name}:PositionProbe", "train": "rocstories"}
    mine |= {
        "options": {"longest": 40},
        "training": {"epochs": 30, "learning_rate": 0.05, "averaging": 0, "patience": None},
    }
    row = Plan(load_config({"preset": "test", "experiments": {"mine": mine}})).experiments["mine"]
    puzzles, answers = puzzles_of(stories(3), "ordering")
    graphs = graphs_of(puzzles, row, parser, minilm, cache_dir)
    run, data = start_run(row.recipe, graphs, answers, minilm, 0, cache_dir, CPU)
    loop.fit(run.model, data, row.recipe.training, 0, None)
    save_run(tmp_path / "run", run, {})
    guesses = predict(load_run(tmp_path / "run", CPU).model, data.examples, range(3))
    assert [guess.answer for guess in guesses] == [answer.order for answer in answers]
