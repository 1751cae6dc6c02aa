"""Rendering LaTeX: one document that holds everything, or each table alone."""

import re
from collections.abc import Container, Iterable, Sequence

from seamline.evaluation.blocks import (
    Block,
    Bullets,
    Code,
    Heading,
    Item,
    LineBreak,
    Notice,
    Paragraph,
    Strong,
    Table,
    Text,
    spans,
)
from seamline.evaluation.plain_text import plain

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
_SECTIONS = {1: "section", 2: "section", 3: "subsection", 4: "subsubsection"}
_LONGEST_NAME = 120  # characters


def as_latex(blocks: Iterable[Block]) -> str:
    body = "".join(map(_block, blocks))
    return f"{_PREAMBLE}\\begin{{document}}\n\n{body}\\end{{document}}\n"


def as_tabulars(blocks: Iterable[Block]) -> dict[str, str]:
    """Return each table as a bare `tabular` that needs no package, under a name of its headings.

    The paragraphs of its section that qualify it stand above it as comments.
    """
    tabulars: dict[str, str] = {}
    headings: dict[int, str] = {}
    comments = ""
    for block in blocks:
        match block:
            case Heading(level, text, short_text) if level > 1:
                headings = {above: name for above, name in headings.items() if above < level}
                headings[level] = short_text or text
                if level < max(_SECTIONS):
                    comments = ""
            case Paragraph(text, qualifies_tables=True):
                comments += f"% {' '.join(plain(text).split())}\n"
            case Table():
                name = _free_name([*headings.values(), block.kind], tabulars)
                tabulars[name] = comments + _tabular(block)
    return tabulars


def _free_name(headings: Sequence[str], taken: Container[str]) -> str:
    """Return a file name made of the headings' words, with a number if it is already taken."""
    words = re.findall(r"[a-z0-9]+", " ".join(headings).lower())
    stem = "-".join(words)[:_LONGEST_NAME] or "table"
    name, number = stem, 1
    while name in taken:
        number += 1
        name = f"{stem}-{number}"
    return name


def _tabular(table: Table) -> str:
    columns = "l" + "r" * (len(table.header) - 1)
    body = "".join(map(_row, table.rows))
    lines = f"\\hline\n{_row(table.header)}\\hline\n{body}\\hline\n"
    return f"\\begin{{tabular}}{{{columns}}}\n{lines}\\end{{tabular}}\n"


def _block(block: Block) -> str:
    match block:
        case Heading(level, text):
            return f"\\{_SECTIONS[level]}*{{{_inline(text)}}}\n\n"
        case Paragraph(text) | Notice(text):
            return f"{_inline(text)}\n\n"
        case Bullets(items):
            return _itemize(items)
        case Table(header, rows):
            columns = "p{0.25\\linewidth}" + "l" * (len(header) - 1)
            body = "".join(map(_row, rows))
            lines = f"\\toprule\n{_row(header)}\\midrule\n\\endhead\n{body}\\bottomrule\n"
            longtable = f"\\begin{{longtable}}{{{columns}}}\n{lines}\\end{{longtable}}"
            return f"{{\\scriptsize\n{longtable}}}\n\n"


def _itemize(items: Sequence[Item]) -> str:
    body = ""
    for item in items:
        body += f"\\item {_inline(item.text)}\n\n"
        if item.details:
            body += _itemize([Item(detail) for detail in item.details])
    return f"\\begin{{itemize}}\n{body}\\end{{itemize}}\n\n"


def _row(cells: Sequence[Text]) -> str:
    return " & ".join(map(_inline, cells)) + " \\\\\n"


def _inline(text: Text) -> str:
    """Return a text as LaTeX, in which its special signs are escaped."""
    parts = []
    for span in spans(text):
        match span:
            case Code(code):
                parts.append(f"\\texttt{{{_inline(code)}}}")
            case Strong(inner):
                parts.append(f"\\textbf{{{_inline(inner)}}}")
            case LineBreak():
                parts.append("\n")
            case _:
                parts += [_SIGNS.get(sign, sign) for sign in str(span)]
    return "".join(parts)
