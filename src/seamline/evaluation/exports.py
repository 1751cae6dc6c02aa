"""The tables in other forms. LaTeX and HTML are made of the Markdown, so all three say the same."""

import re
from itertools import count

import polars as pl
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from seamline.runtime.versioned import Row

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
    "±": r"$\pm$",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "τ": r"$\tau$",
    "Δ": r"$\Delta$",
}
# What a table holds, by its second heading.
_KINDS = {
    "First sentence (%)": "further",
    "Δ Kendall's τ": "paired",
    "Calibration error": "calibration",
}
_CAUTION = re.compile("are left out, for every row:|may be misread:|^Δ is a row minus")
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


def as_tabulars(markdown: str) -> dict[str, str]:
    """Each table as a bare `tabular` that needs no package, under a name made of its headings.

    A caution of its section, and what a paired table is against, stand above it as comments.
    """
    notes: list[str] = []
    found: dict[str, str] = {}
    headings: dict[str, str] = {}
    for node in SyntaxTreeNode(_MARKDOWN.parse(markdown)).children:
        if node.type == "heading" and node.tag != "h1":
            notes = notes if node.tag == "h4" else []
            headings = {tag: text for tag, text in headings.items() if tag < node.tag}
            # Without its count, so that a paper's \\input outlasts a change of size.
            headings[node.tag] = re.sub(r", [\d,]+ (puzzles|\w+ questions)$", "", _text(node))
        elif node.type == "paragraph" and _CAUTION.search(_text(node)):
            notes.append(f"% {' '.join(_text(node).split())}\n")
        elif node.type == "table":
            head, *body = (row for part in node.children for row in part.children)
            second = _text(head.children[1])
            words = [
                *headings.values(),
                "genres" if second == "Puzzles" else _KINDS.get(second, ""),
            ]
            stem = "-".join(re.findall(r"[a-z0-9]+", " ".join(words).lower()))[:120] or "table"
            name = next(n for k in count(1) if (n := f"{stem}-{k}" if k > 1 else stem) not in found)
            found[name] = "".join(notes) + (
                f"\\begin{{tabular}}{{l{'r' * (len(head.children) - 1)}}}\n\\hline\n{_latex(head)}"
                f"\\hline\n{''.join(map(_latex, body))}\\hline\n\\end{{tabular}}\n"
            )
    return found


def as_plain_text(markdown: str) -> str:
    """For a terminal: paragraphs and tables, with nothing escaped."""
    blocks = []
    for node in SyntaxTreeNode(_MARKDOWN.parse(markdown)).children:
        if node.type != "table":
            blocks.append(_text(node))
            continue
        lines = [list(map(_text, row.children)) for part in node.children for row in part.children]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        blocks.append("\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines))
    return "\n\n".join(blocks)


def _text(node: SyntaxTreeNode) -> str:
    return "\n" if node.type == "softbreak" else "".join(map(_text, node.children)) or node.content


def as_csv(figures: pl.DataFrame, facts: Row) -> str:
    """One figure a line, with its row's label and whether that row leaks the answer."""
    rows = facts["rows"] | facts["audit"]
    labels = {name: row["label"] for name, row in rows.items()}
    leaking = {name for name, row in facts["rows"].items() if row["leaks"]}
    leaking |= {k for k, line in facts["audit"].items() if leaking & {line["row"], line["against"]}}
    labelled = figures.with_columns(
        label=pl.col("row").replace(labels), leaks=pl.col("row").is_in(sorted(leaking))
    )
    # After the released columns, which keep their places.
    ordered = labelled.select(pl.exclude("spread", "genre"), "spread", "genre")
    # A spreadsheet would run a cell that starts with one of these signs.
    return ordered.with_columns(pl.col(pl.String).str.replace(r"^(\s*[=+@-])", "'${1}")).write_csv()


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
