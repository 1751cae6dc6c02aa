"""What a back end offers: a tokenizer, and a function from token ids to the heads' outputs."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from seamline.runtime.pretrained import Checkpoint
from seamline.runtime.versioned import Row

Tokens = list[int]
Item = TypeVar("Item")
Result = TypeVar("Result")


class Conventions(NamedTuple):
    """A tokenizer's special tokens, and the longest input of its network."""

    start: int  # the token that opens an encoder's input
    separator: int
    opening: str  # the text that opens a language model's
    limit: int  # tokens in one pass


class Tokenizer(Protocol):
    conventions: Conventions

    def encode(self, texts: Sequence[str], special: bool = False) -> list[Tokens]:
        """Return each text's tokens. Unless `special`, a name such as "[SEP]" is plain text."""


class Passage(NamedTuple):
    """One pass of an encoder over several sentences."""

    ids: Tokens
    owners: list[int]  # each token's sentence, or -1
    marked: list[int]  # the place of the token that stands for each sentence


class Pretrained(Protocol):
    @property
    def tokenizer(self) -> Tokenizer: ...

    @property
    def arithmetic(self) -> Row:
        """Return what sets its numbers apart from exact float32, for a cache's identity."""


class Network(Pretrained, Protocol):
    def __call__(self, passages: Sequence[Passage]) -> list[Sequence[np.ndarray]]:
        """Return each passage's outputs, which may be padded past its last sentence."""


class LanguageModel(Pretrained, Protocol):
    def read(self, tokens: Tokens, memory: Any = None, kept: int = 0) -> tuple[np.ndarray, Any]:
        """Return the log-probability of each token but the first, and the key-value cache.

        `memory` is the cache of an earlier call. Reading goes on from its first `kept` tokens, and
        leaves it as it is.
        """

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterable[Result]:
        """Apply `work` to each item, in parallel where that is faster."""


class Backend(Protocol):
    def network(self, run: Path) -> Network:
        """Return the encoder and head of the run in this folder, ready to predict."""

    def language_model(self, checkpoint: Checkpoint) -> LanguageModel:
        """Return the causal language model with these published weights."""
