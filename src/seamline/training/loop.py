"""The one training loop."""

import logging
import time
from collections.abc import Sequence
from contextlib import nullcontext
from operator import eq
from statistics import fmean
from typing import Any

import torch
from torch import nn
from torch.nn.utils import clip_grad_norm_
from torch.optim import Adadelta, Adam, Optimizer

from seamline.config.schema import Training
from seamline.decoding.tau import kendall_tau
from seamline.errors import SeamlineError
from seamline.inference.torch_backend.layers import layer_stack
from seamline.models.solver import Solver, device_of
from seamline.runtime import precision
from seamline.runtime.batching import batched
from seamline.runtime.progress import Pace
from seamline.training.averaging import Average
from seamline.training.checkpoints import Checkpoints, Progress
from seamline.training.eight_bits import RoundedProducts, unfuse_attention
from seamline.training.epochs import TrainingData, epoch_batches
from seamline.training.feeding import step_losses
from seamline.training.runs import PREDICTION_BATCH, predict

log = logging.getLogger(__name__)

WARM_UP = 0.05  # of the steps, under the linear schedule


def fit(
    model: Solver,
    data: TrainingData,
    settings: Training,
    seed: int,
    checkpoints: Checkpoints | None,
    name: str = "training",
) -> Progress:
    """Train `model`, and return the history of its epochs.

    It is left with the weights of its best epoch on the validation data, or without any, its last.
    """
    device = device_of(model)
    _freeze_layers(model, settings.frozen_layers)
    optimizer = _optimizer(model, settings)
    average = Average(model, settings.averaging)
    peak_rates = [group["lr"] for group in optimizer.param_groups]
    progress = checkpoints.restore(average, optimizer) if checkpoints else Progress()
    is_mixed = _uses_mixed_precision(settings, device)
    trained = [weights for weights in model.parameters() if weights.requires_grad]
    pace = None
    is_rounded = settings.eight_bits and device.type == "cpu"
    rounding = RoundedProducts(_pretrained(model)) if is_rounded else nullcontext()
    if is_rounded and is_mixed:
        unfuse_attention(_pretrained(model))

    while not _is_finished(progress, settings):
        epoch = len(progress.history) + 1
        started = time.monotonic() - progress.seconds
        batches = epoch_batches(data, settings, seed, epoch)
        model.train()
        _pretrained(model).train(settings.encoder_dropout)
        earlier_steps = (epoch - 1) * len(batches)
        if pace is None:
            pace = Pace(name, settings.epochs * len(batches), earlier_steps + progress.steps)
        remaining = batches[progress.steps :]
        seeds = [f"{seed}:{epoch}:{step}" for step in range(progress.steps, len(batches))]
        losses = step_losses(model, data, remaining, seeds)
        for indices, step_loss in zip(remaining, losses, strict=True):
            steps = earlier_steps + progress.steps
            for group, peak_rate in zip(optimizer.param_groups, peak_rates, strict=True):
                group["lr"] = peak_rate * _share_of_peak(settings, steps, len(batches))
            with torch.autocast(device.type, torch.bfloat16, enabled=is_mixed), rounding:
                loss = step_loss()
            if not loss.isfinite():
                raise _diverged(name, f"the loss is {loss.item()}", epoch, progress.steps + 1)
            optimizer.zero_grad()
            loss.backward()
            if settings.clip_norm:
                clip_grad_norm_(trained, settings.clip_norm)
            optimizer.step()
            progress.steps += 1
            average.update(steps + 1)
            progress.loss_sum += loss.item() * len(indices)
            progress.seconds = time.monotonic() - started
            pace.report(
                steps + 1, _status_line(progress, settings, batches), bool(settings.patience)
            )
            is_due = checkpoints and checkpoints.is_due()
            # A finite loss can have an infinite gradient, and such weights must not be kept.
            if (is_due or progress.steps == len(batches)) and not _are_finite(trained):
                raise _diverged(name, "a weight is not finite", epoch, progress.steps)
            if checkpoints and is_due:
                checkpoints.save(average, optimizer, progress)

        score = _validation_score(average.model, data)
        if _is_best_so_far(score, progress, settings, len(batches)):
            progress.best_epoch = epoch
            progress.best_weights = {
                key: weights.to("cpu", copy=True)
                for key, weights in average.model.state_dict().items()
            }
        record = {
            "epoch": epoch,
            "loss": progress.loss_sum / sum(map(len, batches)),
            "validation": score,
            "seconds": time.monotonic() - started,
        }
        log.info(
            "epoch %(epoch)d: loss %(loss).4f, validation %(validation).6s, %(seconds).0f s", record
        )
        progress = Progress([*progress.history, record], progress.best_epoch, progress.best_weights)

    if progress.best_weights:
        model.load_state_dict(progress.best_weights)
    return progress


def calibrate(model: Solver, data: TrainingData) -> None:
    """Calibrate the model on the validation data, with its weights rounded as they are stored."""
    model.load_weights(model.stored_weights())
    if data.validation:
        model.eval().calibrate(
            (data.examples.batch(part, device_of(model)), [data.validation[i] for i in part])
            for part in batched(data.validation, PREDICTION_BATCH)
        )


def _validation_score(model: Solver, data: TrainingData) -> float | None:
    """Return the model's `main_score` on the validation puzzles, or None if there are none."""
    guesses = predict(model, data.examples, list(data.validation))
    truths = list(data.validation.values())
    if not truths:
        return None
    return main_score([guess.answer for guess in guesses], truths)


def _is_best_so_far(
    score: float | None, progress: Progress, settings: Training, steps_an_epoch: int
) -> bool:
    """Say whether an epoch beats all earlier ones that had `min_steps`. With no score it does."""
    if score is None:
        return True
    # On a few questions, a model that has learnt nothing yet can score best by luck.
    earlier_scores = [
        past["validation"]
        for past in progress.history
        if past["epoch"] * steps_an_epoch >= settings.min_steps
    ]
    return all(score > earlier for earlier in earlier_scores)


def _uses_mixed_precision(settings: Training, device: torch.device) -> bool:
    if device.type == "cuda":
        is_wanted = settings.mixed_precision or precision.is_mixed()
    else:  # a CPU needs both, since many only emulate bfloat16
        is_wanted = settings.mixed_precision and precision.is_mixed()
    return is_wanted and precision.suits(device)


def _freeze_layers(model: Solver, count: int) -> None:
    """Freeze the encoder's lowest `count` layers, and the embeddings below them."""
    pretrained = _pretrained(model)
    if not (count and list(pretrained.parameters())):
        return
    layers = list(layer_stack(pretrained))
    if count > len(layers):
        raise SeamlineError(f"frozen_layers is {count}, but the encoder has {len(layers)}")
    above = {weights for layer in layers[count:] for weights in layer.parameters()}
    for weights in set(pretrained.parameters()) - above:
        weights.requires_grad_(False)


def _pretrained(model: Solver) -> nn.Module:
    """Return the model's submodule named `pretrained`, at any depth, or else an empty module."""
    for name, module in model.named_modules():
        if name.split(".")[-1] == "pretrained":
            return module
    return nn.Module()


def _status_line(progress: Progress, settings: Training, batches: list[list[int]]) -> str:
    """Return the epoch, the step, the mean loss and any last validation score, as text."""
    state = (
        f"epoch {len(progress.history) + 1} of {settings.epochs}, "
        f"step {progress.steps:,} of {len(batches):,}, "
        f"loss {progress.loss_sum / (progress.steps * settings.batch_size):.3f}"
    )
    score = progress.history[-1]["validation"] if progress.history else None
    return state if score is None else f"{state}, validation {score:.3f}"


def _are_finite(weights: list[torch.nn.Parameter]) -> bool:
    return all(bool(tensor.isfinite().all()) for tensor in weights)


def _diverged(name: str, symptom: str, epoch: int, step: int) -> SeamlineError:
    """Return the error that tells the user that training has diverged."""
    return SeamlineError(
        f"{name}: {symptom} at epoch {epoch}, step {step}; try a lower learning_rate"
    )


def _share_of_peak(settings: Training, steps: int, steps_an_epoch: int) -> float:
    """Return the learning rate's share of its peak, which is constant, or rises and then falls."""
    if settings.schedule == "constant":
        return 1.0
    done = (steps + 0.5) / (settings.epochs * steps_an_epoch)
    return min(done / WARM_UP, (1 - done) / (1 - WARM_UP))


def _is_finished(progress: Progress, settings: Training) -> bool:
    """Say whether all epochs are done, or `patience` of them have passed since the best."""
    done = len(progress.history)
    stalled = settings.patience is not None and done - progress.best_epoch >= settings.patience
    return done >= settings.epochs or stalled


def _optimizer(model: Solver, settings: Training) -> Optimizer:
    """Return an optimizer in which the pretrained weights have a learning rate of their own."""
    rate, decay = settings.learning_rate, settings.weight_decay
    pretrained = set(_pretrained(model).parameters())
    trained = [weights for weights in model.parameters() if weights.requires_grad]
    encoder_weights = [weights for weights in trained if weights in pretrained]
    new_weights = [weights for weights in trained if weights not in pretrained]
    groups: list[dict[str, Any]] = [
        {"params": new_weights},
        {"params": encoder_weights, "lr": settings.encoder_learning_rate},
    ]
    if settings.optimizer == "adadelta":
        return Adadelta(groups, rate, rho=0.95, weight_decay=decay)
    return Adam(groups, rate, weight_decay=decay, fused=True)


def main_score(predicted: Sequence[Any], gold: Sequence[Any]) -> float:
    """Return the mean Kendall's tau of orders, or the accuracy of slots."""
    measure = kendall_tau if isinstance(gold[0], list) else eq
    return fmean(measure(*pair) for pair in zip(predicted, gold, strict=True))
