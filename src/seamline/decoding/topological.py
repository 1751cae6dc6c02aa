"""B-TSort's decoder."""

from collections.abc import Sequence

import numpy as np


def topological_order(precedence: np.ndarray, numbering: Sequence[int]) -> list[int]:
    """Sort the sentences by depth-first search over each pair's likelier direction.

    The search passes over back edges, which is the same as deleting them. Which ones those are
    depends on `numbering`, the order in which it tries the sentences.
    """
    finished: list[int] = []
    visited: set[int] = set()

    def visit(sentence: int) -> None:
        visited.add(sentence)
        for other in numbering:
            if other not in visited and precedence[sentence, other] > 0.5:
                visit(other)
        finished.append(sentence)

    for sentence in numbering:
        if sentence not in visited:
            visit(sentence)
    return finished[::-1]
