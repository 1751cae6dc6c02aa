"""Making each step's inputs. For a GPU, worker processes draw them ahead where the model allows."""

import random
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from seamline.models.solver import DrawingSolver, Solver, device_of
from seamline.training.epochs import TrainingData

MOST_WORKERS = 4


def step_losses(
    model: Solver, data: TrainingData, batches: Sequence[list[int]], seeds: Sequence[str]
) -> Iterator[Callable[[], Tensor]]:
    """Yield, for each batch, a function that computes its loss.

    A DrawingSolver draws from that batch's seed alone, so any process draws the same.
    """
    device = device_of(model)
    if not isinstance(model, DrawingSolver):
        for indices in batches:
            answers = [data.train[index] for index in indices]
            yield partial(model.loss, data.examples.batch(indices, device), answers)
        return

    workers = worker_count(device) if model.draws_without_a_device else 0
    loader = DataLoader(
        _Draws(model, data, batches, seeds),
        batch_size=None,
        collate_fn=lambda drawn: drawn,
        num_workers=workers,
        multiprocessing_context="fork" if workers else None,  # so that the corpus is not copied
        generator=torch.Generator(),  # else it takes a number from the state that is checkpointed
    )
    for drawn in loader:
        yield partial(model.loss_of, drawn)


def worker_count(device: torch.device) -> int:
    """Return how many of the job's cores may draw. On a CPU, the network needs them all."""
    if device.type == "cpu" or sys.platform != "linux":
        return 0
    return min(MOST_WORKERS, torch.get_num_threads() - 1)


@dataclass
class _Draws(Dataset[Any]):
    model: DrawingSolver
    data: TrainingData
    batches: Sequence[list[int]]
    seeds: Sequence[str]

    def __len__(self) -> int:
        return len(self.batches)

    def __getitem__(self, step: int) -> Any:
        indices = self.batches[step]
        batch = self.data.examples.batch(indices, torch.device("cpu"))
        answers = [self.data.train[index] for index in indices]
        return self.model.draw(batch, answers, random.Random(self.seeds[step]))
