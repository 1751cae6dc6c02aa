"""Preparing LaTeX for the parser, which obeys a $ or a \\begin even in a definition or in code."""

import re
from collections.abc import Iterator

from seamline.documents.blocks import Kind
from seamline.documents.latex_names import ENVIRONMENTS, VERBATIM
from seamline.text.splitting import Span

# The name in \lstnewenvironment{python} and its kin.
_CUSTOM_VERBATIM = re.compile(
    r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|newminted\s*\[)\s*\{?([A-Za-z]+)"
)
# \newcommand{\be}{\begin{equation}}. Its groups are the macro, the side and the environment.
_SHORTHAND = re.compile(
    r"\\(?:def|(?:re)?newcommand\*?)\s*\{?(\\[A-Za-z]+)\}?\s*\{\s*\\(begin|end)\{([A-Za-z]+)\*?\}\s*\}"
)
# The macros whose arguments define something, and are no text.
_DEFINING = r"""(?:re|provide|lst)?(?:new)?(?:command|environment|theorem|columntype|counter|length)
    | [gex]?def | Declare[A-Za-z]+ | NewDocumentCommand | lstset | tikzset"""
# What must be hidden from the parser, or skipped. VERBATIM and DEFINING are filled in later.
_SPECIAL = r"""
      (?P<comment>%[^\n]*)
    | \\begin\{(?P<environment>VERBATIM)\}(?P<body>.*?)\\end\{(?P=environment)\}
    | \\(?:url|href|path|lstinline|mintinline\{\w*\})\{(?P<address>[^{}\n]*)\}
    | (?P<code>\\(?:[vV]erb\*?|lstinline(?:\[[^\]\n]*\])?|mintinline\{\w*\})
        (?P<delimiter>[^\sA-Za-z{])[^\n]*?(?P=delimiter))
    | (?P<silent>\\iffalse\b.*?\\(?:fi|else)\b | \\let\\[A-Za-z@]+=?\\[A-Za-z@]+
        | \\(?:[vh]skip|kern|[a-z]*(?:indent|skip|penalty))\s*=?\s*-?[\d.]+\s?(?:[a-z]{2}\b)?)
    | (?P<definition>\\(?:DEFINING)\*?(?![A-Za-z]))
    | (?P<macro>\\[A-Za-z]+ | \\.)"""
_DEFINED_NAME = re.compile(r"\s*\\[A-Za-z@]+")
# Any [options] and #1 parameters, up to the brace that opens an argument.
_ARGUMENT_OPENING = re.compile(r"(?:[ \t]*(?:\[[^\[\]]*\]|#\d))*[ \t%]*\r?\n?[ \t]*\{")
# A brace, or an escape or a comment in which a brace does not count.
_BRACE = re.compile(r"\\.|%[^\n]*|[{}]")


def custom_verbatim(source: str) -> list[str]:
    """Return the names of the environments that the source defines for code."""
    return _CUSTOM_VERBATIM.findall(source)


def for_the_parser(source: str) -> str:
    """Return the source at the same length, with spaces for definitions and letters for code."""
    parts = []
    position = 0
    for (start, end), replacement in _replacements(source):
        parts.append(source[position:start])
        parts.append(replacement.ljust(end - start))
        position = end
    parts.append(source[position:])
    return "".join(parts)


def _replacements(source: str) -> Iterator[tuple[Span, str]]:
    """Yield each stretch that the parser must not meet, with what takes its place."""
    verbatim = "|".join(map(re.escape, [*VERBATIM, *custom_verbatim(source)]))
    pattern = _SPECIAL.replace("VERBATIM", verbatim).replace("DEFINING", _DEFINING)
    special = re.compile(pattern, re.DOTALL | re.VERBOSE)
    shorthands = _equation_shorthands(source)
    position = 0
    while match := special.search(source, position):
        position = match.end()
        if match["environment"]:
            yield match.span("body"), "x" * len(match["body"])
        elif match["address"]:
            yield match.span("address"), "x" * len(match["address"])
        elif match["code"]:
            letters = "x" * (len(match["code"]) - len("\\verb||"))
            yield match.span(), f"\\verb|{letters}|"
        elif match["silent"]:
            yield match.span(), ""
        elif match["definition"]:
            position = _end_of_arguments(source, position)
            yield (match.start(), position), ""
        elif match["macro"] in shorthands:
            yield match.span(), shorthands[match["macro"]]


def _equation_shorthands(source: str) -> dict[str, str]:
    """Return \\[ or \\] for each macro, such as \\be, that the source defines as one of them."""
    shorthands = {}
    for macro, side, environment in _SHORTHAND.findall(source):
        if ENVIRONMENTS.get(environment) is Kind.MATHS:
            shorthands[macro] = "\\[" if side == "begin" else "\\]"
    return shorthands


def _end_of_arguments(source: str, position: int) -> int:
    """Return where the name and the arguments of a definition end, which start at `position`."""
    if name := _DEFINED_NAME.match(source, position):
        position = name.end()
    while opening := _ARGUMENT_OPENING.match(source, position):
        end = _end_of_group(source, opening.end() - 1)
        if end is None:
            break
        position = end
    return position


def _end_of_group(source: str, start: int) -> int | None:
    """Return the end of the group that the brace at `start` opens, or None if it never closes."""
    depth = 0
    for brace in _BRACE.finditer(source, start):
        if brace[0] == "{":
            depth += 1
        elif brace[0] == "}":
            depth -= 1
        if depth == 0:
            return brace.end()
    return None
