"""Lay out the tables."""

from pathlib import Path

import polars as pl

from seamline.evaluation.figures import METRICS
from seamline.evaluation.tables import render
from seamline.steps.command import run
from seamline.storage import write_text


def main(metrics: Path, output: Path) -> None:
    figures = pl.DataFrame(METRICS.read_table(metrics))
    write_text(output, render(figures, METRICS.read_about(metrics)))


if __name__ == "__main__":
    run(main)
