"""A quicker, rougher way to find the likeliest slot: most are read only to a horizon.

Comparing every slot at its own horizon would favour late ones, since a sentence that comes early
is repaid when the text takes up its words. So a slot wins only over the same stretch of text.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from seamline.inference.backend import LanguageModel
from seamline.text.question import shared_start

# log p(filled text) - log p(unfilled text), with so many tokens left off the end of both.
Gain = Callable[[int], float]


def past_horizon(plain: list[int], filled: list[int], horizon: int | None) -> int:
    """How many tokens at the end of both texts lie over `horizon` past the inserted sentence."""
    fork = shared_start(plain, filled[:-1])
    after_sentence = shared_start(plain[: fork - 1 : -1], filled[:fork:-1])
    return max(0, after_sentence - horizon) if horizon else 0


def knock_out(gains: Iterable[Gain], unread: Iterable[int]) -> list[float]:
    """Each slot in turn meets the best so far, and scores that one's score plus its own margin.

    A slot that trails at its horizon is out. If it leads, the holder is read on to the same token.
    """
    slots = zip(gains, unread, strict=True)
    (holder, left), scores = next(slots), [0.0]
    for challenger, own in slots:
        margin = challenger(own) - holder(left)
        if margin > 0:
            left = min(left, own)
            margin = challenger(left) - holder(left)
        scores.append(max(scores) + margin)
        if margin > 0:
            holder = challenger
    return scores


def lazy_gains(
    model: LanguageModel, plain: list[int], filled: list[list[int]], unread: int = 0
) -> Iterator[Gain]:
    """Each slot's gain, which reads no more than is asked for, and never the last `unread`."""
    # A sentence at the very end is read in the same pass as the unfilled text.
    trunk = filled[-1] if filled[-1][: len(plain)] == plain else plain[: len(plain) - unread]
    chances, memory = model.read(trunk)
    for tokens in filled:
        shared = shared_start(trunk, tokens)
        yield _Filling(model, tokens, chances[: shared - 1], memory, chances, len(plain))


class _Filling:
    def __init__(
        self,
        model: LanguageModel,
        tokens: list[int],
        known: np.ndarray,
        memory: Any,
        trunk: np.ndarray,
        length: int,
    ) -> None:
        self.model, self.tokens, self.known, self.memory = model, tokens, known, memory
        self.trunk, self.length = trunk, length

    def __call__(self, unread: int) -> float:
        end, known = len(self.tokens) - unread, len(self.known)
        if known < end - 1:
            # The last known token is read again, for its guess.
            more, self.memory = self.model.read(self.tokens[known:end], self.memory, known)
            self.known = np.concatenate([self.known, more])
        return float(self.known[: end - 1].sum() - self.trunk[: self.length - unread - 1].sum())
