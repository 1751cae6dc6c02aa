# What a job asks of the machine or the cluster, and how a heavy stage is divided between jobs.
#
# Nothing here is a `param`, so changing any of it reruns nothing.

from seamline.cards import visible_cards
from seamline.planning.resources import heavy_threads, memory_budget

LIMITS_GIVEN = workflow.global_resources
ON_CLUSTER = workflow.remote_exec or workflow.resource_settings.nodes is not None
HEAVY_THREADS = heavy_threads(SETTINGS.threads, workflow.resource_settings.cores, ON_CLUSTER)
SHARDS = SETTINGS.shards
JOINED = OUT + "/shards/{job}/parts.txt"
PART = OUT + "/shards/{job}/{shard}-of-{shards}"

# Not in profiles/default, which would override a cluster's profile too.
if not ON_CLUSTER and "mem_mb" not in LIMITS_GIVEN:
    workflow.register_resource("mem_mb", memory_budget())
if not ON_CLUSTER and "gpu" not in LIMITS_GIVEN and SETTINGS.device == "cuda":
    workflow.register_resource("gpu", max(1, len(visible_cards())))


# While a rate limit is set, each job that ends leaves the scheduler waking once more a second for
# good. No single machine reaches Snakemake's default limit, so there it only wastes the processor.
def lift_rate_limit():
    rate = workflow.scheduling_settings.max_jobs_per_timespan
    if not ON_CLUSTER and rate and (rate.max_jobs, rate.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None


def needs(memory, minutes, gpu=False):
    """A rule's resources. `memory` (MB) and `minutes` are (at least, more for each MB of input).

    Both grow with each retry. `gpu` says whether the job has use for one. Each of the three may be a
    function of the wildcards. `minutes` is a generous limit for a scheduler, and no estimate.
    """
    slurm = SETTINGS.slurm

    def of(value, wildcards):
        return value(wildcards) if callable(value) else value

    def scaled(need, wildcards, input, attempt):
        least, rate = of(need, wildcards)
        size = sum(os.path.getsize(path) for path in input if os.path.isfile(path)) / 10**6
        return math.ceil(attempt * (least + rate * size))

    def with_gpu(value, otherwise=None):
        return lambda w: value if SETTINGS.device == "cuda" and of(gpu, w) else otherwise

    return {
        "mem_mb": lambda w, input, attempt: scaled(memory, w, input, attempt),
        "runtime": lambda w, input, attempt: (
            min(scaled(minutes, w, input, attempt), slurm.most_minutes) if ON_CLUSTER else None
        ),
        "device": lambda w: SETTINGS.device if of(gpu, w) else "cpu",
        "gpu": with_gpu(1),
        "gpu_model": with_gpu(slurm.gpu_model),
        "slurm_partition": with_gpu(slurm.gpu_partition or slurm.partition, slurm.partition),
        "slurm_account": with_gpu(slurm.account, slurm.account),
    }


def is_worker(wildcards):
    """Whether this job does a stage's heavy work: a shard does, and else the stage's only job."""
    return SHARDS == 1 or "shard" in wildcards.keys()


def shard_of(wildcards):
    return f"[{wildcards.shard},{wildcards.shards}]" if "shard" in wildcards.keys() else "null"


def part_of(job):
    return PART.replace("{job}", job)


def joined(job):
    """Ancient, so that another number of shards reruns nothing that comes after them."""
    return ancient(JOINED.replace("{job}", job))


rule join_shards:
    input:
        [PART.format(job="{job}", shard=k, shards=SHARDS) for k in range(SHARDS) if SHARDS > 1],
    output:
        JOINED,
    log:
        LOGS + "/join_shards/{job}.log",
    localrule: True
    threads: 1
    resources:
        **needs((100, 0), (1, 0)),
    shell:
        "echo {input:q} >{output:q} 2>{log:q}"
