"""Faster frozen models on AMD processors, with the same float32 arithmetic.

PyTorch multiplies matrices with MKL, which uses AVX-512 on Intel's processors alone. oneDNN, which
PyTorch also holds, uses it wherever it is.
"""

import torch
from torch import Tensor, nn

FEWEST_ROWS = 8  # with fewer, the time goes to reading the weights, and nothing is gained


class OneDNNLinear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        exact = input.dtype == torch.float32 and not torch.is_autocast_enabled("cpu")
        large = input.numel() >= FEWEST_ROWS * self.in_features
        if input.device.type == "cpu" and exact and large and not torch.is_grad_enabled():
            return super().forward(input.to_mkldnn()).to_dense()
        return super().forward(input)


def is_faster() -> bool:
    cpu = torch.cpu.get_capabilities()
    passed_over = "AMD" in cpu.get("cpu_name", "") and cpu.get("avx512_f", False)
    return passed_over and torch.backends.mkldnn.is_available()


def speed_up(model: nn.Module) -> None:
    """In place. The weights are not copied, so the model can still be trained, saved or moved."""
    if is_faster():
        for layer in model.modules():
            if type(layer) is nn.Linear:
                layer.__class__ = OneDNNLinear
