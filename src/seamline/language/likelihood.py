"""How much likelier a causal language model finds a paragraph with a sentence in each slot."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import torch
from torch import Tensor

from seamline import precision
from seamline.cache import remembered
from seamline.config.options import LikelihoodOptions
from seamline.corpora.questions import Question, shared_start
from seamline.embedding.checkpoint import Checkpoint
from seamline.errors import SeamlineError
from seamline.language.knockout import knock_out, lazy_gains, past_horizon
from seamline.language.reading import read, speed_up
from seamline.storage import Format, Row

GAINS = Format(
    "likelihoods", 1, pa.schema([("key", pa.string()), ("gains", pa.list_(pa.float64()))])
)
# Raise it when a change gives the same question other scores; old ones then go unread.
METHOD = 1


class _Branch(NamedTuple):
    """A filled paragraph, which leaves the unfilled one at token `fork`."""

    slot: int
    fork: int
    tokens: list[int]  # from `fork` on, as far as they are scored
    rejoins: int  # how far the unfilled paragraph is scored against them


class Likelihood:
    """A slot's gain is log p(filled paragraph), less a constant that its question's slots share.

    The paragraph is read once, and each slot goes on from the keys and values of what precedes it.
    If it does not fit the window, a slot is judged by the text around it, filled against unfilled:
    a quarter of a window after it, and at least as much before. With a `horizon`, the slots of
    a paragraph that fits meet in a knockout, and most are not read to the end.
    """

    def __init__(self, checkpoint: Checkpoint, options: LikelihoodOptions) -> None:
        self.checkpoint, self.options = checkpoint, options

    def gains(
        self, questions: Sequence[Question], device: torch.device, cache_dir: Path | None = None
    ) -> list[Tensor]:
        def compute(texts: list[str]) -> Row:
            self._loaded[1].to(device)
            return {"gains": [self._gains(Question(*json.loads(text))) for text in texts]}

        identity: Row = {"model": self.checkpoint.name, "revision": self.checkpoint.revision}
        identity |= self.options.model_dump(include={"window", "before", "after"})
        identity |= {"knockout": self.options.horizon} if self.options.horizon else {}
        identity |= precision.identity()
        texts = [json.dumps(question) for question in questions]
        found = remembered(cache_dir, GAINS, identity | {"method": METHOD}, texts, compute)
        return [torch.tensor(gains, dtype=torch.double) for gains in found["gains"]]

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        tokenizer, model = self.checkpoint.load_transformer("AutoModelForCausalLM")
        speed_up(model)
        return tokenizer, model

    def tokens(self, text: str) -> list[int]:
        tokenizer, before, after = self._loaded[0], self.options.before, self.options.after
        if before is None:
            before = tokenizer.bos_token or tokenizer.eos_token or "\n"
        # A special token's name is that token in the settings, and plain text in a paragraph.
        pieces = ((before, False), (" ".join(text.split()), True), (after, False))
        encode = {"add_special_tokens": False, "verbose": False}
        return [
            token
            for piece, is_text in pieces
            for token in tokenizer.encode(piece, split_special_tokens=is_text, **encode)
        ]

    @torch.no_grad()
    def _gains(self, question: Question) -> list[float]:
        limit = getattr(self._loaded[1].config, "max_position_embeddings", None) or 10**9
        window = min(self.options.window, limit)
        plain, quarter = self.tokens(question.paragraph), window // 4
        filled = [self.tokens(text) for text in question.fillings()]
        horizon = quarter if max(map(len, filled)) > window else None
        if self.options.horizon and not horizon:
            cuts = [past_horizon(plain, tokens, self.options.horizon) for tokens in filled]
            return knock_out(lazy_gains(self._loaded[1], plain, filled, min(cuts)), cuts)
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
        model, branches = self._loaded[1], sorted(branches, key=lambda branch: -branch.fork)
        end = max(branch.rejoins for branch in branches)
        # A branch that leaves where the trunk ends is read in the same pass.
        onward = branches[0].tokens if branches[0].fork == end else []
        trunk, memory = read(model, plain[start:end] + onward)
        for number, (slot, fork, tokens, rejoins) in enumerate(branches):
            shared = fork - start - 1  # the token after those is read again, for its guess
            if onward and number == 0:
                own = trunk[shared:]
            else:
                if surplus := memory.get_seq_length() - shared:
                    memory.crop(-surplus)
                own, memory = read(model, [plain[fork - 1], *tokens], memory)
            yield slot, float(own.sum() - trunk[shared : rejoins - start - 1].sum())
