"""Finding LaTeX formulas in running text."""

import re

# The bounds keep one stray delimiter from swallowing a paragraph.
FORMULA = re.compile(
    r"""\$\$[^$]{1,500}\$\$
      | (?<!\\)\$
        # Not a price: "$5 or $10", "$5-$10", "$5 for each $x$".
        (?!\d[^$\\^_=<>{]{0,500}(?:(?:[/–-]|US)\$\d|[\s(]\$[^\s.,;:)]))
        (?:[^$\\]|\\.){1,500}+ \$
      | \\\( .{1,500}? \\\)
      | \\\[ .{1,500}? \\\]""",
    re.VERBOSE | re.DOTALL,
)


def mathematics_share(text: str) -> float:
    """Return the share of the characters that lie in formulas."""
    return sum(len(formula) for formula in FORMULA.findall(text)) / max(len(text), 1)
