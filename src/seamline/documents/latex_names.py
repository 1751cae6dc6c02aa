"""What the usual macros and environments of LaTeX are to a reader, and the arguments they take."""

from functools import cache
from typing import Any

from pylatexenc.latexwalker import get_default_latex_context_db
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from seamline.documents.blocks import STAND_IN, Kind


def _taking(arguments: str, macros: str) -> dict[str, str]:
    """Return a table that gives each of the macros these arguments.

    `arguments` has * for a star, [ for an optional argument and { for a needed one.
    """
    return dict.fromkeys(macros.split(), arguments)


def _of_kind(kind: Kind, environments: str) -> dict[str, Kind]:
    """Return a table that gives each of the environments this kind."""
    return dict.fromkeys(environments.split(), kind)


VERBATIM = ["verbatim", "verbatim*", "Verbatim", "lstlisting", "minted", "alltt", "comment"]
ENVIRONMENTS = {
    **_of_kind(Kind.CODE, "verbatim Verbatim lstlisting minted alltt algorithm algorithmic"),
    **_of_kind(Kind.MATHS, "equation align alignat flalign gather multline eqnarray displaymath"),
    **_of_kind(Kind.MATHS, "subequations math dmath IEEEeqnarray mathpar empheq"),
    **_of_kind(Kind.LIST, "itemize enumerate description list compactitem compactenum"),
    **_of_kind(Kind.QUOTATION, "quote quotation verse displayquote"),
    **_of_kind(Kind.TABLE, "table tabular tabularx longtable tabbing sidewaystable wraptable"),
    **_of_kind(Kind.FIGURE, "figure wrapfigure sidewaysfigure tikzpicture picture"),
    **_of_kind(Kind.REFERENCE, "thebibliography"),
    **_of_kind(Kind.NOTE, "comment"),
    **_of_kind(Kind.MARKUP, "titlepage keywords IEEEkeywords filecontents"),
}

HEADINGS = _taking(
    "*[{", "part chapter section subsection subsubsection paragraph subparagraph title frametitle"
)
NOTES = _taking("[{", "footnote footnotetext endnote marginpar thanks todo")
CITATIONS = _taking("*[[{", "citep parencite autocite footcite supercite cite citeyearpar")
CITATIONS |= _taking("[[{[[{", "cites parencites autocites")
INCLUDES = _taking("{", "input include subfile")
# Each of these is a block of its own.
_BLOCK_MACROS = {
    Kind.MARKUP: INCLUDES
    | _taking("[{", "author date address affiliation institute email keywords"),
    Kind.REFERENCE: _taking("{", "bibliography") | _taking("[", "printbibliography"),
    Kind.FIGURE: _taking("[{", "caption"),
}
BLOCKS = {name: kind for kind, macros in _BLOCK_MACROS.items() for name in macros}

# What a model reads in place of each.
_STANDING_IN = {
    "Smith": _taking("*[[{", "citet Citet textcite Textcite citeauthor newcite"),
    "1": _taking("*{", "ref pageref eqref vref citeyear"),
    "Section 1": _taking("*{", "autoref cref Cref"),
    STAND_IN: _taking("{", "url path lstinline ensuremath") | _taking("[{{", "SI qty"),
}
STAND_INS = {name: word for word, macros in _STANDING_IN.items() for name in macros}
STAND_INS["verb"] = STAND_IN

# Their last argument is text.
WRAPPERS = {
    **_taking(
        "{", "emph textbf textit textsl textsc textsf texttt textrm textup textmd textnormal"
    ),
    **_taking("{", "text mbox underline textsuperscript textsubscript"),
    **_taking("[{{", "href textcolor colorbox foreignlanguage"),
    **_taking("[{", "hyperref"),
}
# These are read as a space.
SPACES = {"\\", " ", "\n", "\r", ",", ";", ":", "newline", "linebreak", "quad", "qquad", "item"}
# These show no text.
SILENT = {
    **_taking("*{", "label index nocite vspace hspace color bibliographystyle pagestyle"),
    **_taking("*{", "thispagestyle pagenumbering selectlanguage graphicspath hypersetup"),
    **_taking("*[{", "includegraphics usepackage documentclass"),
    **_taking("{{", "setlength addtolength setcounter addtocounter markboth"),
    **_taking("{{{", "addcontentsline"),
    **_taking("", "noindent indent centering raggedright maketitle tableofcontents appendix"),
    **_taking("", "newpage clearpage pagebreak smallskip medskip bigskip hfill vfill protect"),
    **_taking("", "em it bf rm sc sf sl tt itshape bfseries scshape ttfamily normalfont"),
    **_taking("", "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge"),
    **_taking("", "footnotemark xspace relax sloppy qed qedhere - / @"),
}


@cache
def context() -> Any:
    """Return the parser's own knowledge of LaTeX, with the arguments of the macros above."""
    groups = [
        HEADINGS,
        NOTES,
        CITATIONS,
        WRAPPERS,
        SILENT,
        *_BLOCK_MACROS.values(),
        *_STANDING_IN.values(),
    ]
    database = get_default_latex_context_db()
    database.add_context_category(
        "seamline",
        macros=[
            MacroSpec(name, arguments) for group in groups for name, arguments in group.items()
        ],
        environments=[EnvironmentSpec(name, "") for name in VERBATIM],
        prepend=True,
    )
    return database
