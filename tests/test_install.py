"""The wheel, installed outside the checkout. Its dependencies are those of this environment."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import venv

import pytest
from page_server import Server, upload

from seamline.runtime.paths import ROOT

QUESTION = "Mia planted a seed. A week later, a green shoot appeared. By June it was in flower."


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Runs a command of the new environment, in an empty folder."""
    home, folder = tmp_path_factory.mktemp("environment"), tmp_path_factory.mktemp("empty")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", home],
        cwd=ROOT,
        check=True,
    )
    venv.create(home)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python", "install", "--no-index"]
    subprocess.run([*pip, "--no-deps", *home.glob("*.whl")], check=True)
    (next(home.glob("lib/*/site-packages")) / "others.pth").write_text(
        sysconfig.get_path("purelib")
    )

    def run(program, *arguments, given="", env=None):
        result = subprocess.run(
            [home / "bin" / program, *arguments],
            cwd=folder,
            input=given,
            text=True,
            capture_output=True,
            env=env,
        )
        assert result.returncode == 0, result.stderr
        return result.stdout

    assert str(home) in run("python", "-c", "from seamline.runtime.paths import ROOT; print(ROOT)")
    return run, folder


def offline_too(run, serve, arguments, given):
    """The command's record, which it gives again when the hub is down."""
    command, asked = ["seamline", *arguments, "-", "--json"], []
    answer = run(*command, given=given)
    dead_hub = serve(lambda path: asked.append(path) or (503, b""))
    assert run(*command, given=given, env=os.environ | {"HF_ENDPOINT": dead_hub}) == answer
    assert asked == []
    return json.loads(answer)


def test_the_wheel_carries_the_workflow_and_the_sample(installed):
    run, folder = installed
    run("seamline", "run", "--dry-run")
    run("seamline", "run", "--cores", "2", "--config", "preset=test", "rows=always_b")
    for name in ("tables.md", "tables.tex", "tables.csv", "report.html"):
        assert "Always B" in (folder / "results" / name).read_text()


def test_the_wheel_carries_the_profiles(installed):
    plan = installed[0]("seamline", "run", "--dry-run", "--profile", "gpu")
    assert "device=cuda, precision=bfloat16" in plan


def test_order_works_after_install_and_then_offline(installed, serve):
    story = ["She watered it every day.", "By June it was in flower.", "Mia planted a seed."]
    answer = offline_too(installed[0], serve, ["order"], json.dumps({"sentences": story}))
    assert answer["order"] == [2, 0, 1]


def test_insert_works_after_install_and_then_offline(installed, serve):
    arguments = ["insert", "--sentence", "She watered it every day."]
    answer = offline_too(installed[0], serve, arguments, QUESTION)
    assert answer["text"].startswith("Mia planted a seed. She watered it every day. A week")
    assert answer["fits"] > 0.5


def test_the_local_page_works_after_install(installed, tmp_path):
    scripts = installed[0]("python", "-c", "import sys; print(sys.prefix)").strip() + "/bin"
    exam = {"upload": upload(QUESTION), "kind": "insert", "sentence": "She watered it every day."}
    with Server(tmp_path, [f"{scripts}/seamline"]) as server:
        files = re.findall(r'(?:href|src)="(/[^"]+)"', server.get("/").text)
        assert "/main.js" in files
        assert all(server.get(file).ok for file in files)
        *_, answer, last = server.events("/answer", exam)
    assert last == {"type": "done"}
    assert answer["text"].startswith("Mia planted a seed. She watered it every day. A week")


@pytest.mark.slow
def test_the_sample_says_what_it_is_and_scores_the_shipped_models(installed):
    run, folder = installed
    run("seamline", "run", "--cores", "2")
    tables = (folder / "results/tables.md").read_text()
    assert "no benchmark" in tables[:200]
    assert "--config preset=laptop" in tables[:500]
    for row in ("best", "fast", "Ensemble of best and fast", "One-pass orderer, briefly trained"):
        assert f"| {row} " in tables
