"""The one training loop."""

import logging
import random
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from torch.nn.utils import clip_grad_norm_
from torch.optim import Adadelta, Adam, Optimizer
from tqdm import tqdm

from seamline.config.schema import Training
from seamline.errors import SeamlineError
from seamline.evaluation.metrics import main_score
from seamline.graphs.examples import Examples
from seamline.models.solver import Solver
from seamline.storage import batched
from seamline.training.averaging import Average
from seamline.training.checkpoints import Checkpoints, Progress
from seamline.training.runs import predict

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TrainingData:
    examples: Examples
    train: Mapping[int, Any]  # an example's index, and its answer
    validation: Mapping[int, Any]


def fit(
    model: Solver,
    data: TrainingData,
    settings: Training,
    seed: int,
    checkpoints: Checkpoints,
    name: str = "training",
) -> Progress:
    """Train `model`, and leave it with the weights of its best epoch on the validation data."""
    device = next(model.parameters()).device
    optimizer, average = _optimizer(model, settings), Average(model, settings.averaging)
    progress = checkpoints.restore(average, optimizer)

    while not _is_finished(progress, settings):
        epoch, started = len(progress.history) + 1, time.monotonic() - progress.seconds
        # Drawn from the seed and the epoch alone, so that a resumed epoch meets the same batches.
        shuffled = random.Random(f"{seed}:{epoch}").sample(list(data.train), len(data.train))
        batches = list(batched(shuffled, settings.batch_size))
        model.train()
        for indices in tqdm(
            batches[progress.steps :],
            desc=f"{name}, epoch {epoch}",
            initial=progress.steps,
            total=len(batches),
            leave=False,
            disable=None,
        ):
            loss = model.loss(
                data.examples.batch(indices, device), [data.train[i] for i in indices]
            )
            if not loss.isfinite():
                raise SeamlineError(
                    f"{name}: the loss is {loss.item()} at epoch {epoch}, step "
                    f"{progress.steps + 1}; try a lower learning_rate"
                )
            optimizer.zero_grad()
            loss.backward()
            if settings.clip_norm:
                clip_grad_norm_(model.parameters(), settings.clip_norm)
            optimizer.step()
            progress.steps += 1
            average.update((epoch - 1) * len(batches) + progress.steps)
            progress.loss_sum += loss.item() * len(indices)
            progress.seconds = time.monotonic() - started
            checkpoints.save_if_due(average, optimizer, progress)

        guesses = predict(average.model, data.examples, list(data.validation))
        score = main_score([g.answer for g in guesses], list(data.validation.values()))
        if all(score > past["validation"] for past in progress.history):
            progress.best_epoch = epoch
            progress.best_weights = {
                k: v.to("cpu", copy=True) for k, v in average.model.state_dict().items()
            }
        record = {
            "epoch": epoch,
            "loss": progress.loss_sum / len(data.train),
            "validation": score,
            "seconds": time.monotonic() - started,
        }
        log.info(
            "epoch %(epoch)d: loss %(loss).4f, validation %(validation).4f, %(seconds).0f s", record
        )
        progress = Progress([*progress.history, record], progress.best_epoch, progress.best_weights)

    model.load_state_dict(progress.best_weights)
    return progress


def _is_finished(progress: Progress, settings: Training) -> bool:
    done = len(progress.history)
    stalled = settings.patience is not None and done - progress.best_epoch >= settings.patience
    return done >= settings.epochs or stalled


def _optimizer(model: Solver, settings: Training) -> Optimizer:
    rate, decay = settings.learning_rate, settings.weight_decay
    tuned = list(model.pretrained.parameters()) if hasattr(model, "pretrained") else []
    fresh = [
        weights for weights in model.parameters() if not any(weights is each for each in tuned)
    ]
    groups: list[dict[str, Any]] = [
        {"params": fresh},
        {"params": tuned, "lr": settings.encoder_learning_rate},
    ]
    if settings.optimizer == "adadelta":
        return Adadelta(groups, rate, rho=0.95, weight_decay=decay)
    return Adam(groups, rate, weight_decay=decay, fused=True)
