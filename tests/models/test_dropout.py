import pytest
import torch

from seamline.models.dropout import ThriftyDropout


@pytest.mark.parametrize("rate", [0.01, 0.5, 0.6, 0.99])
def test_units_are_dropped_independently_at_the_rate_and_the_mean_is_kept(rate):
    torch.manual_seed(0)
    out = ThriftyDropout(rate)(torch.ones(200_000, 4))  # a column for each part of a random number
    dropped = out.eq(0).float()
    assert dropped.mean(0).tolist() == pytest.approx([rate] * 4, abs=0.005)
    torch.testing.assert_close(dropped.T.corrcoef(), torch.eye(4), atol=0.01, rtol=0)
    assert out.unique().tolist() == pytest.approx([0, 1 / (1 - rate)], rel=2e-3)


@pytest.mark.parametrize("shape", [(0, 3), (1,), (7, 3)])
def test_the_seed_fixes_the_mask_and_evaluation_drops_nothing(shape):
    layer, x = ThriftyDropout(0.5), torch.ones(shape, requires_grad=True)
    torch.manual_seed(0)
    layer(x).sum().backward()
    torch.manual_seed(0)
    assert torch.equal(layer(x), x.grad)
    assert torch.equal(layer.eval()(x), x)
