"""An LSTM that keeps to float32.

Under autocast, cuDNN runs it in float16 whatever type was asked for, and without a loss scaler
its small gradients would vanish.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence

State = tuple[Tensor, Tensor]


class LSTM(nn.LSTM):
    def forward(self, input: Tensor | PackedSequence, hx: State | None = None) -> Any:
        weights = next(self.parameters())
        with torch.autocast(weights.device.type, enabled=False):
            return super().forward(input.to(weights.dtype), _in_type_of(weights, hx))


def _in_type_of(weights: Tensor, state: State | None) -> State | None:
    """Return the state, if there is one, in the weights' type."""
    if state is None:
        return None
    hidden, cell = state
    return hidden.to(weights.dtype), cell.to(weights.dtype)
