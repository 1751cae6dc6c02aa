"""Which sentences an encoder reads together, when a document is longer than its window.

`sizes` are the sentences' tokens, none more than a third of the `room`.
"""

from collections.abc import Sequence
from itertools import combinations

MARGIN = 2  # sentences


def covering_pairs(sizes: Sequence[int], order: Sequence[int], room: int) -> list[list[int]]:
    """Return windows such that every two sentences share one.

    The sentences are cut into blocks of half a window, and each pair of blocks is a window.
    """
    if sum(sizes) <= room:
        return [list(order)]
    blocks: list[list[int]] = [[]]
    for sentence in order:
        if sum(sizes[index] for index in blocks[-1]) + sizes[sentence] > room // 2:
            blocks.append([])
        blocks[-1].append(sentence)
    return [first + second for first, second in combinations(blocks, 2)]


def covering_neighbours(sizes: Sequence[int], room: int, most: int) -> list[list[int]]:
    """Return runs of at most `most` sentences, which overlap by half and cover the document."""
    windows, start = [], 0
    while True:
        run = longest_run(sizes, start, room, most)
        windows.append(run)
        if run[-1] == len(sizes) - 1:
            return windows
        start += max(1, len(run) // 2)


def longest_run(sizes: Sequence[int], start: int, room: int, most: int) -> list[int]:
    """Return as many sentences from `start` on as fit the room, but no more than `most`."""
    end = min(len(sizes), start + most)
    while sum(sizes[start:end]) > room:
        end -= 1
    return list(range(start, end))


def around_gaps(sizes: Sequence[int], gaps: Sequence[int], room: int) -> list[range]:
    """Return a run of sentences around each gap that about fills the room. The gaps must rise.

    Both neighbours are always in it. Gaps share a run while it has MARGIN sentences after them.
    """
    runs: list[range] = []
    for gap in gaps:
        if runs and runs[-1].stop >= min(gap + MARGIN, len(sizes)):
            runs.append(runs[-1])
            continue
        start, end = max(0, gap - 1), min(len(sizes), gap + 1)
        # Grow it by the margin before the gap, then forwards, and then backwards with what is left.
        while start > max(0, gap - MARGIN) and sum(sizes[start - 1 : end]) <= room:
            start -= 1
        while end < len(sizes) and sum(sizes[start : end + 1]) <= room:
            end += 1
        while start and sum(sizes[start - 1 : end]) <= room:
            start -= 1
        runs.append(range(start, end))
    return runs


def drawn_run(sizes: Sequence[int], room: int, most: int, from_start: bool) -> slice:
    """Return the longest run that fits at the start of a training document, or else at its end."""
    if from_start:
        return slice(len(longest_run(sizes, 0, room, most)))
    count = len(longest_run(sizes[::-1], 0, room, most))
    return slice(len(sizes) - count, None)
