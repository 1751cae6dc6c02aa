"""The order whose neighbouring sentences score highest."""

import numpy as np

EXACT_UP_TO = 12  # sentences
BEAM = 256  # partial orders kept for longer documents


def best_path(scores: np.ndarray) -> list[int]:
    """Maximise the sum of scores[a, b] over all a that come directly before b.

    Of the partial orders with the same members and the same end, only the best can lead to the best
    order (Held and Karp). Keeping all of those is exact; keeping the top few is a beam search.
    """
    count = len(scores)
    paths, totals, placed = np.arange(count)[:, None], np.zeros(count), np.eye(count, dtype=bool)
    for _ in range(count - 1):
        parent, pick = np.nonzero(~placed)
        totals = totals[parent] + scores[paths[parent, -1], pick]
        placed = placed[parent]
        placed[np.arange(len(pick)), pick] = True
        ranked = np.argsort(-totals, kind="stable")
        states = np.column_stack([np.packbits(placed, axis=1), pick])[ranked]
        kept = ranked[np.sort(np.unique(states, axis=0, return_index=True)[1])]
        kept = kept if count <= EXACT_UP_TO else kept[:BEAM]
        paths = np.column_stack([paths[parent[kept]], pick[kept]])
        totals, placed = totals[kept], placed[kept]
    # A beam often finds the right links but starts in mid-story, so cut the loop at its weakest.
    loop = np.roll(paths[0], 1), paths[0]
    return np.roll(paths[0], -scores[loop].argmin()).tolist()
