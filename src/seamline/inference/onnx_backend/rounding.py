"""A matrix in 8 bits, which is exported as ONNX Runtime's own product with one.

Rounding before the export keeps float32 weights out of the exporter, which copies them many times.
"""

from typing import Any

import torch
from torch import Tensor, nn

# Without VNNI, products of full 8-bit weights overflow; so every processor gets the same.
LARGEST_WEIGHT = 64


class RoundedMatrix(nn.Module):
    """Computes x W, with W in 8 bits and a scale for each output.

    ONNX Runtime rounds x too, and PyTorch does not.
    """

    integers: Tensor
    scales: Tensor

    def __init__(self, weights: Tensor) -> None:
        """`weights` are [outputs, inputs], as in a linear layer."""
        super().__init__()
        scales = weights.abs().amax(1).clamp(min=1e-20) / LARGEST_WEIGHT
        integers = (weights / scales.unsqueeze(1)).round_().to(torch.int8)
        self.register_buffer("integers", integers.T.contiguous())
        self.register_buffer("scales", scales)

    def forward(self, x: Tensor) -> Tensor:
        return _Product.apply(x, self.integers, self.scales)


class _Product(torch.autograd.Function):
    """The product with an 8-bit matrix, which is exported as DynamicQuantizeMatMul."""

    @staticmethod
    def forward(context: Any, x: Tensor, integers: Tensor, scales: Tensor) -> Tensor:
        return x @ integers.float() * scales

    @staticmethod
    def symbolic(graph: Any, x: Any, integers: Any, scales: Any) -> Any:
        """Add the ONNX node that stands for `forward` to the exported graph."""
        node = graph.op("com.microsoft::DynamicQuantizeMatMul", x, integers, scales)
        return node.setType(x.type().with_sizes([None] * x.type().dim()))
