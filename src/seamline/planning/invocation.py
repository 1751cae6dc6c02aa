"""What happens around one invocation of Snakemake: before its first job, and after its last.

No other module or rule looks into Snakemake's `workflow` for more than its documented directives.
"""

import atexit
import sys
from pathlib import Path
from typing import Any

from seamline.errors import SeamlineError
from seamline.linguistics import corenlp_install
from seamline.planning.estimates import Estimates, in_words
from seamline.planning.failures import Logs
from seamline.planning.freshness import OUTDATED, Job, Ledger
from seamline.planning.places import Places
from seamline.planning.plan import Plan
from seamline.planning.resources import memory_budget
from seamline.runtime.gpu_claims import visible_cards
from seamline.runtime.paths import ROOT, model_dir


def profile_settings(workflow: Any) -> dict[str, Any]:
    """Return what a profile sets. It gives default resources, as --config replaces its `config`."""
    resources = workflow.resource_settings.default_resources or {}
    return {key: resources[key].raw for key in ("device", "precision") if key in resources}


def config_folder(workflow: Any) -> Path | None:
    """Return the folder whose config.yaml is read. That of an importing workflow is its own."""
    return Path.cwd() if workflow.modifier.is_main_snakefile() else None


class Invocation:
    """The checks, estimates and messages around one run of Snakemake.

    `workflow` is Snakemake's. The jobs of a workflow that imports ours are left alone.
    """

    def __init__(self, workflow: Any, plan: Plan) -> None:
        self._workflow = workflow
        self._plan = plan
        self._logs = Logs([])
        self.estimates = Estimates(plan)
        self.cores: int | None = workflow.resource_settings.cores
        self.is_main_process: bool = workflow.is_main_process
        self.is_on_cluster = workflow.remote_exec or workflow.resource_settings.nodes is not None
        atexit.register(self._after_a_dry_run)  # which calls no hook

    def limit_this_machine(self) -> None:
        """Limit the memory and GPUs in use. In profiles/default, that would bind a cluster too."""
        if self.is_on_cluster:
            return
        given = self._workflow.global_resources
        if "mem_mb" not in given:
            self._workflow.register_resource("mem_mb", memory_budget())
        if "gpu" not in given and self._plan.config.device == "cuda":
            self._workflow.register_resource("gpu", max(1, len(visible_cards())))

    def start(self) -> None:
        """Set aside what the planned jobs outdate, or raise an error if they lack a program."""
        if self._workflow.touch:
            return
        self._check_corenlp()
        planned = set(self._planned())
        self._logs = Logs(str(path) for job in planned for path in job.log)
        jobs = [
            Job(
                inputs=[str(path) for path in job.input if not path.is_ancient],
                outputs=[str(path) for path in job.output],
                is_planned=job in planned,
            )
            for job in self._workflow.dag.jobs
            if _is_ours(job)
        ]
        Ledger(Path()).set_aside(jobs)
        self._print_estimate()

    def succeed(self) -> None:
        """Delete the outdated copies of what was made again, now that no job has failed."""
        if not self._workflow.touch:
            Ledger(Path()).settle()

    def fail(self) -> None:
        """Restore the outputs of jobs that never began, and print at exit why others failed."""
        unstarted_outputs = []
        for job in self._planned():
            if job.log and self._logs.is_untouched(str(job.log[0])):
                unstarted_outputs += [str(path) for path in job.output]
        Ledger(Path()).bring_back(unstarted_outputs)
        lines = []
        if Path(OUTDATED).is_dir():
            lines.append(f"Earlier results that are no longer current are in {OUTDATED}/.")
        lines += self._logs.causes()
        # At exit, to follow Snakemake's own last words.
        atexit.register(print, "", *lines, sep="\n", file=sys.stderr)

    def _after_a_dry_run(self) -> None:
        """If this was a dry run, print its time, and warn if a real one would lack CoreNLP."""
        if not self._workflow.dryrun:
            return
        self._print_estimate()
        try:
            self._check_corenlp()
        except SeamlineError as error:
            print(f"warning: a real run would stop. {error}", file=sys.stderr)

    def _check_corenlp(self) -> None:
        """Raise an error if a planned job needs CoreNLP, and it cannot be run or fetched.

        Only the planned jobs count, so a finished run or another target needs no Java.
        """
        record = Places(self._plan).pipeline("corenlp")
        if any(record in job.input or record in job.output for job in self._planned()):
            corenlp_install.check(model_dir(self._plan.config.model_dir))

    def _planned(self) -> list[Any]:
        """Return the jobs of our rules that this invocation runs, finished ones included."""
        dag = self._workflow.dag
        return list(filter(_is_ours, dag.needrun_jobs(exclude_finished=False))) if dag else []

    def _print_estimate(self) -> None:
        jobs = [job for job in self._planned() if job.log]
        seconds = sum(self.estimates.of_job(str(job.log[0]), job.wildcards_dict) for job in jobs)
        if seconds:
            print(
                f"These jobs take about {in_words(seconds)} on one CPU core, downloads apart, "
                "and less where the cache helps.",
                file=sys.stderr,
            )


def _is_ours(job: Any) -> bool:
    """Return whether a job's rule is Seamline's, and not that of an importing workflow."""
    return Path(job.rule.snakefile).resolve().is_relative_to(ROOT / "workflow")
