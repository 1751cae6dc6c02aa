"""Training a pretrained network as a difference from its weights, and storing that small.

peft does not serve: `fast` trains whole differences, and stored weights go by these names.
"""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize

_SCALE = ".scale"
_SMALL = 4096  # numbers; a matrix of no more is stored as it is


class Difference(nn.Module):
    """Turns the published weights W into W + D, where all of D is trained."""

    def __init__(self, published: Tensor) -> None:
        super().__init__()
        self.difference = nn.Parameter(torch.zeros_like(published))

    def forward(self, published: Tensor) -> Tensor:
        return published + self.difference


class LowRank(nn.Module):
    """Turns the published weights W into W + B A (Hu et al. 2021). B starts at zero.

    While it learns, B A x is added to the layer's output instead, which spares the gradient of W.
    """

    def __init__(self, published: Tensor, rank: int) -> None:
        super().__init__()
        outputs, inputs = published.shape
        self.down = nn.Parameter(torch.randn(rank, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(rank, outputs))

    def forward(self, published: Tensor) -> Tensor:
        return published if self._learns() else published + self.up.T @ self.down

    def add_to_output(self, layer: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
        """Add B A x to the layer's output while the adapter learns. This is a forward hook."""
        if not self._learns():
            return output
        narrow = inputs[0].flatten(0, -2) @ self.down.T
        return torch.addmm(output.flatten(0, -2), narrow, self.up).view_as(output)

    def _learns(self) -> bool:
        return torch.is_grad_enabled() and self.up.requires_grad


def adapt(network: nn.Module, rank: int | None) -> None:
    """Freeze `network`, and give its linear layers and norms differences to train.

    Embeddings stay as they are: most of their rows would never be met in training.
    """
    network.requires_grad_(False)
    layers = [layer for layer in network.modules() if isinstance(layer, nn.Linear | nn.LayerNorm)]
    for layer in layers:
        for name, weights in list(layer.named_parameters(recurse=False)):
            change = LowRank(weights, rank) if rank and weights.dim() == 2 else Difference(weights)
            # Its check of the shapes would compute every changed matrix, for nothing.
            parametrize.register_parametrization(layer, name, change, unsafe=True)
            if isinstance(change, LowRank):
                layer.register_forward_hook(change.add_to_output)


def has_low_rank(layer: nn.Module) -> bool:
    return parametrize.is_parametrized(layer, "weight") and isinstance(
        layer.get_submodule("parametrizations.weight.0"), LowRank
    )


@torch.no_grad()
def merge(network: nn.Module) -> None:
    """Add the differences to the weights for good, so that no pass has to."""
    network.requires_grad_(False)
    adapted = [layer for layer in network.modules() if parametrize.is_parametrized(layer)]
    for layer in adapted:
        for name, changes in list(layer.get_submodule("parametrizations").named_children()):
            # In place, since the memory of weights that are mapped from a file is not given back.
            changes.get_parameter("original").copy_(getattr(layer, name))
            parametrize.remove_parametrizations(layer, name, leave_parametrized=False)


def own_weights(model: nn.Module) -> dict[str, Tensor]:
    """Return the weights that are not published: the adapters, frozen or not, and the heads."""
    return {
        name: weights.detach()
        for name, weights in model.named_parameters()
        if not name.startswith("pretrained.") or name.endswith((".difference", ".down", ".up"))
    }


def load(weights: Mapping[str, Tensor], stored: Mapping[str, Tensor]) -> None:
    """Copy stored values, which may be compressed, into a model's weights."""
    expanded = expand(stored)
    if _shapes(weights) != _shapes(expanded):
        raise RuntimeError("these are the weights of another model")
    for name, values in weights.items():
        values.copy_(expanded[name])


def _shapes(weights: Mapping[str, Tensor]) -> dict[str, torch.Size]:
    return {name: values.shape for name, values in weights.items()}


def compress(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Return the weights for storing: large matrices in 8 bits, with a scale for each row."""
    stored: dict[str, Tensor] = {}
    for name, values in weights.items():
        if values.dim() == 2 and values.numel() > _SMALL:
            scale = (values.abs().amax(1, keepdim=True) / 127).clamp(min=1e-20)
            stored[name] = (values / scale).round().to(torch.int8)
            stored[name + _SCALE] = scale
        else:
            stored[name] = values
    return stored


def expand(stored: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Return the weights that `compress` stored, with each matrix multiplied by its scales."""
    weights = {}
    for name, values in stored.items():
        is_a_scale = name.endswith(_SCALE) and name.removesuffix(_SCALE) in stored
        if is_a_scale:
            continue
        scale = stored.get(name + _SCALE)
        weights[name] = values if scale is None else values * scale
    return weights
