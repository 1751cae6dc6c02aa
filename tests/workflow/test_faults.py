"""Kills and full disks, in the real DAG."""

import re
import shutil

import pytest
from dag import assert_same_predictions, snakemake, with_startup

TARGET = "results/test/predictions/pruned_graph/seed-1234/rocstories.parquet"
EVERY_STEP = ["--config", "checkpoint_minutes=0"]

# Just as the nth such file is about to appear, SIGKILL takes Snakemake and all its jobs.
KILL = """
import os, signal, sys

def watch(event, arguments, seen=[]):
    if event == "os.rename" and {pattern!r} in str(arguments[1]):
        seen.append(1)
        if len(seen) == {nth}:
            os.killpg(os.getsid(0), signal.SIGKILL)

if any("seamline.steps" in word for word in sys.orig_argv):
    import seamline.runtime.text_cache

    seamline.runtime.text_cache.SHARD_TEXTS = 50
    sys.addaudithook(watch)
"""

# The system then refuses longer files as it does on a full disk, and Python reports that.
FULL_DISK = """
import resource, sys

def watch(event, arguments):
    if event == "os.rename" and "checkpoint.pt" in str(arguments[1]):
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

sys.addaudithook(watch)
"""


@pytest.fixture
def workdir(finished, tmp_path):
    (tmp_path / "work").mkdir()
    for name in ("config.yaml", "sources.yaml"):
        shutil.copy(finished / name, tmp_path / "work")
    return tmp_path / "work"


def log_of(workdir, stage):
    [log] = workdir.glob(f"results/test/logs/{stage}/*/*.log")
    return log.read_text()


def assert_went_on(log):
    new, every = map(int, re.search(r"(\d+) new \w+ of (\d+)", log).groups())
    assert new == every - 100 > 0


@pytest.mark.slow
def test_the_same_command_goes_on_after_each_fault_as_if_unbroken(finished, workdir, tmp_path):
    def killed_at(pattern, nth=3):
        env = with_startup(tmp_path / "startup", KILL.format(pattern=pattern, nth=nth))
        output = snakemake(workdir, TARGET, *EVERY_STEP, env=env, check=False)
        assert "Error" not in output

    killed_at("cache/parses")
    assert "--unlock" in snakemake(workdir, TARGET, check=False)
    snakemake(workdir, "--unlock")
    killed_at("cache/vectors")
    assert_went_on(log_of(workdir, "parse"))
    snakemake(workdir, "--unlock")

    env = with_startup(tmp_path / "startup", FULL_DISK)
    output = snakemake(workdir, TARGET, *EVERY_STEP, env=env, check=False)
    assert re.search(r"error: cannot write \S+checkpoint.pt: .* make room", output)
    assert "Traceback" not in output
    assert_went_on(log_of(workdir, "embed"))

    killed_at("checkpoint.pt", nth=2)
    assert "resuming at epoch 1, step 1" in log_of(workdir, "train")
    snakemake(workdir, "--unlock")
    snakemake(workdir, TARGET, *EVERY_STEP)
    assert "resuming at epoch 1, step 2" in log_of(workdir, "train")
    assert not list(workdir.glob("results/test/runs/**/*checkpoint*"))
    assert_same_predictions(workdir, finished, 1e-4)
