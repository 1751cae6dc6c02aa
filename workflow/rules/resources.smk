# What a job asks of the machine or the cluster, and how a heavy stage is divided between jobs.
#
# Nothing here is a `param`, so changing any of it reruns nothing.

from seamline.runtime.gpu_claims import visible_cards
from seamline.planning.needs import Needs, shard_of
from seamline.planning.resources import heavy_threads, memory_budget

LIMITS_GIVEN = workflow.global_resources
ON_CLUSTER = workflow.remote_exec or workflow.resource_settings.nodes is not None
HEAVY_THREADS = heavy_threads(SETTINGS.threads, workflow.resource_settings.cores, ON_CLUSTER)
SHARDS = SETTINGS.shards
needs = Needs(SETTINGS, ON_CLUSTER)

# Not in profiles/default, which would override a cluster's profile too.
if not ON_CLUSTER and "mem_mb" not in LIMITS_GIVEN:
    workflow.register_resource("mem_mb", memory_budget())
if not ON_CLUSTER and "gpu" not in LIMITS_GIVEN and SETTINGS.device == "cuda":
    workflow.register_resource("gpu", max(1, len(visible_cards())))


rule join_shards:
    input:
        [PLACES.part("{job}", k, SHARDS) for k in range(SHARDS) if SHARDS > 1],
    output:
        OUT + "/shards/{job}/parts.txt",
    log:
        LOGS + "/join_shards/{job}.log",
    localrule: True
    threads: 1
    resources:
        **needs((100, 0), (1, 0)),
    shell:
        "echo {input:q} >{output:q} 2>{log:q}"
