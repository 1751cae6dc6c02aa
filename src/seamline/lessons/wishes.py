"""What a user asks of a quiz."""

from collections.abc import Mapping
from dataclasses import dataclass

from seamline.lessons.questions import Kind


@dataclass(frozen=True)
class Wishes:
    kinds: list[Kind]
    margins: Mapping[Kind, float]  # the least that is fair, in log-odds
    slots: int = 4
    versions: int = 1
    count: int | None = None  # with one, questions that need reading are looked for first
    seed: int = 0

    @property
    def least_forms(self) -> int:
        """Return how many keys a question must allow, so that two versions in a row differ."""
        return min(self.versions, 2)
