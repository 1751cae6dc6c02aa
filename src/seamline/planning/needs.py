"""What a job asks of the machine or the cluster. None of it is a `param`, so it reruns nothing."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from seamline.config.schema import Config
from seamline.planning.estimates import Estimates

Wildcards = Any  # Snakemake's
Need = tuple[float, float]  # at least, and more for each MB of input

# A scheduler's limit allows for a slow start, and for a larger model than the rates were timed on.
LEAST_MINUTES = 20
SAFETY = 8


@dataclass(frozen=True)
class Needs:
    config: Config
    estimates: Estimates
    on_cluster: bool

    def __call__(
        self,
        memory: Need | Callable[[Wildcards], Need],
        minutes: float | Callable[[Wildcards], float],
        gpu: bool | Callable[[Wildcards], bool] = False,
    ) -> dict[str, Callable[..., object]]:
        """Return a rule's resources. `memory` is in MB, and grows with each retry, as `minutes` do.

        `minutes` is the limit for a scheduler. `gpu` says whether the job has use for one.
        """
        slurm = self.config.slurm
        device = self.config.device

        def is_on_gpu(wildcards: Wildcards) -> bool:
            return device == "cuda" and _for_job(gpu, wildcards)

        def with_gpu(value: object, otherwise: object = None) -> Callable[[Wildcards], object]:
            """Return a resource that is `value` for a job on a GPU, and else `otherwise`."""
            return lambda wildcards: value if is_on_gpu(wildcards) else otherwise

        def runtime(wildcards: Wildcards, attempt: int) -> int | None:
            if not self.on_cluster:
                return None
            return min(math.ceil(attempt * _for_job(minutes, wildcards)), slurm.most_minutes)

        return {
            "mem_mb": lambda w, input, attempt: _megabytes(_for_job(memory, w), input, attempt),
            "runtime": runtime,
            "device": lambda w: device if _for_job(gpu, w) else "cpu",
            "gpu": with_gpu(1),
            "gpu_model": with_gpu(slurm.gpu_model),
            "slurm_partition": with_gpu(slurm.gpu_partition or slurm.partition, slurm.partition),
            "slurm_account": with_gpu(slurm.account, slurm.account),
        }

    def limit_for(self, step: str) -> Callable[[Wildcards], float]:
        """Return the `minutes` of a step whose time is estimated."""

        def minutes(wildcards: Wildcards) -> float:
            seconds = self.estimates.of_step(step, dict(wildcards.items()))
            return LEAST_MINUTES + SAFETY * seconds / 60

        return minutes


def is_worker(config: Config, wildcards: Wildcards) -> bool:
    """Whether this job does a stage's heavy work: a shard does, and else the stage's only job."""
    return config.shards == 1 or hasattr(wildcards, "shard")


def shard_of(wildcards: Wildcards) -> str:
    """Return the job's shard as JSON, [number, count], or "null" if it is no shard."""
    is_shard = hasattr(wildcards, "shard")
    return f"[{wildcards.shard},{wildcards.shards}]" if is_shard else "null"


def _for_job(value: Any, wildcards: Wildcards) -> Any:
    """Return a value that is given either as it is, or as a function of a job's wildcards."""
    return value(wildcards) if callable(value) else value


def _megabytes(need: Need, paths: Iterable[str], attempt: int) -> int:
    """Return the memory for a job with these input files, times the number of its attempt."""
    input_mb = sum(path.stat().st_size for path in map(Path, paths) if path.is_file()) / 10**6
    least, per_input_mb = need
    return math.ceil(attempt * (least + per_input_mb * input_mb))
