"""The tables' layout, and its rendering in each format."""

from dataclasses import asdict

import polars as pl
import pyarrow as pa
import pytest
from markdown_it import MarkdownIt

from seamline.evaluation.blocks import Bullets, Heading, Item, Number, Paragraph, Strong, Table
from seamline.evaluation.facts import CorpusFacts, Facts, RowFacts
from seamline.evaluation.figures import RANDOM, Figure
from seamline.evaluation.latex import as_latex, as_tabulars
from seamline.evaluation.markdown import as_markdown
from seamline.evaluation.plain_text import as_plain_text, plain
from seamline.evaluation.stage_summaries import METRICS
from seamline.evaluation.tables import lay_out
from seamline.report.html_tables import MOST_COLUMNS, as_html

SIGNS = "a|b\n<i>*c*</i> _d_ e_f `g` $h$ 5%"


def laid_out(rows, *more_figures, **more_facts):
    figures = [
        Figure("score", "mine", "test", name, metric, 0.5, n=20)
        for name in [RANDOM, *rows]
        for metric in ("tau", "pmr", "position_accuracy", "lcs")
    ]
    table = pa.Table.from_pylist(list(map(asdict, [*figures, *more_figures])), METRICS.schema)
    corpora = {"mine": CorpusFacts(label="Mine", task="ordering")}
    return list(lay_out(pl.DataFrame(table), Facts(corpora=corpora, rows=rows, **more_facts)))


def column(blocks, heading):
    table = next(block for block in blocks if isinstance(block, Table))
    return [plain(row[table.header.index(heading)]) for row in table.rows]


def test_users_text_stays_text_in_every_format():
    blocks = [Table(["System", "p"], [[(SIGNS, " ", Strong("leaks")), Number("<0.001")]])]
    escaped = "a|b &lt;i&gt;*c*&lt;/i&gt; _d_ e_f `g` $h$ 5% <strong>leaks</strong>"
    assert f"<td>{escaped}</td>" in as_html(blocks)
    from_markdown = MarkdownIt().enable("table").render(as_markdown(blocks))
    assert f"<td>{escaped}</td>\n<td>&lt;0.001</td>" in from_markdown
    assert r"\_d\_ e\_f `g` \$h\$ 5\% \textbf{leaks} & \textless{}0.001 \\" in as_latex(blocks)
    assert as_plain_text(blocks).endswith("a|b <i>*c*</i> _d_ e_f `g` $h$ 5% leaks  <0.001")


def test_a_list_keeps_its_details_under_their_item():
    blocks = [Bullets([Item("row", ["seeds: 1"])])]
    assert as_markdown(blocks) == "- row\n  - seeds: 1\n"
    assert as_html(blocks).replace("\n", "") == "<ul><li>row<ul><li>seeds: 1</li></ul></li></ul>"
    assert as_latex(blocks).count(r"\begin{itemize}") == 2


def test_a_bare_table_keeps_its_name_and_the_cautions_of_its_section():
    table = Table(["a", "b"], [["1", "2"]])
    test = [Heading(2, "Test, 20 puzzles", "Test"), Paragraph("Mind\nthis.", True), table, table]
    tabulars = as_tabulars([*test, Heading(2, "Validation"), Paragraph("No caution."), table])
    first_lines = {name: text.splitlines()[0] for name, text in tabulars.items()}
    assert first_lines == {
        "test": "% Mind this.",
        "test-2": "% Mind this.",
        "validation": r"\begin{tabular}{lr}",
    }


def test_a_table_too_wide_for_a_page_is_divided_and_loses_no_cell():
    numbers = [str(number) for number in range(2 * MOST_COLUMNS)]
    html = as_html([Table(["Genre", *numbers], [["news", *numbers]])])
    assert html.count("<td>news</td>") == html.count("<table>") > 1
    assert all(html.count(f"<td>{number}</td>") == 1 for number in numbers)


def test_each_row_says_how_much_it_trained_on():
    rows = {
        "new": RowFacts(label="New", train=["mine"], training_size=2400),
        "shipped": RowFacts(label="Shipped", earlier_size=9000),
        "adapted": RowFacts(label="Adapted", train=["mine"], training_size=24, earlier_size=9000),
        "vote": RowFacts(label="Vote", members=["new", "shipped"]),
    }
    assert column(laid_out(rows), "Training size") == [
        "–",
        "2,400 documents",
        "at least 9,000 puzzles",
        "24 documents, after at least 9,000 puzzles",
        "2,400 documents; at least 9,000 puzzles",
    ]


@pytest.mark.parametrize(
    ("source", "heading"),
    [
        ("Golestani et al., Table 2", "Table 2: Pruned Graph against earlier systems"),
        (None, "Table 2"),
    ],
)
def test_a_heading_says_what_the_papers_table_is_and_its_file_keeps_its_name(source, heading):
    rows = {str(n): RowFacts(label=str(n), tables=["Table 2"], source=source) for n in range(7)}
    blocks = laid_out(rows)
    assert f"#### {heading}\n" in as_markdown(blocks)
    assert "ordering-mine-test-table-2" in as_tabulars(blocks)


def test_rows_that_were_not_asked_for_are_counted():
    skipped = {"left_out": None, "also_left_out": None, "endpoint": "`url`"}
    text = as_markdown(laid_out({"a": RowFacts(label="A")}, skipped=skipped))
    assert "The `rows` setting leaves out 2 rows.\n\nNot configured: 1 row; set `url`." in text
    assert "left_out" not in text


def test_the_share_of_invalid_orders_stands_in_the_main_table():
    rows = {name: RowFacts(label=name) for name in "ab"}
    blocks = laid_out(rows, Figure("score", "mine", "test", "b", "unreadable", 0.15, n=20))
    assert column(blocks, "Unreadable (%)") == ["–", "–", "15.0"]
    assert "counts as wrong" in as_tabulars(blocks)["ordering-mine-test"]
