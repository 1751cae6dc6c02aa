"""Preparing LaTeX for the parser, which obeys a $ or a \\begin even in a definition or in code."""

import re
from collections.abc import Iterator

from seamline.documents.blocks import Kind
from seamline.documents.latex_names import ENVIRONMENTS, VERBATIM
from seamline.text.splitting import Span

_OWN_VERBATIM = re.compile(
    r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|newminted\s*\[)\s*\{?([A-Za-z]+)"
)
_SHORTHAND = re.compile(
    r"\\(?:def|(?:re)?newcommand\*?)\s*\{?(\\[A-Za-z]+)\}?\s*\{\s*\\(begin|end)\{([A-Za-z]+)\*?\}\s*\}"
)
_DEFINING = r"""(?:re|provide|lst)?(?:new)?(?:command|environment|theorem|columntype|counter|length)
    | [gex]?def | Declare[A-Za-z]+ | NewDocumentCommand | lstset | tikzset"""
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
_ARGUMENT_OPENING = re.compile(r"(?:[ \t]*(?:\[[^\[\]]*\]|#\d))*[ \t%]*\r?\n?[ \t]*\{")
_BRACE = re.compile(r"\\.|%[^\n]*|[{}]")


def own_verbatim(source: str) -> list[str]:
    """Return the names of the environments that it defines for code."""
    return _OWN_VERBATIM.findall(source)


def for_the_parser(source: str) -> str:
    """Return it at the same length, with spaces for definitions and letters for code."""
    parts, position = [], 0
    for (start, end), replacement in _replacements(source):
        parts += [source[position:start], replacement.ljust(end - start)]
        position = end
    return "".join([*parts, source[position:]])


def _replacements(source: str) -> Iterator[tuple[Span, str]]:
    verbatim = "|".join(map(re.escape, [*VERBATIM, *own_verbatim(source)]))
    pattern = _SPECIAL.replace("VERBATIM", verbatim).replace("DEFINING", _DEFINING)
    special = re.compile(pattern, re.DOTALL | re.VERBOSE)
    # Such as \be and \ee, for the two ends of an equation.
    shorthands = {
        macro: "\\[" if side == "begin" else "\\]"
        for macro, side, environment in _SHORTHAND.findall(source)
        if ENVIRONMENTS.get(environment) is Kind.MATHS
    }
    position = 0
    while match := special.search(source, position):
        start, position = match.span()
        if match["environment"] or match["address"]:
            span = match.span("body" if match["environment"] else "address")
            yield span, "x" * (span[1] - span[0])
        elif match["code"]:
            yield match.span(), f"\\verb|{'x' * (position - start - 7)}|"
        elif match["silent"]:
            yield match.span(), ""
        elif match["definition"]:
            position = _end_of_arguments(source, position)
            yield (start, position), ""
        elif match["macro"] in shorthands:
            yield match.span(), shorthands[match["macro"]]


def _end_of_arguments(source: str, position: int) -> int:
    if name := _DEFINED_NAME.match(source, position):
        position = name.end()
    while opening := _ARGUMENT_OPENING.match(source, position):
        depth = 0
        for brace in _BRACE.finditer(source, opening.end() - 1):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                position = brace.end()
                break
        else:
            return position
    return position
