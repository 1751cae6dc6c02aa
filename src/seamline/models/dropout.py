"""Dropout for small networks, where a CPU spends much of a step drawing random numbers."""

import torch
from torch import Tensor, nn

LEVELS = 2**16


class ThriftyDropout(nn.Dropout):
    """Cuts each 64-bit random number into four, so its rate is `p` rounded down to 16 bits."""

    def forward(self, input: Tensor) -> Tensor:
        if not (self.training and input.device.type == "cpu" and 0 < self.p < 1):
            return super().forward(input)
        count, dropped = input.numel(), int(self.p * LEVELS)
        words = torch.empty((count + 3) // 4, dtype=torch.int64).random_(-(2**63), None)
        draws = words.view(torch.int16)[:count].view(input.shape)
        kept = draws.float().ge_(dropped - LEVELS // 2)
        return input * kept.mul_(LEVELS / (LEVELS - dropped)).to(input.dtype)
