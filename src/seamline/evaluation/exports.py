"""The tables in other forms. LaTeX and HTML are made of the Markdown, so all three say the same."""

import re

import polars as pl
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from seamline.storage import Row

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.disable(["link", "image", "autolink"])

_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[landscape, margin=1.5cm]{geometry}
\usepackage{booktabs, longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\setlength{\tabcolsep}{4pt}
"""
_SIGNS = {sign: "\\" + sign for sign in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "[": "{[}",  # else it could be read as an option of what precedes it
    "*": "{*}",
    "-": "-{}",
    "–": "--",
    "×": r"$\times$",
    "τ": r"$\tau$",
    "Δ": r"$\Delta$",
}
_AROUND = {
    "h1": (r"\section*{", "}\n\n"),
    "h2": (r"\section*{", "}\n\n"),
    "h3": (r"\subsection*{", "}\n\n"),
    "h4": (r"\subsubsection*{", "}\n\n"),
    "p": ("", "\n\n"),
    "strong": (r"\textbf{", "}"),
    "code": (r"\texttt{", "}"),
    "br": ("\n", ""),
    "ul": ("\\begin{itemize}\n", "\\end{itemize}\n\n"),
    "li": (r"\item ", ""),
    "thead": ("\\toprule\n", "\\midrule\n\\endhead\n"),
    "tbody": ("", "\\bottomrule\n"),
}


def as_html(markdown: str) -> str:
    return _MARKDOWN.render(markdown)


def as_latex(markdown: str) -> str:
    body = _latex(SyntaxTreeNode(_MARKDOWN.parse(markdown)))
    return f"{_PREAMBLE}\\begin{{document}}\n\n{body}\\end{{document}}\n"


def as_csv(figures: pl.DataFrame, facts: Row) -> str:
    """One figure a line, with its row's label and whether that row leaks the answer."""
    rows = facts["rows"] | facts["audit"]
    # A spreadsheet would run a cell that starts with one of these signs.
    labels = {name: re.sub(r"^(?=\s*[=+@-])", "'", row["label"]) for name, row in rows.items()}
    leaking = {name for name, row in facts["rows"].items() if row["leaks"]}
    leaking |= {k for k, line in facts["audit"].items() if leaking & {line["row"], line["against"]}}
    return figures.with_columns(
        label=pl.col("row").replace(labels), leaks=pl.col("row").is_in(sorted(leaking))
    ).write_csv()


def _latex(node: SyntaxTreeNode) -> str:
    if node.children or node.is_root:
        parts = list(map(_latex, node.children))
    else:
        parts = [_SIGNS.get(sign, sign) for sign in node.content]
    if node.type == "tr":
        return " & ".join(parts) + " \\\\\n"
    if node.type == "table":
        columns = "p{0.25\\linewidth}" + "l" * (len(node.children[0].children[0].children) - 1)
        rows = "".join(parts)
        return f"{{\\scriptsize\n\\begin{{longtable}}{{{columns}}}\n{rows}\\end{{longtable}}}}\n\n"
    before, after = _AROUND.get("" if node.is_root else node.tag, ("", ""))
    return before + "".join(parts) + after
