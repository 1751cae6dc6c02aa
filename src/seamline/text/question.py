"""A text with slots, and the sentence that is missing from one."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from string import ascii_uppercase
from typing import NamedTuple

from seamline.text.splitting import split_sentences

# In a passage, a sentence that opens a paragraph starts with this. It is white space, so a model
# that knows nothing of paragraphs reads past it.
PARAGRAPH_BREAK = "\n\n"


class Question(NamedTuple):
    segments: list[str]  # slot k lies between segments k and k + 1
    missing: str

    @property
    def slots(self) -> int:
        return len(self.segments) - 1

    @property
    def paragraph(self) -> str:
        return _joined(self.segments)

    @property
    def marked(self) -> str:
        marks = ["", *(f"[{slot_label(slot)}]" for slot in range(self.slots))]
        return _joined([text for pair in zip(marks, self.segments, strict=True) for text in pair])

    def filled(self, slot: int) -> str:
        return _joined([*self.segments[: slot + 1], self.missing, *self.segments[slot + 1 :]])

    def among(self, slots: Sequence[int]) -> "Question":
        """With only these slots, in rising order."""
        edges = pairwise([0, *(slot + 1 for slot in slots), len(self.segments)])
        return Question([_joined(self.segments[start:end]) for start, end in edges], self.missing)

    def fillings(self) -> list[str]:
        return list(map(self.filled, range(self.slots)))

    def units(self, split: bool = True) -> tuple[list[str], list[int]]:
        """The sentences, or else the segments, then the missing one; how many precede each slot."""
        parts = [split_sentences(s) if split else [s] if s else [] for s in self.segments]
        gaps = list(accumulate(map(len, parts[:-1])))
        return [*(unit for part in parts for unit in part), self.missing], gaps


def slot_label(slot: int) -> str:
    """A to Z, then AA, AB, ..."""
    return (slot_label(slot // 26 - 1) if slot >= 26 else "") + ascii_uppercase[slot % 26]


def shared_start(first: Sequence[object], second: Sequence[object]) -> int:
    """How far two fillings agree, in characters or in tokens."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(first), len(second)))


def _joined(parts: list[str]) -> str:
    return " ".join(filter(None, parts))


def filled_order(count: int, gap: int) -> list[int]:
    """Of `count` sentences whose last is the missing one, with that one at `gap`."""
    return [*range(gap), count - 1, *range(gap, count - 1)]
