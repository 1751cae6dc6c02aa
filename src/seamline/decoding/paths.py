"""The order whose neighbouring sentences score highest."""

import numpy as np

EXACT_UP_TO = 12  # sentences
BEAM = 256  # partial orders kept for longer documents


def best_path(scores: np.ndarray) -> list[int]:
    """Return the order that maximises the sum of scores[a, b] over all a directly before b.

    Of the partial orders with the same members and the same end, only the best can lead to the best
    order (Held and Karp). Keeping all of those is exact; keeping the top few is a beam search.
    """
    count = len(scores)
    paths = np.arange(count)[:, None]
    totals = np.zeros(count)
    placed = np.eye(count, dtype=bool)
    for _ in range(count - 1):
        parent, pick = np.nonzero(~placed)
        totals = totals[parent] + scores[paths[parent, -1], pick]
        placed = placed[parent]
        placed[np.arange(len(pick)), pick] = True
        ranked = np.argsort(-totals, kind="stable")
        states = np.column_stack([np.packbits(placed, axis=1), pick])[ranked]
        _, best_of_each_state = np.unique(states, axis=0, return_index=True)
        kept = ranked[np.sort(best_of_each_state)]
        if count > EXACT_UP_TO:
            kept = kept[:BEAM]
        paths = np.column_stack([paths[parent[kept]], pick[kept]])
        totals, placed = totals[kept], placed[kept]
    # A beam often finds the right links but starts in mid-story, so cut the loop at its weakest.
    path = paths[0]
    links_into = scores[np.roll(path, 1), path]  # the first closes the loop
    return np.roll(path, -links_into.argmin()).tolist()
