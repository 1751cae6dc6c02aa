"""A quicker, rougher way to find the likeliest slot: most are read only to a horizon.

Comparing every slot at its own horizon would favour late ones, since a sentence that comes early
is repaid when the text takes up its words. So a slot wins only over the same stretch of text.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from seamline.inference.backend import LanguageModel
from seamline.text.question import shared_start

# log p(filled text) - log p(unfilled text), with so many tokens left off the end of both.
Gain = Callable[[int], float]


def past_horizon(plain: list[int], filled: list[int], horizon: int | None) -> int:
    """Return how many tokens at the end of both texts lie over `horizon` past the new sentence.

    `plain` and `filled` are the text's tokens without and with that sentence.
    """
    if not horizon:
        return 0
    fork = shared_start(plain, filled[:-1])
    # What follows the inserted sentence is what both texts share when they are read backwards.
    after_sentence = shared_start(plain[: fork - 1 : -1], filled[:fork:-1])
    return max(0, after_sentence - horizon)


def knock_out(gains: Iterable[Gain], unread: Iterable[int]) -> list[float]:
    """Return each slot's score: that of the best slot before it, plus its margin over that one.

    `unread` is how many tokens lie past each slot's horizon. A slot that trails at its horizon is
    out. If it leads, both it and the best so far are read to the same token and compared again.
    """
    slots = zip(gains, unread, strict=True)
    leader, leader_unread = next(slots)
    scores = [0.0]
    for challenger, challenger_unread in slots:
        margin = challenger(challenger_unread) - leader(leader_unread)
        if margin > 0:
            leader_unread = min(leader_unread, challenger_unread)
            margin = challenger(leader_unread) - leader(leader_unread)
        scores.append(max(scores) + margin)
        if margin > 0:
            leader = challenger
    return scores


def lazy_gains(
    model: LanguageModel, plain: list[int], filled: list[list[int]], unread: int = 0
) -> Iterator[Gain]:
    """Yield each slot's Gain, which reads only what is asked for, and never the last `unread`."""
    # A sentence at the very end is read in the same pass as the unfilled text.
    extends_plain = filled[-1][: len(plain)] == plain
    trunk = filled[-1] if extends_plain else plain[: len(plain) - unread]
    trunk_log_probs, memory = model.read(trunk)
    for tokens in filled:
        shared = shared_start(trunk, tokens)
        log_probs = trunk_log_probs[: shared - 1]
        yield _LazyGain(model, tokens, log_probs, memory, trunk_log_probs, len(plain))


@dataclass
class _LazyGain:
    """One slot's Gain. Each call reads on from where the last one stopped."""

    model: LanguageModel
    tokens: list[int]  # of the filled text
    log_probs: np.ndarray  # of those that have been read, but the first
    memory: Any
    plain_log_probs: np.ndarray
    plain_length: int

    def __call__(self, unread: int) -> float:
        """Return log p(filled text) - log p(unfilled text), without their last `unread` tokens."""
        end = len(self.tokens) - unread
        known = len(self.log_probs)
        if known < end - 1:
            # The last known token is read again, since it predicts the next.
            new_log_probs, self.memory = self.model.read(self.tokens[known:end], self.memory, known)
            self.log_probs = np.concatenate([self.log_probs, new_log_probs])
        plain_end = self.plain_length - unread
        return float(self.log_probs[: end - 1].sum() - self.plain_log_probs[: plain_end - 1].sum())
