import pytest
import torch
from torch import nn

from seamline.inference.torch_backend.adapters import adapt
from seamline.training.eight_bits import RoundedProducts


def output_and_gradients(layer, inputs):
    outputs = layer(inputs)
    trained = [inputs, *(each for each in layer.parameters() if each.requires_grad)]
    return [
        outputs,
        *torch.autograd.grad(outputs, trained, torch.ones_like(outputs).cumsum(2).sin()),
    ]


@pytest.mark.parametrize("is_mixed", [False, True])
@pytest.mark.parametrize("is_frozen", [False, True])
@pytest.mark.parametrize("bias", [False, True])
def test_rounded_products_are_near_the_exact_ones_despite_outliers(is_mixed, is_frozen, bias):
    torch.manual_seed(0)
    layer, inputs = nn.Linear(96, 40, bias), torch.randn(2, 7, 96)
    inputs[:, :, 5] *= 100
    inputs[0, 3] *= 100
    inputs[1, 6] = 0
    layer.weight.data[:, 5] /= 100
    adapt(layer, 4)
    adapter = layer.parametrizations.weight[0]
    nn.init.normal_(adapter.up, std=0.1)
    adapter.down.data[:, 5] /= 100
    adapter.requires_grad_(not is_frozen)
    exact = output_and_gradients(layer, inputs.requires_grad_())
    with RoundedProducts(layer):
        with torch.autocast("cpu", torch.bfloat16, enabled=is_mixed):
            rounded = output_and_gradients(layer, inputs)
        with torch.no_grad():
            torch.testing.assert_close(layer(inputs), exact[0], atol=1e-3, rtol=1e-4)
    for ours, theirs in zip(rounded, exact, strict=True):
        assert ((ours - theirs).norm(dim=-1) <= 0.03 * theirs.norm(dim=-1)).all()
    assert not torch.equal(rounded[0], exact[0])
    assert torch.equal(layer(inputs), exact[0])
