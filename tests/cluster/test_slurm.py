"""The workflow through a real one-node SLURM."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import polars as pl
import pytest
from dag import TABLES, profiles, snakemake, with_startup
from polars.testing import assert_frame_equal

pytestmark = pytest.mark.slurm

CLUSTER = "slurm={account: research, partition: plain, gpu_partition: cards, gpu_model: toy}"
PROMPTLY = ["--slurm-init-seconds-before-status-checks=2", "--seconds-between-status-checks=2"]
# The node's GPUs are only names, so a job that is given one computes on the CPU.
WITHOUT_CUDA = """
import argparse, os, sys

def parse_args(parser, parse=argparse.ArgumentParser.parse_args):
    arguments = parse(parser)
    if getattr(arguments, "device", None) == "cuda":
        assert os.environ["CUDA_VISIBLE_DEVICES"] in ("0", "1")
        arguments.device = "cpu"
    return arguments

if any("seamline.steps" in word for word in sys.orig_argv):
    argparse.ArgumentParser.parse_args = parse_args
"""


@pytest.fixture(scope="module", autouse=True)
def cluster():
    script = Path(__file__).with_name("slurm.sh")
    try:
        subprocess.run([script, "start"], check=True)
        yield
    finally:
        subprocess.run([script, "stop"], check=True)


def submitted(workdir, names, *settings, env=os.environ):
    """Run to the tables. Returns the rule or group of each call of sbatch, and its arguments."""
    recorder, calls = workdir / "bin" / "sbatch", workdir / "calls"
    recorder.parent.mkdir(parents=True)
    recorder.write_text(
        f"#!/bin/sh\necho \"$*\" | tr '\\n' ' ' >>{calls}\necho >>{calls}\n"
        f'exec {shutil.which("sbatch")} "$@"'
    )
    recorder.chmod(0o755)
    env = {**env, "PATH": f"{recorder.parent}:{env['PATH']}"}
    arguments = [TABLES, *profiles(*names), *PROMPTLY, "--retries=0", "--config", CLUSTER]
    snakemake(workdir, *arguments, "threads=1", *settings, env=env, cores=4)
    lines = (line.partition("--wrap")[0] for line in calls.read_text().splitlines())
    found = ((re.search(r"slurm_logs/(\w+)", line), line) for line in lines)
    return [(name[1], line) for name, line in found if name]


def test_the_sample_gives_the_metrics_of_a_local_run(tmp_path):
    # Nothing is downloaded yet, and the node's jobs are offline.
    env = os.environ | {"HF_HUB_CACHE": str(tmp_path / "hub")}
    calls = submitted(tmp_path / "cluster", ["slurm"], env=env)
    assert not [name for name, _ in calls if "fetch" in name]
    assert any(name.startswith("group_corpus") for name, _ in calls)
    for _, line in calls:
        assert "-A research" in line
        assert "-p plain" in line
        assert "gpu" not in line

    (tmp_path / "local").mkdir()
    snakemake(tmp_path / "local", TABLES, "--config", "threads=1")
    ours, plain = (
        pl.read_parquet(tmp_path / folder / "results/metrics.parquet")
        for folder in ("cluster", "local")
    )
    assert_frame_equal(ours, plain, abs_tol=1e-4, rel_tol=0)


def test_only_the_jobs_that_use_a_gpu_ask_sbatch_for_one(tmp_path):
    settings = ["preset=test", "rows=[pruned_graph, always_b]", "precision=float32", "shards=2"]
    env = with_startup(tmp_path / "startup", WITHOUT_CUDA)
    calls = submitted(tmp_path / "work", ["slurm", "gpu"], *settings, env=env)
    with_gpu = {name for name, line in calls if "--gpus=toy:1" in line}
    assert with_gpu == {"rule_embed_shard", "rule_train", "rule_predict"}
    assert {"rule_parse_shard", "rule_embed"} <= {name for name, _ in calls}
    for name, line in calls:
        assert ("-p cards" if name in with_gpu else "-p plain") in line
        assert ("gpu" in line.replace(str(tmp_path), "")) == (name in with_gpu)
