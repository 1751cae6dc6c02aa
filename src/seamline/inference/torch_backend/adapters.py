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
    """W + D."""

    def __init__(self, published: Tensor) -> None:
        super().__init__()
        self.difference = nn.Parameter(torch.zeros_like(published))

    def forward(self, published: Tensor) -> Tensor:
        return published + self.difference


class LowRank(nn.Module):
    """W + B A (Hu et al. 2021), with B starting at zero.

    While it learns, B A x is added to the layer's output instead, which spares the gradient of W.
    """

    def __init__(self, published: Tensor, rank: int) -> None:
        super().__init__()
        outputs, inputs = published.shape
        self.down = nn.Parameter(torch.randn(rank, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(rank, outputs))

    def forward(self, published: Tensor) -> Tensor:
        return published if self._learns() else published + self.up.T @ self.down

    def beside(self, layer: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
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
    for layer in [each for each in network.modules() if isinstance(each, nn.Linear | nn.LayerNorm)]:
        for name, weights in list(layer.named_parameters(recurse=False)):
            change = LowRank(weights, rank) if rank and weights.dim() == 2 else Difference(weights)
            # Its check of the shapes would compute every changed matrix, for nothing.
            parametrize.register_parametrization(layer, name, change, unsafe=True)
            if isinstance(change, LowRank):
                layer.register_forward_hook(change.beside)


def has_low_rank(layer: nn.Module) -> bool:
    return parametrize.is_parametrized(layer, "weight") and isinstance(
        layer.get_submodule("parametrizations.weight.0"), LowRank
    )


@torch.no_grad()
def merge(network: nn.Module) -> None:
    """Add the differences to the weights for good, so that no pass has to."""
    network.requires_grad_(False)
    for layer in [each for each in network.modules() if parametrize.is_parametrized(each)]:
        for name, changes in list(layer.get_submodule("parametrizations").named_children()):
            # In place, since the memory of weights that are mapped from a file is not given back.
            changes.get_parameter("original").copy_(getattr(layer, name))
            parametrize.remove_parametrizations(layer, name, leave_parametrized=False)


def own_weights(model: nn.Module) -> dict[str, Tensor]:
    """The differences, frozen or not, and whatever the model has beside its pretrained part."""
    return {
        name: weights.detach()
        for name, weights in model.named_parameters()
        if not name.startswith("pretrained.") or name.endswith((".difference", ".down", ".up"))
    }


def load(own: Mapping[str, Tensor], stored: Mapping[str, Tensor]) -> None:
    given = expand(stored)
    if {k: v.shape for k, v in own.items()} != {k: v.shape for k, v in given.items()}:
        raise RuntimeError("these are the weights of another model")
    for name, values in own.items():
        values.copy_(given[name])


def compress(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Matrices in 8 bits, with a scale for each row."""
    stored: dict[str, Tensor] = {}
    for name, values in weights.items():
        if values.dim() == 2 and values.numel() > _SMALL:
            scale = (values.abs().amax(1, keepdim=True) / 127).clamp(min=1e-20)
            stored |= {name: (values / scale).round().to(torch.int8), name + _SCALE: scale}
        else:
            stored[name] = values
    return stored


def expand(stored: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {
        name: values * stored[name + _SCALE] if name + _SCALE in stored else values
        for name, values in stored.items()
        if name.removesuffix(_SCALE) not in stored or not name.endswith(_SCALE)
    }
