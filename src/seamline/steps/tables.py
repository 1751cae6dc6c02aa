"""Lay out the tables, as Markdown, LaTeX and CSV."""

from pathlib import Path

import polars as pl

from seamline.evaluation.exports import as_csv, as_latex
from seamline.evaluation.figures import METRICS
from seamline.evaluation.tables import render
from seamline.steps.command import run
from seamline.storage import write_text


def main(metrics: Path, markdown: Path, latex: Path, csv: Path) -> None:
    figures, facts = pl.DataFrame(METRICS.read_table(metrics)), METRICS.read_about(metrics)
    write_text(markdown, text := render(figures, facts))
    write_text(latex, as_latex(text))
    write_text(csv, as_csv(figures, facts))


if __name__ == "__main__":
    run(main)
