"""tables.csv: every figure, for a spreadsheet or a script."""

import polars as pl

from seamline.evaluation.facts import Facts


def as_csv(figures: pl.DataFrame, facts: Facts) -> str:
    """Return one figure a line, with its row's label and whether that row leaks the answer."""
    row_labels = {name: row.label for name, row in facts.rows.items()}
    line_labels = {name: line.label for name, line in facts.audit.items()}
    leaking_rows = {name for name, row in facts.rows.items() if row.leaks}
    leaking_lines = {
        name for name, line in facts.audit.items() if leaking_rows & {line.row, line.against}
    }
    # A line of the audit may have the same name as a row.
    in_audit = pl.when(pl.col("kind") == "difference")
    key = pl.col("row")
    labelled = figures.with_columns(
        label=in_audit.then(key.replace(line_labels)).otherwise(key.replace(row_labels)),
        leaks=in_audit.then(key.is_in(leaking_lines)).otherwise(key.is_in(leaking_rows)),
    )
    # A spreadsheet would run a cell that starts with one of these signs.
    harmless = pl.col(pl.String).str.replace(r"^(\s*[=+@-])", "'${1}")
    return labelled.with_columns(harmless).write_csv()
