"""The order that agrees best with pairwise scores."""

import numpy as np

EXACT_UP_TO = 14  # sentences; the table has 2^n rows
_TOLERANCE = 1e-12


def best_order(scores: np.ndarray) -> list[int]:
    """Maximise the sum of scores[a, b] over all a that come before b.

    Exact for short documents, a local optimum for longer ones. Ties go by index, so callers number
    the sentences in content order.
    """
    scores = np.where(np.eye(len(scores), dtype=bool), 0.0, scores)
    return _exact(scores) if len(scores) <= EXACT_UP_TO else _local_search(scores)


def likeliest_order(precedence: np.ndarray, numbering: list[int]) -> list[int]:
    """Maximise the product of the pairs' probabilities. Ties go by `numbering`."""
    scores = np.log(precedence[np.ix_(numbering, numbering)].clip(min=_TOLERANCE))
    return [numbering[node] for node in best_order(scores)]


def _exact(scores: np.ndarray) -> list[int]:
    """Dynamic programming over subsets: a set's best order is one member, then the rest's best."""
    count = len(scores)
    subsets, bits = np.arange(1 << count), 1 << np.arange(count)
    members = (subsets[:, None] & bits) > 0
    lead = np.where(members, members @ scores.T, -np.inf)  # for putting each member first
    best, first = np.zeros(len(subsets)), np.zeros(len(subsets), dtype=int)
    sizes = members.sum(1)
    for size in range(1, count + 1):
        layer = subsets[sizes == size]
        totals = lead[layer] + best[layer[:, None] ^ bits]
        best[layer], first[layer] = totals.max(1), totals.argmax(1)
    order, left = [], len(subsets) - 1
    while left:
        order.append(int(first[left]))
        left ^= 1 << order[-1]
    return order


def _local_search(scores: np.ndarray) -> list[int]:
    """Start from the ranking by pairs won; move single sentences while that gains."""
    margin = scores - scores.T
    order: list[int] = np.argsort(-(margin > 0).sum(1), kind="stable").tolist()
    improved = True
    while improved:
        improved = False
        for sentence in range(len(order)):
            position = order.index(sentence)
            order.remove(sentence)
            gains = np.concatenate([[0.0], np.cumsum(margin[order, sentence])])
            if gains.max() > gains[position] + _TOLERANCE:
                position, improved = int(gains.argmax()), True
            order.insert(position, sentence)
    return order
