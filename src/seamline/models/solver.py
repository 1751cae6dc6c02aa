"""What the training loop asks of a model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from torch import Tensor, nn
from torch_geometric.data import Batch


@dataclass(frozen=True)
class Sizes:
    """Of a model's inputs; 0 for one that it does not read."""

    vector: int
    vocabulary: int


@dataclass(frozen=True)
class Guess:
    answer: Any  # an order of the puzzle's own indices, or a slot
    confidence: float  # the model's probability of that answer; not calibrated
    probabilities: list[float] | None = None  # of each slot


class Solver(nn.Module, ABC):
    """Built from its options and its Sizes. Answers reach `loss` and nothing else."""

    words: nn.Embedding  # in a model whose options say `reads_words`

    @abstractmethod
    def loss(self, batch: Batch, answers: Sequence[Any]) -> Tensor: ...

    @abstractmethod
    def predict(self, batch: Batch) -> list[Guess]: ...
