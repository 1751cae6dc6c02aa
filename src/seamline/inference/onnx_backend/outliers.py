"""Evening out each layer's inputs, so that 8 bits serve them well.

A handful of a transformer's channels are tens of times larger than the rest, and so are a few
tokens. Rounded together with those, the others would lose most of their digits. So a part of each
channel's size moves from the inputs to the weights (Xiao et al. 2023).
"""

from functools import partial

import torch
from torch import Tensor, nn

from seamline.inference.onnx_backend.rounding import RoundedMatrix

EXACT_CHANNELS = 32
SENSITIVE = "down_proj"  # the language model's layers that would give most of its error


class JoinedLinear(nn.Linear):
    """Several layers that read one input. Their weights differ in size."""


class SmoothedLinear(nn.Module):
    """A linear layer in 8 bits, whose input channels are scaled to a like size.

    In the layer that ends a feed-forward block, where tokens differ most, so is each token.
    """

    shrink: Tensor

    def __init__(self, layer: nn.Linear, inputs: Tensor) -> None:
        """Convert `layer`, given its inputs on a specimen text as [tokens, channels]."""
        super().__init__()
        peaks = inputs.abs().amax(0)
        # A channel that is quiet in the specimen may be loud in another text.
        peaks = peaks.clamp(min=peaks.median())
        sizes = layer.weight.abs()
        if isinstance(layer, JoinedLinear):  # else the largest of them would decide for all
            sizes = sizes / sizes.amax(1, keepdim=True)
        shift = ((peaks + 1e-6) / (sizes.amax(0) + 1e-6)) ** 0.5
        self.register_buffer("shrink", 1 / shift)
        self.rounded = RoundedMatrix(layer.weight * shift)
        self.bias = layer.bias
        self.evens_tokens = layer.in_features > layer.out_features

    def forward(self, x: Tensor) -> Tensor:
        x = x * self.shrink
        if self.evens_tokens:
            scale = x.amax(-1, keepdim=True).clamp(min=1e-3)  # GELU leaves no large negatives
            y = self.rounded(x / scale) * scale
        else:
            y = self.rounded(x)
        return y if self.bias is None else y + self.bias


class SplitLinear(nn.Module):
    """A linear layer as an 8-bit part plus an exact one, as the language model needs.

    The largest channels stay in float32 (Dettmers et al. 2022), and every token is evened out.
    """

    outliers: Tensor
    others: Tensor
    exact: Tensor

    def __init__(self, layer: nn.Linear, inputs: Tensor) -> None:
        """Convert `layer`, given its inputs on a specimen text as [tokens, channels]."""
        super().__init__()
        peaks = inputs.abs().amax(0)
        input_sizes = _root_mean_square(inputs[1:]) + 1e-4  # the first token is unlike all others
        weight_sizes = _root_mean_square(layer.weight) + 1e-4
        shift = (input_sizes / weight_sizes) ** 0.4
        outliers = peaks.topk(min(EXACT_CHANNELS, len(peaks) // 2)).indices.sort().values
        others = torch.ones_like(peaks).index_fill(0, outliers, 0)
        self.register_buffer("outliers", outliers)
        self.register_buffer("others", others / shift)
        self.register_buffer("exact", layer.weight[:, outliers].T.contiguous())
        self.rounded = RoundedMatrix(layer.weight * others * shift)
        self.bias = layer.bias

    def forward(self, x: Tensor) -> Tensor:
        rest = x * self.others
        scale = rest.abs().amax(-1, keepdim=True) + 1e-6
        exact = x.index_select(-1, self.outliers) @ self.exact
        if self.bias is not None:
            exact = exact + self.bias
        return self.rounded(rest / scale) * scale + exact


def _root_mean_square(rows: Tensor) -> Tensor:
    """Return the root mean square of each column."""
    return rows.square().mean(0).sqrt()


def even_out(network: nn.Module, specimen: Tensor, kind: type[nn.Module]) -> None:
    """Replace the linear layers by ones of that kind, calibrated on the specimen's tokens."""

    def replace_layer(name: str, layer: nn.Linear, inputs: tuple[Tensor]) -> None:
        # This pass still ends in the old layer, whose weights are then freed.
        network.set_submodule(name, kind(layer, inputs[0].flatten(0, -2)))

    for name, layer in network.named_modules():
        if isinstance(layer, nn.Linear) and not name.endswith(SENSITIVE):
            layer.register_forward_pre_hook(partial(replace_layer, name))
    network(input_ids=specimen.view(1, -1))
