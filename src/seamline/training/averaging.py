"""A moving average of a model's weights, which scores better and steadier than the last step's."""

from copy import deepcopy

import torch

from seamline.models.solver import Solver


class Average:
    """Keeps the moving average in `model`. With a decay of 0, that is the trained model."""

    def __init__(self, trained: Solver, decay: float) -> None:
        self.trained = trained
        self.decay = decay
        self.model = deepcopy(trained) if decay else trained

    @torch.no_grad()
    def update(self, steps: int) -> None:
        """Move the average towards the trained weights, which have had `steps` steps in all."""
        if not self.decay:
            return
        # Dividing by the weight so far leaves out the random start.
        share = (1 - self.decay) / (1 - self.decay**steps)
        for mean, latest in zip(self.model.parameters(), self.trained.parameters(), strict=True):
            mean.lerp_(latest, share)
        for kept, current in zip(self.model.buffers(), self.trained.buffers(), strict=True):
            kept.copy_(current)
