"""Which puzzles an epoch meets, and in which batches."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from seamline.config.schema import Training
from seamline.errors import SeamlineError
from seamline.graphs.examples import Examples
from seamline.runtime.batching import batched

SORTED_TOGETHER = 50  # batches, when they are to be like-sized


@dataclass(frozen=True)
class TrainingData:
    """A run's examples, with the answers of those that it trains and validates on."""

    examples: Examples
    train: Mapping[int, Any]  # an example's index, and its answer
    validation: Mapping[int, Any]
    weights: Mapping[int, float] = field(default_factory=dict)  # of those that do not weigh 1


def epoch_puzzles(data: TrainingData, settings: Training, seed: int, epoch: int) -> list[int]:
    """Return an epoch's puzzles, which are met in proportion to their weights.

    None is met twice while one of equal weight has not been met.

    A puzzle falls due at even intervals of 1 / weight, from a random start. Epochs are successive
    stretches of that one schedule.
    """
    weights = {index: data.weights.get(index, 1.0) for index in data.train}
    total = sum(weights.values())
    if not total:
        raise SeamlineError("`training.weights` leaves nothing to train on")
    size = settings.epoch_size or max(1, round(total))
    rng = random.Random(f"{seed}:schedule")
    # No puzzle is over one turn behind, so enough have fallen due by then.
    end_time = (epoch * size + len(weights)) / total
    schedule = []
    for index, weight in weights.items():
        start = rng.random()
        turns = int(end_time * weight) + 1 if weight else 0
        schedule += [((start + turn) / weight, index) for turn in range(turns)]
    return [index for _, index in sorted(schedule)[(epoch - 1) * size : epoch * size]]


def epoch_batches(data: TrainingData, settings: Training, seed: int, epoch: int) -> list[list[int]]:
    """Return an epoch's batches, each as the indices of its puzzles.

    They are drawn from the seed and the epoch alone, so that a resumed epoch meets the same ones.
    """
    rng = random.Random(f"{seed}:{epoch}")
    is_plain = not (data.weights or settings.epoch_size)
    puzzles = list(data.train) if is_plain else epoch_puzzles(data, settings, seed, epoch)
    shuffled = rng.sample(puzzles, len(puzzles))
    if not settings.like_sized:
        return list(batched(shuffled, settings.batch_size))
    pools = batched(shuffled, SORTED_TOGETHER * settings.batch_size)
    by_size = (index for pool in pools for index in sorted(pool, key=data.examples.characters))
    batches = list(batched(by_size, settings.batch_size))
    return rng.sample(batches, len(batches))
