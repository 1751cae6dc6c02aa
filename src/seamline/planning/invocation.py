"""What happens around one invocation of Snakemake: before its first job, and after its last."""

import atexit
import sys
from pathlib import Path
from typing import Any

from seamline.planning.estimates import Estimates, in_words
from seamline.planning.failures import Logs
from seamline.planning.freshness import OUTDATED, Job, Ledger
from seamline.planning.plan import Plan
from seamline.runtime.paths import ROOT


class Invocation:
    """`workflow` is Snakemake's. The jobs of a workflow that imports ours are left alone."""

    def __init__(self, workflow: Any, plan: Plan) -> None:
        self._workflow, self._plan, self._logs = workflow, plan, Logs([])
        atexit.register(self._after_a_dry_run)  # which calls no hook

    def start(self) -> None:
        if self._workflow.touch:
            return
        planned = set(self._planned())
        self._logs = Logs(str(path) for job in planned for path in job.log)
        jobs = [
            Job(
                [str(path) for path in job.input if not path.is_ancient],
                list(map(str, job.output)),
                job in planned,
            )
            for job in self._workflow.dag.jobs
            if _is_ours(job)
        ]
        Ledger(Path()).set_aside(jobs)
        self._estimate()

    def succeed(self) -> None:
        if not self._workflow.touch:
            Ledger(Path()).settle()

    def fail(self) -> None:
        jobs = (j for j in self._planned() if j.log and self._logs.is_untouched(str(j.log[0])))
        Ledger(Path()).bring_back(str(path) for job in jobs for path in job.output)
        kept = [f"Earlier results that are no longer current are in {OUTDATED}/."]
        lines = [*kept * Path(OUTDATED).is_dir(), *self._logs.causes()]
        # At exit, to follow Snakemake's own last words.
        atexit.register(print, "", *lines, sep="\n", file=sys.stderr)

    def _after_a_dry_run(self) -> None:
        if self._workflow.dryrun:
            self._estimate()

    def _planned(self) -> list[Any]:
        dag = self._workflow.dag
        return list(filter(_is_ours, dag.needrun_jobs(exclude_finished=False))) if dag else []

    def _estimate(self) -> None:
        estimates = Estimates(self._plan)
        if seconds := sum(
            estimates.of_job(str(job.log[0]), job.wildcards_dict)
            for job in self._planned()
            if job.log
        ):
            print(
                f"These jobs take about {in_words(seconds)} on one CPU core, downloads apart, "
                "and less where the cache helps.",
                file=sys.stderr,
            )


def _is_ours(job: Any) -> bool:
    return Path(job.rule.snakefile).resolve().is_relative_to(ROOT / "workflow")
