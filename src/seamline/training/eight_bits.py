"""Multiplying by a pretrained network's fixed weights in 8-bit integers, while adapters learn.

Those products are most of a step. A CPU with VNNI makes them over three times as fast, and one with
AVX2 alone twice. Each token has its own scale, and outlying features are not rounded (Dettmers et
al. 2022). Under mixed precision, all but the integers are bfloat16.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from seamline.inference.torch_backend.adapters import has_low_rank

OUTLIERS = 16  # features of a layer's input
ZERO = 128  # oneDNN takes its inputs without a sign


class RoundedProducts:
    """A context in which linear layers multiply in 8 bits, if their own weights are fixed.

    Those are the layers that have low-rank adapters or learn nothing.
    """

    def __init__(self, network: nn.Module) -> None:
        self._layers = {
            layer: _Rounded(layer) for layer in network.modules() if _has_fixed_weights(layer)
        }

    def __enter__(self) -> None:
        for layer, rounded in self._layers.items():
            layer.forward = rounded

    def __exit__(self, *_: object) -> None:
        for layer in self._layers:
            del layer.forward


def unfuse_attention(network: nn.Module) -> None:
    """Make the network's transformers attend by plain matrix products.

    In bfloat16 on a CPU, PyTorch's fused kernel takes three times as long with its gradient.
    Beside 8-bit products, that is a fifth of a step.
    """
    from transformers import PreTrainedModel

    for module in network.modules():
        if isinstance(module, PreTrainedModel):
            module.set_attn_implementation("eager")


def _has_fixed_weights(layer: nn.Module) -> bool:
    if not isinstance(layer, nn.Linear):
        return False
    return has_low_rank(layer) or not any(weights.requires_grad for weights in layer.parameters())


class _Rounded:
    """Stands in for a linear layer's `forward`, and holds 8-bit copies of its weights."""

    def __init__(self, layer: Any) -> None:
        self.layer = layer
        weights = layer.weight.detach()  # with its adapter, if that is frozen
        largest = _largest_weight()
        self.scales = (weights.abs().amax(1) / largest).clamp_(min=1e-30)
        integers = (weights / self.scales.unsqueeze(1)).round_().to(torch.int8)
        self.by_input = weights.T.contiguous()
        self.forward = _IntegerMatrix(integers, self.scales)
        self.backward = _IntegerMatrix(integers.T.contiguous(), torch.ones(weights.size(1)))

    def __call__(self, inputs: Tensor) -> Tensor:
        """Return the layer's output: in 8 bits while training, and exactly without gradients."""
        if not torch.is_grad_enabled():  # the weights then hold the adapter as it is now
            return linear(inputs, self.layer.weight, self.layer.bias)
        if torch.is_autocast_enabled("cpu"):
            inputs = inputs.bfloat16()
        outputs = _Product.apply(inputs.flatten(0, -2), self.layer.bias, self)
        return outputs.unflatten(0, inputs.shape[:-1])


def _largest_weight() -> int:
    """Return the largest integer weight that this CPU can multiply by.

    Without VNNI, two products are summed in 16 bits, which 8-bit weights would overflow.
    """
    capabilities = torch.cpu.get_capabilities()
    has_vnni = capabilities.get("avx512_vnni") or capabilities.get("avx_vnni")
    return 127 if has_vnni else 63


def _largest_size(values: Tensor, dim: int) -> Tensor:
    """Return the largest absolute values along `dim`. In bfloat16, `abs` is five times as slow."""
    return torch.maximum(values.amax(dim), -values.amin(dim))


class _IntegerMatrix:
    """Integer weights with a scale for each output, laid out for oneDNN.

    torch._int_mm would be simpler, but without VNNI it is many times slower than float32.
    """

    def __init__(self, integers: Tensor, scales: Tensor) -> None:
        self._packed = torch.ops.onednn.qlinear_prepack(integers, None)
        self._scales = scales
        self._zeros = torch.zeros(len(integers), dtype=torch.long)

    def times(self, rows: Tensor) -> Tensor:
        """Return the product with `rows`, which are rounded in place, each to its own scale."""
        row_scales = (_largest_size(rows, 1) / 126).clamp_(min=1e-30).unsqueeze(1)  # room to round
        signed = rows.div_(row_scales).round_().to(torch.int8)
        integers = signed.view(torch.uint8).add_(ZERO)  # the sum wraps around
        weights = (self._packed, self._scales, self._zeros)
        no_bias_or_activation: tuple[Any, ...] = (None, 1.0, 0, rows.dtype, "none", [], "")
        products = torch.ops.onednn.qlinear_pointwise(
            integers, 1.0, ZERO, *weights, *no_bias_or_activation
        )
        return products.mul_(row_scales)


class _Product(torch.autograd.Function):
    """A linear layer's product in 8 bits, which gives no gradient to the weights."""

    @staticmethod
    def forward(ctx: Any, inputs: Tensor, bias: Tensor | None, layer: _Rounded) -> Tensor:
        """Return the layer's output, with only the largest input features left unrounded."""
        ctx.layer = layer
        outlying = _largest_size(inputs, 0).topk(min(OUTLIERS, inputs.size(1))).indices
        outputs = layer.forward.times(inputs.index_fill(1, outlying, 0))
        outputs.addmm_(inputs.index_select(1, outlying), layer.by_input[outlying].to(inputs))
        return outputs if bias is None else outputs.add_(bias.to(outputs))

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, Tensor | None, None]:
        """Return the gradients of the inputs and of the bias, where they are needed."""
        input_gradient = bias_gradient = None
        if ctx.needs_input_grad[0]:
            input_gradient = ctx.layer.backward.times(gradient * ctx.layer.scales.to(gradient))
        if ctx.needs_input_grad[1]:
            bias_gradient = gradient.sum(0)
        return input_gradient, bias_gradient, None
