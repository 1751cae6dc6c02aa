"""What the training loop asks of a model."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch

from seamline.errors import SeamlineError
from seamline.runtime.pretrained import Checkpoint

Validation = Iterable[tuple[Batch, list[Any]]]  # batches with their answers


@dataclass(frozen=True)
class Inputs:
    """What a model is built for. A size is 0 for an input that it does not read."""

    vector_size: int
    vocabulary_size: int
    encoder: Checkpoint


@dataclass(frozen=True)
class Guess:
    """A model's answer to one puzzle."""

    answer: Any  # an order of the puzzle's own indices, a slot, or None for no answer
    confidence: float | None  # the model's probability of that answer
    probabilities: list[float] | None = None  # of each slot
    precedence: list[list[float]] | None = None  # [i][j]: the probability that i comes before j
    reply: str | None = None  # a chat model's own words
    answered_by: str | None = None  # and its name
    fits: float | None = None  # the chance that the missing sentence belongs in the text at all


class Solver(nn.Module, ABC):
    """A model, built from its options and its Inputs. Only `loss` and `calibrate` see answers."""

    words: nn.Embedding  # in a model whose options say `reads_words`
    pretrained: nn.Module  # in a model that fine-tunes the encoder, which has a rate of its own
    cache_dir: Path | None = None  # where it may keep what is costly to compute
    arithmetic = ""  # for the tables, after the hardware, where it is not PyTorch's
    keeps_partners = True  # whether it needs the rows that it uses once it is trained

    def __init__(self) -> None:
        super().__init__()
        # Follows .to(), so that a model with no weights knows its device too.
        self.register_buffer("_place", torch.zeros(0), persistent=False)

    @classmethod
    def shipped(cls, folder: Path, device: torch.device, alone: bool) -> "Solver":
        """Return a run that comes with Seamline, in the form in which users meet it."""
        raise SeamlineError(f"Seamline ships no {cls.__name__}")

    def survey(self, puzzles: Sequence[tuple[str, list[str]]]) -> None:
        """Take note, before training, of each puzzle's source and texts, in corpus order."""

    def loss(self, batch: Batch, answers: Sequence[Any]) -> Tensor:
        """Return the number that training minimises, for a batch and its true answers."""
        raise SeamlineError(f"{type(self).__name__} has no loss, so it cannot be trained")

    @abstractmethod
    def predict(self, batch: Batch) -> list[Guess]:
        """Return a guess for each puzzle of the batch."""

    def join(self, partner: "Solver", revision: str) -> None:
        """Take a trained model that the row `uses`. `revision` is a hash of it, for caches."""
        raise SeamlineError(f"{type(self).__name__} has no use for another model")

    def read_as_shipped(self, folder: Path) -> None:
        """Read texts from now on with the shipped network in `folder`, as users run it.

        The model's own weights must be those of that run.
        """

    def calibrate(self, validation: Validation) -> None:
        """Once training is over, fit whatever is fitted on validation data."""

    def stored_weights(self) -> dict[str, Tensor]:
        """Return the weights that a run's folder holds."""
        return self.state_dict()

    def load_weights(self, stored: Mapping[str, Tensor]) -> None:
        self.load_state_dict(stored)

    def settle(self) -> None:
        """Prepare the model to only predict, giving up what only training and storing need."""


class DrawingSolver(Solver):
    """A model that draws at random what it learns from, which needs none of its weights."""

    @property
    def draws_without_a_device(self) -> bool:
        """Say whether `draw` can run in a process that has no access to the GPU."""
        return True

    @abstractmethod
    def draw(self, batch: Batch, answers: Sequence[Any], rng: random.Random) -> Any:
        """Return what `loss_of` needs, as plain data."""

    @abstractmethod
    def loss_of(self, drawn: Any) -> Tensor:
        """Return the number that training minimises, for what was drawn."""

    def loss(self, batch: Batch, answers: Sequence[Any]) -> Tensor:
        rng = random.Random(int(torch.randint(2**62, ())))
        return self.loss_of(self.draw(batch, answers, rng))


def device_of(model: nn.Module) -> torch.device:
    tensors = chain(model.parameters(), model.buffers())
    return next((tensor.device for tensor in tensors), torch.device("cpu"))
