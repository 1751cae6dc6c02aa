"""Score every row's predictions, and write each figure with the facts behind it."""

from pathlib import Path

from seamline.evaluation.collect import collect_figures
from seamline.evaluation.collect_facts import collect_facts
from seamline.evaluation.manifest import read_manifest
from seamline.evaluation.stage_summaries import METRICS
from seamline.steps.command import run


def main(manifest: Path, output: Path) -> None:
    evidence = read_manifest(manifest)
    facts = collect_facts(evidence).model_dump(mode="json")
    METRICS.write_rows(output, map(vars, collect_figures(evidence)), facts)


if __name__ == "__main__":
    run(main)
