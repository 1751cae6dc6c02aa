"""Finding LaTeX formulas in running text."""

import re

# The bounds keep one stray delimiter from swallowing a paragraph.
FORMULA = re.compile(
    r"""\$\$[^$]{1,500}\$\$
      | (?<!\\)\$
        (?!\d[^$\\^_=<>{]{0,500}(?:[\s(/–-]|US)\$\d)  # two prices: "$5 or $10"
        (?:[^$\\]|\\.){1,500}+ \$
      | \\\( .{1,500}? \\\)
      | \\\[ .{1,500}? \\\]""",
    re.VERBOSE | re.DOTALL,
)


def mathematics_share(text: str) -> float:
    """The share of the characters that lie in formulas."""
    return sum(len(formula) for formula in FORMULA.findall(text)) / max(len(text), 1)
