"""How much likelier a causal language model finds a paragraph with a sentence in each slot."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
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
    """Scores each slot by how likely a language model finds the paragraph that it gives.

    A slot's gain is log p(filled paragraph), less a constant that its question's slots share.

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
        """Return the gain of each slot of each question."""
        return list(map(np.array, self.model.map(self._gains, questions)))

    def links(self, gaps: Sequence[tuple[str, str]], candidates: Sequence[str]) -> np.ndarray:
        """Return two scores for each candidate in each gap, as [gaps, candidates, 2].

        A gap is given as the text before and after it. The scores are log p(candidate | before) -
        log p(candidate), and log p(the first words after the gap | before, candidate).
        """
        tokenizer = self.model.tokenizer
        half_window = min(self.window, tokenizer.conventions.limit) // 2
        opening, closing = self._ends()
        opening = opening or tokenizer.encode(["\n"])[0]  # a first token is given no probability

        def encoded(text: str, lead: str = "") -> list[int]:
            """Return the tokens of `lead` and the text, or none for a blank text."""
            if not text.strip():
                return []
            return tokenizer.encode([lead + " ".join(text.split())])[0]

        def log_prob_alone(candidate: str) -> float:
            log_probs, _ = self.model.read(opening[-1:] + encoded(candidate)[:half_window])
            return float(log_probs.sum())

        def log_probs_in(gap: tuple[str, str]) -> list[tuple[float, float]]:
            """Return, for each candidate, its log-probability and that of the words after it."""
            text_before, text_after = gap
            before = opening[-1:] + encoded(text_before)[-(half_window // 2) :]
            after = (encoded(text_after, " ") or closing)[: min(LINKING_TOKENS, half_window // 4)]
            memory, lead = None, ""
            if len(before) > 1:
                _, memory = self.model.read(before)
                lead = " "
            sums = []
            for candidate in candidates:
                tokens = encoded(candidate, lead)[:half_window]
                log_probs, _ = self.model.read(
                    [before[-1], *tokens, *after], memory, len(before) - 1
                )
                sums.append((log_probs[: len(tokens)].sum(), log_probs[len(tokens) :].sum()))
            return sums

        priors = np.array([[prior, 0] for prior in self.model.map(log_prob_alone, candidates)])
        return np.array(list(self.model.map(log_probs_in, gaps))) - priors

    def tokens(self, text: str) -> list[int]:
        """Return a text's tokens, between those that open and close the model's input."""
        before, after = self._ends()
        return [*before, *self.model.tokenizer.encode([" ".join(text.split())])[0], *after]

    def _ends(self) -> list[list[int]]:
        """Return the tokens that open the model's input, and those that close it."""
        tokenizer = self.model.tokenizer
        opening = tokenizer.conventions.opening if self.before is None else self.before
        return tokenizer.encode([opening, self.after], special=True)

    def _gains(self, question: Question) -> list[float]:
        """Return the gain of each slot of one question."""
        limit = self.model.tokenizer.conventions.limit
        window = min(self.window, limit)
        quarter = window // 4
        plain = self.tokens(question.paragraph)
        filled = [self.tokens(text) for text in question.fillings()]
        # In a text that is too long, only so many tokens after the missing sentence are read.
        horizon = quarter if max(map(len, filled)) > window else None
        if self.horizon and not horizon:
            unread_counts = [past_horizon(plain, tokens, self.horizon) for tokens in filled]
            slot_gains = lazy_gains(self.model, plain, filled, min(unread_counts))
            return knock_out(slot_gains, unread_counts)

        forks = [shared_start(plain, tokens[:-1]) for tokens in filled]
        branches_by_start = defaultdict(list)
        for slot, (fork, tokens) in enumerate(zip(forks, filled, strict=True)):
            unread = past_horizon(plain, tokens, horizon)
            end = len(tokens) - unread
            # Reading starts at a multiple of a quarter, so that nearby slots share a pass.
            quarters_too_many = ceil((end - window) / quarter)
            quarters_to_spare = fork // quarter - 1
            start = max(0, min(quarters_too_many, quarters_to_spare)) * quarter
            if end - start > limit:
                raise SeamlineError(
                    f"the missing sentence is too long for {self.checkpoint.name}, "
                    f"which reads {limit} tokens"
                )
            # When every slot is read to the end, the unfilled text after the last one cancels out.
            rejoins = len(plain) - unread if horizon else max(forks)
            branches_by_start[start].append(_Branch(slot, fork, tokens[fork:end], rejoins))

        gains: dict[int, float] = {}
        for start, branches in branches_by_start.items():
            gains.update(self._branch_gains(plain, start, branches))
        return [gains[slot] for slot in range(len(filled))]

    def _branch_gains(
        self, plain: list[int], start: int, branches: list[_Branch]
    ) -> Iterator[tuple[int, float]]:
        """Yield each slot and its gain. The unfilled text, or trunk, is read once from `start`."""
        branches = sorted(branches, key=lambda branch: -branch.fork)
        end = max(branch.rejoins for branch in branches)
        # A branch that leaves where the trunk ends is read in the same pass.
        onward_tokens = branches[0].tokens if branches[0].fork == end else []
        trunk_log_probs, memory = self.model.read(plain[start:end] + onward_tokens)
        for number, (slot, fork, tokens, rejoins) in enumerate(branches):
            shared = fork - start - 1  # the next token is read again, to predict the branch's first
            if onward_tokens and number == 0:
                log_probs = trunk_log_probs[shared:]
            else:
                log_probs, _ = self.model.read([plain[fork - 1], *tokens], memory, shared)
            yield slot, float(log_probs.sum() - trunk_log_probs[shared : rejoins - start - 1].sum())
