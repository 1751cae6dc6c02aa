"""Write report.html."""

from pathlib import Path

import polars as pl

from seamline.evaluation.facts import read_facts
from seamline.evaluation.manifest import read_manifest
from seamline.evaluation.stage_summaries import METRICS, SPEEDS
from seamline.report.document import render_page
from seamline.runtime.atomic import write_text
from seamline.steps.command import run


def main(manifest: Path, metrics: Path, speeds: Path, output: Path) -> None:
    page = render_page(
        read_manifest(manifest),
        pl.DataFrame(METRICS.read_table(metrics)),
        read_facts(metrics),
        SPEEDS.read_json(speeds),
    )
    write_text(output, page)


if __name__ == "__main__":
    run(main)
