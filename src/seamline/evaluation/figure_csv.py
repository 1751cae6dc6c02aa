"""tables.csv: every figure, for a spreadsheet or a script."""

import polars as pl

from seamline.evaluation.facts import Facts


def as_csv(figures: pl.DataFrame, facts: Facts) -> str:
    """Return one figure a line, with its row's label and whether that row leaks the answer."""
    labels = {name: row.label for name, row in facts.rows.items()}
    labels |= {name: line.label for name, line in facts.audit.items()}
    leaking = {name for name, row in facts.rows.items() if row.leaks}
    leaking |= {name for name, line in facts.audit.items() if leaking & {line.row, line.against}}
    labelled = figures.with_columns(
        label=pl.col("row").replace(labels), leaks=pl.col("row").is_in(sorted(leaking))
    )
    # A spreadsheet would run a cell that starts with one of these signs.
    harmless = pl.col(pl.String).str.replace(r"^(\s*[=+@-])", "'${1}")
    return labelled.with_columns(harmless).write_csv()
