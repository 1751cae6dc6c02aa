"""Multiplying by a pretrained network's fixed weights in 8-bit integers, while adapters learn.

Those products are most of a step, and a CPU with VNNI makes them over three times as fast. Each
token has its own scale, and outlying features stay in float32 (Dettmers et al. 2022).
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from seamline.inference.torch_backend.adapters import has_low_rank

OUTLIERS = 16  # features of a layer's input


class RoundedProducts:
    """While it is entered, in the layers that have low-rank adapters."""

    def __init__(self, network: nn.Module) -> None:
        self._layers = {
            layer: _Rounded(layer) for layer in network.modules() if has_low_rank(layer)
        }

    def __enter__(self) -> None:
        for layer, rounded in self._layers.items():
            layer.forward = rounded

    def __exit__(self, *_: object) -> None:
        for layer in self._layers:
            del layer.forward


class _Rounded:
    def __init__(self, layer: Any) -> None:
        self.layer = layer
        weights = layer.weight.detach()  # with its adapter, if that is frozen
        self.integers, scales = _quantised(weights)
        self.scales, self.by_input = scales.T, weights.T.contiguous()

    def __call__(self, inputs: Tensor) -> Tensor:
        if not torch.is_grad_enabled():  # the weights then hold the adapter as it is now
            return linear(inputs, self.layer.weight, self.layer.bias)
        outputs = _Product.apply(inputs.flatten(0, -2), self.layer.bias, self)
        return outputs.unflatten(0, inputs.shape[:-1])


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, inputs: Tensor, bias: Tensor | None, layer: _Rounded) -> Tensor:
        ctx.layer = layer
        sizes = inputs.abs()
        outlying = sizes.amax(0).topk(min(OUTLIERS, inputs.size(1))).indices
        integers, scales = _quantised(inputs, sizes.index_fill_(1, outlying, 0))
        products = torch._int_mm(integers.index_fill_(1, outlying, 0), layer.integers.T)
        outputs = linear(inputs.index_select(1, outlying), layer.by_input[outlying].T, bias)
        return outputs.addcmul_(products.float().mul_(scales), layer.scales)

    @staticmethod
    def backward(ctx: Any, slopes: Tensor) -> tuple[Tensor, Tensor | None, None]:
        integers, scales = _quantised(slopes * ctx.layer.scales)
        of_inputs = torch._int_mm(integers, ctx.layer.integers).float().mul_(scales)
        return of_inputs, slopes.sum(0) if ctx.needs_input_grad[1] else None, None


def _quantised(rows: Tensor, sizes: Tensor | None = None) -> tuple[Tensor, Tensor]:
    """The integers, and each row's scale."""
    sizes = rows.abs() if sizes is None else sizes
    scales = (sizes.amax(1, keepdim=True) / 127).clamp_(min=1e-30)
    return torch.div(rows, scales, out=sizes).round_().to(torch.int8), scales
