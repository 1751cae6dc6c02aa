"""tables.csv names each figure rightly."""

import polars as pl

from seamline.config.schema import Comparison
from seamline.evaluation.facts import Facts, RowFacts
from seamline.evaluation.figure_csv import as_csv


def test_a_row_and_an_audit_line_of_one_name_each_keep_their_label_and_leak_mark():
    facts = Facts(
        rows={
            "honest": RowFacts(label="Honest"),
            "plain": RowFacts(label="Plain"),
            "gold": RowFacts(label="Gold", leaks=True),
        },
        audit={
            "honest": Comparison(label="Gold vs honest", row="gold", against="honest"),
            "gold": Comparison(label="Honest vs plain", row="honest", against="plain"),
        },
    )
    kinds = ["score", "paired", "difference", "difference"]
    figures = pl.DataFrame({"kind": kinds, "row": ["honest", "gold", "honest", "gold"]})
    written = pl.read_csv(as_csv(figures, facts).encode())
    assert written.select("label", "leaks").rows() == [
        ("Honest", False),
        ("Gold", True),
        ("Gold vs honest", True),
        ("Honest vs plain", False),
    ]
