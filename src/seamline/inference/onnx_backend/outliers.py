"""Keeping in float32 the few inputs of each layer that 8 bits would serve badly.

A handful of a transformer's channels are tens of times larger than the rest, and so are a few
tokens. Rounded together with those, the others would lose most of their digits
(Dettmers et al. 2022).
"""

from functools import partial

import torch
from torch import Tensor, nn

EXACT_CHANNELS = 32
SMOOTHING = 0.4  # how far a channel's size moves from the inputs to the weights (Xiao et al. 2023)
SENSITIVE = "down_proj"  # the language model's layers that would give most of its error
ROUNDED = ".rounded"  # ends the name of each matrix that is to have 8 bits


class SplitLinear(nn.Module):
    """The same map, as a sum of two. Each token enters the larger one at the same scale."""

    outliers: Tensor
    others: Tensor
    exact: Tensor
    rounded: Tensor

    def __init__(self, layer: nn.Linear, inputs: Tensor) -> None:
        """`inputs` are [tokens, channels], of a specimen."""
        super().__init__()
        peaks = inputs.abs().amax(0)
        # The first token is unlike all others.
        sizes = [each.square().mean(0).sqrt() + 1e-4 for each in (inputs[1:], layer.weight)]
        shift = (sizes[0] / sizes[1]) ** SMOOTHING
        outliers = peaks.topk(min(EXACT_CHANNELS, len(peaks) // 2)).indices.sort().values
        others = torch.ones_like(peaks).index_fill(0, outliers, 0)
        self.register_buffer("outliers", outliers)
        self.register_buffer("others", others / shift)
        self.register_buffer("exact", layer.weight[:, outliers].T.contiguous())
        self.register_buffer("rounded", (layer.weight * others * shift).T.contiguous())
        self.bias = layer.bias

    def forward(self, x: Tensor) -> Tensor:
        rest = x * self.others
        scale = rest.abs().amax(-1, keepdim=True) + 1e-6
        exact = x.index_select(-1, self.outliers) @ self.exact
        exact = exact if self.bias is None else exact + self.bias
        return (rest / scale) @ self.rounded * scale + exact


def set_outliers_apart(network: nn.Module, specimen: Tensor) -> None:
    """In place. The outliers are the channels that are largest while it reads these tokens."""
    split: dict[str, SplitLinear] = {}

    def record(name: str, layer: nn.Linear, given: tuple[Tensor]) -> None:
        split[name] = SplitLinear(layer, given[0].flatten(0, -2))

    for name, layer in network.named_modules():
        if isinstance(layer, nn.Linear) and not name.endswith(SENSITIVE):
            layer.register_forward_pre_hook(partial(record, name))
    network(input_ids=specimen.view(1, -1))
    for name, layer in split.items():
        network.set_submodule(name, layer)
