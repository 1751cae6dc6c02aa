"""The order that agrees best with pairwise scores."""

import numpy as np

EXACT_UP_TO = 14  # sentences; the table has 2^n rows
_TOLERANCE = 1e-12


def best_order(scores: np.ndarray) -> list[int]:
    """Return the order that maximises the sum of scores[a, b] over all a before b.

    Exact for short documents, a local optimum for longer ones. Ties go by index, so callers number
    the sentences in content order.
    """
    scores = np.where(np.eye(len(scores), dtype=bool), 0.0, scores)
    return _exact(scores) if len(scores) <= EXACT_UP_TO else _local_search(scores)


def likeliest_order(precedence: np.ndarray, numbering: list[int]) -> list[int]:
    """Return the order with the highest product of pair probabilities.

    `precedence[i, j]` is the probability that i comes before j. Ties go by `numbering`, which lists
    the sentences, usually in content order.
    """
    scores = np.log(precedence[np.ix_(numbering, numbering)].clip(min=_TOLERANCE))
    return [numbering[node] for node in best_order(scores)]


def _exact(scores: np.ndarray) -> list[int]:
    """Return the best order, by dynamic programming over subsets, which are bit masks.

    A set's best order is one of its members, and then the best order of the rest.
    """
    count = len(scores)
    subsets = np.arange(1 << count)
    bits = 1 << np.arange(count)
    members = (subsets[:, None] & bits) > 0
    gain_if_first = np.where(members, members @ scores.T, -np.inf)
    best_total = np.zeros(len(subsets))
    best_first = np.zeros(len(subsets), dtype=int)
    sizes = members.sum(1)
    for size in range(1, count + 1):
        layer = subsets[sizes == size]
        totals = gain_if_first[layer] + best_total[layer[:, None] ^ bits]
        best_total[layer] = totals.max(1)
        best_first[layer] = totals.argmax(1)
    order = []
    unplaced = len(subsets) - 1  # the set of all sentences
    while unplaced:
        order.append(int(best_first[unplaced]))
        unplaced ^= 1 << order[-1]
    return order


def _local_search(scores: np.ndarray) -> list[int]:
    """Return an order that no move of one sentence improves, starting from most pairs won."""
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
                position = int(gains.argmax())
                improved = True
            order.insert(position, sentence)
    return order
