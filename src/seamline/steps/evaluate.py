"""Score every row's predictions, and write each figure with the facts behind it."""

from pathlib import Path

from seamline.evaluation.collect import collect_facts, collect_figures
from seamline.evaluation.figures import METRICS
from seamline.evaluation.manifest import Manifest
from seamline.steps.command import run


def main(manifest: Manifest, output: Path) -> None:
    METRICS.write_rows(output, map(vars, collect_figures(manifest)), collect_facts(manifest))


if __name__ == "__main__":
    run(main)
