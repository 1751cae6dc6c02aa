"""Faster linear layers on AMD processors, with the same float32 arithmetic.

PyTorch multiplies matrices with MKL, which uses AVX-512 on Intel's processors alone. oneDNN, which
PyTorch also holds, uses it wherever it is.
"""

import os

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

FEWEST_ROWS = 8  # with fewer, the time goes to reading the weights, and nothing is gained
FEWEST_COLUMNS = 128  # with fewer, converting the gradients costs what is gained
KEPT_KERNELS = 32  # more than one batch needs


class OneDNNLinear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        if _suits(input) and not torch.is_grad_enabled():
            return super().forward(input.to_mkldnn()).to_dense()
        return super().forward(input)


def linears(input: Tensor, weights: list[Tensor]) -> list[Tensor]:
    """Several maps of one input, in training too."""
    if input.size(-1) >= FEWEST_COLUMNS and _suits(input) and is_faster():
        converted = input.to_mkldnn()
        return [linear(converted, each).to_dense() for each in weights]
    return [linear(input, each) for each in weights]


def _suits(input: Tensor) -> bool:
    exact = input.dtype == torch.float32 and not torch.is_autocast_enabled("cpu")
    return input.device.type == "cpu" and exact and input.numel() >= FEWEST_ROWS * input.size(-1)


def is_faster() -> bool:
    cpu = torch.cpu.get_capabilities()
    passed_over = "AMD" in cpu.get("cpu_name", "") and cpu.get("avx512_f", False)
    return passed_over and torch.backends.mkldnn.is_available()


def keep_few_kernels() -> None:
    """oneDNN, and PyTorch's wrapper of it, each keep kernels for 1,024 shapes of input.

    Batches seldom repeat a shape, so memory would grow by hundreds of MB for nothing.
    Both read their setting once, when they are first used.
    """
    for name in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(name, str(KEPT_KERNELS))


def speed_up(model: nn.Module) -> None:
    """In place. The weights are not copied, so the model can still be trained, saved or moved."""
    keep_few_kernels()
    if is_faster():
        for layer in model.modules():
            if type(layer) is nn.Linear:
                layer.__class__ = OneDNNLinear
