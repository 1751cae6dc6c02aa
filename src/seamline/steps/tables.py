"""Lay out the tables, as Markdown, LaTeX and CSV."""

from pathlib import Path

import polars as pl

from seamline.evaluation.facts import read_facts
from seamline.evaluation.figure_csv import as_csv
from seamline.evaluation.latex import as_latex, as_tabulars
from seamline.evaluation.markdown import as_markdown
from seamline.evaluation.stage_summaries import METRICS
from seamline.evaluation.tables import lay_out
from seamline.runtime.atomic import write_text
from seamline.steps.command import run


def main(metrics: Path, markdown: Path, latex: Path, csv: Path, tabular: Path) -> None:
    figures = pl.DataFrame(METRICS.read_table(metrics))
    facts = read_facts(metrics)
    blocks = list(lay_out(figures, facts))
    write_text(markdown, as_markdown(blocks))
    write_text(latex, as_latex(blocks))
    write_text(csv, as_csv(figures, facts))
    for name, table in as_tabulars(blocks).items():
        write_text(tabular / f"{name}.tex", table)


if __name__ == "__main__":
    run(main)
