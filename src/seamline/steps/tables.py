"""Lay out the tables, as Markdown, LaTeX and CSV."""

from pathlib import Path

import polars as pl

from seamline.evaluation.exports import as_csv, as_latex, as_tabulars
from seamline.evaluation.stage_summaries import METRICS
from seamline.evaluation.tables import render
from seamline.runtime.atomic import write_text
from seamline.steps.command import run


def main(metrics: Path, markdown: Path, latex: Path, csv: Path, tabular: Path) -> None:
    figures, facts = pl.DataFrame(METRICS.read_table(metrics)), METRICS.read_about(metrics)
    write_text(markdown, text := render(figures, facts))
    write_text(latex, as_latex(text))
    write_text(csv, as_csv(figures, facts))
    for name, table in as_tabulars(text).items():
        write_text(tabular / f"{name}.tex", table)


if __name__ == "__main__":
    run(main)
