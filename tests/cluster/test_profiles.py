"""What jobs ask for under each profile. None of this needs a cluster or a GPU."""

import json
import os
import re

import pytest
import torch
from dag import TABLES, profiles, snakemake, with_startup

from seamline.runtime.paths import ROOT

LOCAL = {"download", "harvest", "fetch_encoder", "fetch_parser", "ask", "choose"}
LOCAL |= {"download_repository", "join_shards", "manifest", "publish", "publish_report"}
LOCAL |= {"fetch_abstracts", "fetch_corenlp", "figures"}
PUZZLES = "results/test/corpora/sample_stories/puzzles.parquet"


def jobs_of(output):
    """(rule, resources, log) for each job that Snakemake lists."""
    for block in re.split(r"^\s*\[\w{3} \w{3} [^\]]*\]$", output, flags=re.M):
        if (rule := re.match(r"\s*(local)?rule (\w+):", block)) and rule[2] != "all":
            resources = dict(re.findall(r"(\w+)=([^,]+)", re.search("resources: .*", block)[0]))
            yield rule[2], resources, "".join(re.findall(r"log: (\S+)", block))


@pytest.fixture(scope="module")
def paper_plan(tmp_path_factory):
    settings = ["preset=paper", "shards=2", "slurm={account: lab, partition: a, gpu_partition: b}"]
    settings += ["models={chat_endpoint: {options: {url: 'http://127.0.0.1:9', model: m}}}"]
    settings += ["experiments={pg_1: {features: {coreference: stanza}}}"]
    arguments = [TABLES, "-n", *profiles("slurm", "gpu"), "--config", *settings]
    return list(jobs_of(snakemake(tmp_path_factory.mktemp("paper"), *arguments, cores=None)))


def test_all_that_needs_the_network_stays_on_the_submit_host(tmp_path):
    # A dry run does not show it. Snakemake submits a rule that has a group, even a local one.
    (tmp_path / "Snakefile").write_text(
        f"include: {str(ROOT / 'Snakefile')!r}\n"
        "for each in workflow.rules:\n"
        "    if each.name in workflow._localrules and each.group is None:\n"
        "        print('local:', each.name)\n"
    )
    output = snakemake(tmp_path, "--list-rules", root=tmp_path)
    assert set(re.findall(r"local: (\w+)", output)) == LOCAL


def test_every_job_asks_for_memory_and_time_in_the_one_account(paper_plan):
    for _, resources, _ in paper_plan:
        assert int(resources["mem_mb"]) > 0 < int(resources["runtime"]) <= 1440
        assert resources["slurm_account"] == "lab"
        assert resources["slurm_partition"] == ("b" if "gpu" in resources else "a")


def test_only_jobs_that_use_a_gpu_ask_for_one(paper_plan):
    with_gpu = {(rule, log) for rule, resources, log in paper_plan if "gpu" in resources}
    assert {rule for rule, _ in with_gpu} == {"train", "predict"} | {
        f"{stage}_shard" for stage in ("parse", "resolve", "embed", "predict")
    }
    assert not [log for _, log in with_gpu if re.search("/(always_b|pav|chat_endpoint_1)/", log)]
    assert all(("gpu" in each) == (each["device"] == "cuda") for _, each, _ in paper_plan)


def test_a_retry_and_a_larger_input_get_more_memory_and_no_local_job_a_time_limit(tmp_path):
    (tmp_path / "mine.txt").write_text("One. Two.\n\n" * 10**6)
    fails = "import os, sys\nif 'seamline.steps.filter' in sys.orig_argv:\n    os._exit(1)"
    output = snakemake(
        tmp_path,
        "results/sample/corpora/mine/selected.parquet",
        *("--retries", "1", "--config", "corpora={mine: {task: ordering, path: mine.txt}}"),
        env=with_startup(tmp_path / "startup", fails),
        check=False,
    )
    asked = [(each["mem_mb"], each.get("runtime")) for _, each, _ in jobs_of(output)]
    assert asked == [("522", None), ("1044", None)]  # of 11 MB


@pytest.mark.slow
@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without CUDA")
def test_the_gpu_profile_fails_where_there_is_no_gpu_whatever_else_is_set(tmp_path):
    settings = ["--config", "preset=test", "rows=positions"]
    output = snakemake(tmp_path, TABLES, *profiles("gpu"), *settings, check=False)
    assert "PyTorch finds no CUDA device" in output
    assert re.search(r"Provided resources: .*gpu\D*1\b", output)


def test_no_library_takes_more_threads_than_its_job(tmp_path):
    probe = """
import sys
if "seamline.steps.make_puzzles" in sys.orig_argv:
    import os, polars, pyarrow, torch
    found = polars.thread_pool_size(), pyarrow.cpu_count(), torch.get_num_threads()
    print("threads of libraries:", *found, os.environ["RAYON_NUM_THREADS"], flush=True)
"""
    env = with_startup(tmp_path / "startup", probe)
    output = snakemake(tmp_path, PUZZLES, "--config", "preset=test", env=env)
    assert "threads of libraries: 1 1 1 1" in output


def test_the_generic_profile_hands_a_group_of_small_jobs_to_the_scheduler(tmp_path):
    qsub = tmp_path / "bin" / "qsub"
    qsub.parent.mkdir()
    qsub.write_text(
        "#!/usr/bin/env python3\nimport json, subprocess, sys\n"
        f"print(json.dumps(sys.argv[1:-1]), file=open({str(tmp_path / 'asked')!r}, 'a'))\n"
        "subprocess.run(['sh', sys.argv[-1]], stdout=sys.stderr)\nprint(1)"
    )
    qsub.chmod(0o755)
    env = os.environ | {"PATH": f"{qsub.parent}:{os.environ['PATH']}"}
    settings = ["--seconds-between-status-checks", "1", "--config", "preset=test"]
    snakemake(tmp_path, PUZZLES, *profiles("generic"), *settings, env=env, cores=None)
    assert (tmp_path / PUZZLES).exists()
    [asked] = map(json.loads, (tmp_path / "asked").read_text().splitlines())
    assert re.fullmatch(r"-V -l select=1:ncpus=1:mem=5\d\dmb -l walltime=1:0\d:00", " ".join(asked))
