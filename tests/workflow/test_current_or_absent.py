"""After a failure or a kill, no result is taken for current."""

import subprocess
import sys

import pytest
import yaml
from dag import TABLES, planned_jobs, snakemake, with_startup
from support import SAMPLE

QUESTIONS = (SAMPLE / "questions.txt").read_text().split("\n\n")
CONFIG = {
    "preset": "test",
    "corpora": {"mine": {"path": {"test": "q.txt"}, "task": "insertion"}},
    "experiments": {"b": {"model": "fixed_slot", "test": "mine"}},
    "rows": ["b"],
}
FAULT = """
import os, signal, sys

if "seamline.steps.{step}" in sys.orig_argv:
    import seamline.runtime.atomic

    def atomic(path):
        if {kills}:
            os.killpg(os.getsid(0), signal.SIGKILL)
        raise OSError("a planted fault")

    seamline.runtime.atomic.atomic = atomic
"""


def ask(workdir, questions):
    (workdir / "q.txt").write_text("\n\n".join(questions) + "\n")


def finals(workdir):
    names = ("tables.*", "tabular", "metrics.parquet", "report.html")
    folders = workdir / "results", workdir / "results/test"
    return {path for folder in folders for name in names for path in folder.glob(name)}


@pytest.fixture(scope="module")
def workdir(tmp_path_factory):
    folder = tmp_path_factory.mktemp("current")
    (folder / "config.yaml").write_text(yaml.dump(CONFIG))
    ask(folder, QUESTIONS[:1])
    snakemake(folder, TABLES)
    return folder


def test_a_failure_stays_one_until_its_cause_is_gone(workdir):
    ask(workdir, [QUESTIONS[0], "Context: No marks here.\nQuestion: Why?\nAnswer: A"])
    for _ in range(2):
        command = [sys.executable, "-m", "seamline", "run", "--cores", "1", TABLES]
        result = subprocess.run(command, cwd=workdir, capture_output=True, text=True)
        assert result.returncode == 1
        assert "q.txt, line 5: the context has no slots" in result.stderr.splitlines()[-1]
        assert not finals(workdir)
    assert (workdir / "results/outdated/tables.md").exists()
    ask(workdir, QUESTIONS[:2])
    assert "train" not in planned_jobs(workdir)
    snakemake(workdir, TABLES)
    assert " of 2 " in (workdir / TABLES).read_text()
    assert not (workdir / "results/outdated").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "step", "kills"),
    [
        (3, "filter", True),
        (4, "make_puzzles", False),
        (5, "graphs", True),
        (6, "predict", False),
        (7, "evaluate", True),
        (8, "tables", False),
    ],
)
def test_a_fault_at_any_stage_leaves_no_stale_table(workdir, tmp_path, count, step, kills):
    ask(workdir, QUESTIONS[:count])
    env = with_startup(tmp_path, FAULT.format(step=step, kills=kills))
    output = snakemake(workdir, TABLES, env=env, check=False)
    assert kills or output.splitlines()[-1] == "error: a planted fault"
    assert finals(workdir) == (
        {workdir / "results/test/metrics.parquet"} if step == "tables" else set()
    )
    if kills:
        snakemake(workdir, "--unlock")
    assert ("filter" in planned_jobs(workdir)) == (step == "filter")
    snakemake(workdir, TABLES)
    assert f" of {count} " in (workdir / TABLES).read_text()


@pytest.mark.slow
def test_a_mistaken_setting_that_fails_loses_no_work_whose_job_never_started(workdir, tmp_path):
    env = with_startup(tmp_path, FAULT.format(step="filter", kills=False))
    mistake = ["experiments={b: {options: {slot: 0}}}", "corpora={mine: {skip: true}}"]
    first = ["--prioritize", "results/test/corpora/mine/selected.parquet"]
    snakemake(workdir, TABLES, *first, "--config", *mistake, env=env, check=False, cores=1)
    assert not finals(workdir)
    assert "train" not in planned_jobs(workdir)


@pytest.mark.slow
def test_asking_for_an_early_stage_takes_the_outdated_tables_away(workdir):
    ask(workdir, QUESTIONS[:9])
    snakemake(workdir, "results/test/corpora/mine/selected.parquet")
    assert not finals(workdir)
    snakemake(workdir, TABLES)
    assert " of 9 " in (workdir / TABLES).read_text()
