"""How much likelier a causal language model finds a paragraph with a sentence in each slot."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from seamline.errors import SeamlineError
from seamline.inference.backend import LanguageModel
from seamline.inference.knockout import knock_out, lazy_gains, past_horizon
from seamline.runtime.pretrained import Checkpoint
from seamline.text.question import Question, shared_start

LINKING_TOKENS = 24  # of the text after a gap; later ones depend little on what fills it


class _Branch(NamedTuple):
    """A filled paragraph, which leaves the unfilled one at token `fork`."""

    slot: int
    fork: int
    tokens: list[int]  # from `fork` on, as far as they are scored
    rejoins: int  # how far the unfilled paragraph is scored against them


@dataclass(frozen=True)
class Likelihood:
    """A slot's gain is log p(filled paragraph), less a constant that its question's slots share.

    The paragraph is read once, and each slot goes on from the keys and values of what precedes it.
    If it does not fit the window, a slot is judged by the text around it, filled against unfilled:
    a quarter of a window after it, and at least as much before. With a `horizon`, the slots of
    a paragraph that fits meet in a knockout, and most are not read to the end.
    """

    model: LanguageModel
    checkpoint: Checkpoint
    window: int
    before: str | None = None
    after: str = ""
    horizon: int | None = None

    def gains(self, questions: Sequence[Question]) -> list[np.ndarray]:
        return list(map(np.array, self.model.map(self._gains, questions)))

    def links(self, gaps: Sequence[tuple[str, str]], candidates: Sequence[str]) -> np.ndarray:
        """[gaps, candidates, 2], of gaps that are given as the text before and after them.

        The two are log p(candidate | before) - log p(candidate), and log p(the first words after
        it | both).
        """
        tokenizer = self.model.tokenizer
        half = min(self.window, tokenizer.conventions.limit) // 2
        opening, closing = self._ends()
        opening = opening or tokenizer.encode(["\n"])[0]  # a first token is given no probability

        def encoded(text: str, lead: str = "") -> list[int]:
            return tokenizer.encode([lead + " ".join(text.split())])[0] if text.strip() else []

        def alone(candidate: str) -> float:
            return float(self.model.read(opening[-1:] + encoded(candidate)[:half])[0].sum())

        def within(gap: tuple[str, str]) -> list[tuple[float, float]]:
            before = opening[-1:] + encoded(gap[0])[-(half // 2) :]
            after = (encoded(gap[1], " ") or closing)[: min(LINKING_TOKENS, half // 4)]
            memory, found = self.model.read(before)[1] if before[1:] else None, []
            for candidate in candidates:
                own = encoded(candidate, " " * bool(before[1:]))[:half]
                read, _ = self.model.read([before[-1], *own, *after], memory, len(before) - 1)
                found.append((read[: len(own)].sum(), read[len(own) :].sum()))
            return found

        usual = np.array([[each, 0] for each in self.model.map(alone, candidates)])
        return np.array(list(self.model.map(within, gaps))) - usual

    def tokens(self, text: str) -> list[int]:
        before, after = self._ends()
        return [*before, *self.model.tokenizer.encode([" ".join(text.split())])[0], *after]

    def _ends(self) -> list[list[int]]:
        tokenizer = self.model.tokenizer
        opening = tokenizer.conventions.opening if self.before is None else self.before
        return tokenizer.encode([opening, self.after], special=True)

    def _gains(self, question: Question) -> list[float]:
        limit = self.model.tokenizer.conventions.limit
        window = min(self.window, limit)
        plain, quarter = self.tokens(question.paragraph), window // 4
        filled = [self.tokens(text) for text in question.fillings()]
        horizon = quarter if max(map(len, filled)) > window else None
        if self.horizon and not horizon:
            cuts = [past_horizon(plain, tokens, self.horizon) for tokens in filled]
            return knock_out(lazy_gains(self.model, plain, filled, min(cuts)), cuts)
        forks, by_start = [shared_start(plain, tokens[:-1]) for tokens in filled], defaultdict(list)
        for slot, (fork, tokens) in enumerate(zip(forks, filled, strict=True)):
            unread = past_horizon(plain, tokens, horizon)
            end = len(tokens) - unread
            start = max(0, min(-((window - end) // quarter), fork // quarter - 1)) * quarter
            if end - start > limit:
                raise SeamlineError(
                    f"the missing sentence is too long for {self.checkpoint.name}, "
                    f"which reads {limit} tokens"
                )
            # When every slot is read to the end, the unfilled text after the last one cancels out.
            rejoins = len(plain) - unread if horizon else max(forks)
            by_start[start].append(_Branch(slot, fork, tokens[fork:end], rejoins))

        gains: dict[int, float] = {}
        for start, branches in by_start.items():
            gains.update(self._branch_gains(plain, start, branches))
        return [gains[slot] for slot in range(len(filled))]

    def _branch_gains(
        self, plain: list[int], start: int, branches: list[_Branch]
    ) -> Iterator[tuple[int, float]]:
        branches = sorted(branches, key=lambda branch: -branch.fork)
        end = max(branch.rejoins for branch in branches)
        # A branch that leaves where the trunk ends is read in the same pass.
        onward = branches[0].tokens if branches[0].fork == end else []
        trunk, memory = self.model.read(plain[start:end] + onward)
        for number, (slot, fork, tokens, rejoins) in enumerate(branches):
            shared = fork - start - 1  # the token after those is read again, for its guess
            if onward and number == 0:
                own = trunk[shared:]
            else:
                own, _ = self.model.read([plain[fork - 1], *tokens], memory, shared)
            yield slot, float(own.sum() - trunk[shared : rejoins - start - 1].sum())
