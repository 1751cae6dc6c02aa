# Checks the config before any job starts, and holds what all rules share.
#
# A rule's `params` are what should rerun it: its settings and a fingerprint of its code. Locations
# and the device reach the command as plain variables or resources, so that changing them reruns nothing.

import atexit
import gc
import json
import os
import shlex
import sys
from pathlib import Path
from types import SimpleNamespace

from seamline.config import loading
from seamline.errors import SeamlineError
from seamline.planning import preflight
from seamline.planning.code import step_code
from seamline.planning.files import contents
from seamline.planning.invocation import Invocation, config_folder, profile_settings
from seamline.planning.places import Places, one_of
from seamline.planning.plan import Plan
from seamline.planning.preparing_jobs import PreparingJobs
from seamline.runtime.paths import model_dir

# Else a good part of a run with nothing to do goes on scanning modules and syntax trees for cycles.
gc.set_threshold(100_000)
atexit.register(gc.freeze)

try:
    SETTINGS = loading.load_config(config, config_folder(workflow), profile_settings(workflow))
    SOURCES = loading.load_sources(SETTINGS)
    PLAN = Plan(SETTINGS)
    PLACES = Places(PLAN)
    PREPARING = PreparingJobs(PLACES, SOURCES)
    INVOCATION = Invocation(workflow, PLAN)
    if INVOCATION.is_main_process:
        preflight.check(PLAN)
except SeamlineError as error:
    logger.error(f"error: {error}")
    sys.exit(2)

OUT = PLACES.out
CORPUS = OUT + "/corpora/{corpus}"
LOGS = f"{OUT}/logs"
BENCHMARKS = f"{OUT}/benchmarks"
MODEL_DIR = str(model_dir(SETTINGS.model_dir))

# Snakemake limits OpenMP and BLAS to a job's threads, but not Polars or the tokenizers.
LIMITS = "POLARS_MAX_THREADS=$OMP_NUM_THREADS RAYON_NUM_THREADS=$OMP_NUM_THREADS"
# Nor may the transformer inside Stanza fetch kernels, as compute nodes may have no network.
ENVIRONMENT = f"{LIMITS} USE_HUB_KERNELS=0 SEAMLINE_MODEL_DIR={shlex.quote(MODEL_DIR)}"
STEP = f"{ENVIRONMENT} {shlex.quote(sys.executable)} -m seamline.steps"
PRECISION = SETTINGS.precision

# For the shell commands, which see no variable of ours when another workflow imports this one.
workflow.seamline = SimpleNamespace(
    step=STEP,
    out=OUT,
    data_dir=SETTINGS.data_dir or "data",
    cache_dir=os.path.expanduser(SETTINGS.cache_dir),
    model_dir=MODEL_DIR,
    checkpoint_minutes=SETTINGS.checkpoint_minutes,
)


onstart:
    try:
        INVOCATION.start()
    except SeamlineError as error:
        logger.error(f"error: {error}")
        sys.exit(2)


onsuccess:
    INVOCATION.succeed()


onerror:
    INVOCATION.fail()


wildcard_constraints:
    corpus=r"[\w-]+",
    row=r"[\w-]+",
    key=r"[\w-]+",
    seed=r"\d+",
    shard=r"\d+",
    shards=r"\d+",
    parser="spacy|stanza",
    coreference=r"\w+",
