"""The examples in the docs work as they are printed. test_your_data.py follows that page."""

import re
import shutil
import subprocess
import sys
from os import environ, pathsep
from pathlib import Path

import pytest
import yaml
from support import CPU, DATA, graphs_of, prose, puzzles_of, stories

from seamline.config.loading import load_config
from seamline.planning.plan import Plan
from seamline.runtime.paths import ROOT
from seamline.training import loop
from seamline.training.runs import load_run, predict, save_run
from seamline.training.setup import start_run


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def transcripts():
    """Each console example's commands, with what they print. Scoring needs a workflow's results."""
    for page in [
        "README.md",
        *(f"docs/{name}.md" for name in ("tool", "check", "quiz", "documents")),
    ]:
        for number, block in enumerate(blocks(page, "console"), 1):
            steps = re.findall(
                r"^\$ ((?:.*\n)(?:  .*seamline .*\n)*)((?:(?!\$ ).*\n)*)", block, re.M
            )
            if "results/" not in block:
                yield pytest.param(steps, id=f"{page} {number}")


def files_shown(page):
    shown = re.findall(
        r"^\$ cat (\S+)\n(.*?)^(?=\$ )", "".join(blocks(page, "console")), re.M | re.S
    )
    return dict(shown)


def comparable(output):
    """Another processor may round a probability otherwise, or show another unlikely slot."""
    output = re.sub(r"^  \w+ +\d+%  .*", "", output, flags=re.M)
    return re.sub(r" *\d+%", "%", output).split()


@pytest.mark.parametrize("steps", list(transcripts()))
def test_a_console_example_prints_what_it_shows(steps, tmp_path):
    files = files_shown("docs/check.md") | files_shown("docs/tool.md")
    for name, content in (files | {"paper.txt": " ".join(prose()[1])}).items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    shutil.copy(DATA / "pasted/draft.md", tmp_path)
    path = f"{Path(sys.executable).parent}{pathsep}{environ['PATH']}"
    for command, shown in steps:
        ended = subprocess.run(
            ["bash", "-ec", command],
            cwd=tmp_path,
            env=environ | {"PATH": path},
            text=True,
            capture_output=True,
        )
        assert ended.returncode == 0, ended.stderr
        # At a model's first use, standard error also tells of its download.
        remarks = [
            line for line in shown.splitlines() if line in ended.stderr.splitlines() and line
        ]
        results = [line for line in shown.splitlines() if line not in remarks]
        assert comparable(ended.stdout) == comparable("\n".join(results))


def test_the_python_example_runs():
    [example] = blocks("docs/tool.md", "python")
    names = {}
    exec(example, names)
    assert names["found"].text == "Mia planted a seed. She watered it every day. A shoot appeared."


def test_the_model_from_adding_a_model_learns_and_reloads(
    parser, minilm, cache_dir, tmp_path, monkeypatch
):
    (tmp_path / "my_model.py").write_text(blocks("docs/models.md", "python")[0])
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "my_model", raising=False)
    [config] = [yaml.safe_load(b) for b in blocks("docs/models.md", "yaml") if "my_model" in b]
    training = {"epochs": 30, "learning_rate": 0.05, "averaging": 0, "patience": None}
    config["experiments"]["mine"]["training"] = training
    row = Plan(load_config({"preset": "test", **config})).experiments["mine"]
    puzzles, answers = puzzles_of(stories(3), "ordering")
    graphs = graphs_of(puzzles, row, parser, minilm, cache_dir)
    run, data = start_run(row.recipe, graphs, answers, minilm, 0, cache_dir, CPU)
    loop.fit(run.model, data, row.recipe.training, 0, None)
    save_run(tmp_path / "run", run, {})
    guesses = predict(load_run(tmp_path / "run", CPU).model, data.examples, range(3))
    assert [guess.answer for guess in guesses] == [answer.order for answer in answers]
    del sys.modules["my_model"]
