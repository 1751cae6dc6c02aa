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
        """The number of slots."""
        return len(self.segments) - 1

    @property
    def paragraph(self) -> str:
        """The text without the missing sentence."""
        return _joined(self.segments)

    @property
    def marked(self) -> str:
        """Return the paragraph with [A], [B] and so on in its slots."""
        parts = [self.segments[0]]
        for slot, segment in enumerate(self.segments[1:]):
            parts += [f"[{slot_label(slot)}]", segment]
        return _joined(parts)

    def filled(self, slot: int) -> str:
        """Return the paragraph with the missing sentence in that slot."""
        return _joined([*self.segments[: slot + 1], self.missing, *self.segments[slot + 1 :]])

    def among(self, slots: Sequence[int]) -> "Question":
        """Return the same question with only these slots, which must be in rising order."""
        edges = pairwise([0, *(slot + 1 for slot in slots), len(self.segments)])
        return Question([_joined(self.segments[start:end]) for start, end in edges], self.missing)

    def fillings(self) -> list[str]:
        """Return the paragraph once for each slot, with the missing sentence in that slot."""
        return list(map(self.filled, range(self.slots)))

    def units(self, split: bool = True) -> tuple[list[str], list[int]]:
        """Return the sentences with the missing one last, and how many precede each slot.

        Unless `split`, each segment that is not empty counts as one sentence.
        """
        if split:
            parts = [split_sentences(segment) for segment in self.segments]
        else:
            parts = [[segment] if segment else [] for segment in self.segments]
        sentences_before_slots = list(accumulate(map(len, parts[:-1])))
        return [*(unit for part in parts for unit in part), self.missing], sentences_before_slots


def slot_label(slot: int) -> str:
    """Return a slot's letters: A to Z, then AA, AB and so on."""
    rounds, letter = divmod(slot, 26)
    prefix = slot_label(rounds - 1) if rounds > 0 else ""
    return prefix + ascii_uppercase[letter]


def shared_start(first: Sequence[object], second: Sequence[object]) -> int:
    """Return the length of the common prefix of two texts, or of two lists of tokens."""
    for place, (in_first, in_second) in enumerate(zip(first, second, strict=False)):
        if in_first != in_second:
            return place
    return min(len(first), len(second))


def _joined(parts: list[str]) -> str:
    return " ".join(filter(None, parts))


def filled_order(count: int, gap: int) -> list[int]:
    """Return the order of `count` sentences that moves the last, the missing one, to `gap`."""
    return [*range(gap), count - 1, *range(gap, count - 1)]
