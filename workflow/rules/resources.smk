# What a job asks of the machine or the cluster, and how a heavy stage is divided between jobs.
#
# Nothing here is a `param`, so changing any of it reruns nothing.

from seamline.planning.needs import Needs, shard_of
from seamline.planning.resources import heavy_threads

HEAVY_THREADS = heavy_threads(SETTINGS.threads, INVOCATION.cores, INVOCATION.is_on_cluster)
SHARDS = SETTINGS.shards
needs = Needs(SETTINGS, INVOCATION.estimates, INVOCATION.is_on_cluster)

INVOCATION.limit_this_machine()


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
        **needs((100, 0), 1),
    shell:
        "echo {input:q} >{output:q} 2>{log:q}"
