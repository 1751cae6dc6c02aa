"""Which sentences an encoder reads together, when a document is longer than its window.

`sizes` are the sentences' tokens, none more than a third of the `room`.
"""

from collections.abc import Sequence
from itertools import combinations


def covering_pairs(sizes: Sequence[int], order: Sequence[int], room: int) -> list[list[int]]:
    """Windows in which every two sentences meet: all pairs of blocks that fill half of one."""
    if sum(sizes) <= room:
        return [list(order)]
    blocks: list[list[int]] = [[]]
    for sentence in order:
        if sum(sizes[index] for index in blocks[-1]) + sizes[sentence] > room // 2:
            blocks.append([])
        blocks[-1].append(sentence)
    return [first + second for first, second in combinations(blocks, 2)]


def covering_neighbours(sizes: Sequence[int], room: int, most: int) -> list[list[int]]:
    """Half-overlapping runs of at most `most` sentences, in which every two neighbours meet."""
    windows, start = [], 0
    while True:
        windows.append(run := longest_run(sizes, start, room, most))
        if run[-1] == len(sizes) - 1:
            return windows
        start += max(1, len(run) // 2)


def longest_run(sizes: Sequence[int], start: int, room: int, most: int) -> list[int]:
    end = min(len(sizes), start + most)
    while sum(sizes[start:end]) > room:
        end -= 1
    return list(range(start, end))
