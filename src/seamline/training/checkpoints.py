"""Saving a training run in mid-course, so that it can go on exactly as if unbroken."""

import logging
import time
from dataclasses import dataclass, field
from pathlib import Path

import torch
from torch import Tensor
from torch.optim import Optimizer

from seamline.errors import DamagedFileError
from seamline.runtime.versioned import Format, Row
from seamline.runtime.versioned_tensors import load_tensors, save_tensors
from seamline.training.averaging import Average

log = logging.getLogger(__name__)

CHECKPOINT = Format("checkpoint", 1)


@dataclass
class Progress:
    """How far a training run has come, and its best weights so far."""

    history: list[Row] = field(default_factory=list)  # one row for each finished epoch
    best_epoch: int = 0
    best_weights: dict[str, Tensor] = field(default_factory=dict)
    # Within the epoch under way:
    steps: int = 0
    loss_sum: float = 0.0
    seconds: float = 0.0


class Checkpoints:
    """Saves and restores one run's state, in one file.

    `identity` is a hash of all that the run depends on; another run's checkpoint is ignored.
    """

    def __init__(self, path: Path, identity: str, minutes: float) -> None:
        self.path = path
        self.identity = identity
        self.seconds = 60 * minutes  # between two saves
        self._last_saved = time.monotonic()

    def is_due(self) -> bool:
        return time.monotonic() - self._last_saved >= self.seconds

    def discard(self) -> None:
        """Delete the checkpoint, and any that a killed run left half-written."""
        for path in (self.path, *self.path.parent.glob(f".{self.path.name}.*.partial")):
            path.unlink(missing_ok=True)

    def save(self, average: Average, optimizer: Optimizer, progress: Progress) -> None:
        """Write the weights, the optimizer's state, the progress and the random state."""
        device = next(average.model.parameters()).device
        content = {
            "identity": self.identity,
            "weights": average.trained.state_dict(),
            "average": average.model.state_dict(),
            "optimizer": optimizer.state_dict(),
            "progress": vars(progress),
            "random": torch.get_rng_state(),
            "cuda_random": torch.cuda.get_rng_state(device) if device.type == "cuda" else None,
        }
        save_tensors(self.path, CHECKPOINT, content)
        self._last_saved = time.monotonic()

    def restore(self, average: Average, optimizer: Optimizer) -> Progress:
        """Load the checkpoint and return its progress, or a fresh start if none can be used."""
        if not self.path.exists():
            return Progress()
        try:
            content = load_tensors(self.path, CHECKPOINT)
        except DamagedFileError as error:
            log.warning("%s; training starts again", error)
            return Progress()
        if content["identity"] != self.identity:
            log.info("the checkpoint is of other settings, data or code; training starts again")
            return Progress()
        average.trained.load_state_dict(content["weights"])
        average.model.load_state_dict(content["average"])
        optimizer.load_state_dict(content["optimizer"])
        torch.set_rng_state(content["random"])
        device = next(average.model.parameters()).device
        if device.type == "cuda" and content["cuda_random"] is not None:
            torch.cuda.set_rng_state(content["cuda_random"], device)
        progress = Progress(**content["progress"])
        log.info("resuming at epoch %d, step %d", len(progress.history) + 1, progress.steps)
        return progress
