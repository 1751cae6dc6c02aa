"""Keeping in float32 the few inputs of each layer that 8 bits would serve badly.

A handful of a transformer's channels are tens of times larger than the rest, and so are a few
tokens. Rounded together with those, the others would lose most of their digits
(Dettmers et al. 2022).
"""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn

EXACT_CHANNELS = 16
ROUNDED = ".rounded"  # ends the name of each matrix that is to have 8 bits


class SplitLinear(nn.Module):
    """The same map, as a sum of two. Each token enters the larger one at the same scale."""

    outliers: Tensor
    others: Tensor
    exact: Tensor
    rounded: Tensor

    def __init__(self, layer: nn.Linear, peaks: Tensor) -> None:
        super().__init__()
        outliers = peaks.topk(min(EXACT_CHANNELS, len(peaks) // 2)).indices.sort().values
        others = torch.ones_like(peaks).index_fill(0, outliers, 0)
        self.register_buffer("outliers", outliers)
        self.register_buffer("others", others)
        self.register_buffer("exact", layer.weight[:, outliers].T.contiguous())
        self.register_buffer("rounded", (layer.weight * others).T.contiguous())
        self.bias = layer.bias

    def forward(self, x: Tensor) -> Tensor:
        rest = x * self.others
        scale = rest.abs().amax(-1, keepdim=True) + 1e-6
        exact = x.index_select(-1, self.outliers) @ self.exact
        exact = exact if self.bias is None else exact + self.bias
        return (rest / scale) @ self.rounded * scale + exact


def set_outliers_apart(network: nn.Module, read_specimen: Callable[[], object]) -> None:
    """In place. The outliers are the channels that are largest while it reads."""
    peaks: dict[str, Tensor] = {}

    def record(name: str, layer: nn.Module, given: tuple[Tensor]) -> None:
        peaks[name] = given[0].abs().flatten(0, -2).amax(0)

    linear = {name: each for name, each in network.named_modules() if isinstance(each, nn.Linear)}
    for name, layer in linear.items():
        layer.register_forward_pre_hook(partial(record, name))
    read_specimen()
    for name, own in peaks.items():
        network.set_submodule(name, SplitLinear(linear[name], own))
