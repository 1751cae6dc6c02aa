import pytest
import torch
from support import CPU, stories
from torch import nn
from torch.nn.functional import linear, normalize

from seamline import onednn
from seamline.embedding.encoder import Encoder

pytestmark = pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="no oneDNN")


@pytest.fixture(autouse=True)
def on_any_processor(monkeypatch):
    monkeypatch.setattr(onednn, "is_faster", lambda: True)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("shape", [(6,), (0, 6), (40, 6), (3, 9, 6), (2, 3, 4, 6)])
def test_a_layer_gives_the_plain_product(shape, bias):
    torch.manual_seed(0)
    layer, x = nn.Linear(6, 5, bias), torch.randn(*shape, 2)[..., 0]  # not contiguous
    onednn.speed_up(layer)
    with torch.no_grad():
        torch.testing.assert_close(layer(x), linear(x, layer.weight, layer.bias))


def test_a_layer_still_trains_and_takes_other_precisions():
    layer, x = nn.Linear(6, 5), torch.ones(40, 6)
    onednn.speed_up(layer)
    layer(x).sum().backward()
    assert layer.weight.grad.eq(40).all()
    with torch.no_grad():
        with torch.autocast("cpu"):
            assert layer(x).dtype == torch.bfloat16
        assert layer.double()(x.double()).dtype == torch.double


@pytest.mark.parametrize("width", [6, onednn.FEWEST_COLUMNS])
def test_several_maps_give_the_plain_products_and_gradients(width):
    torch.manual_seed(0)
    x, *weights = (torch.randn(rows, width, requires_grad=True) for rows in (40, 5, 3))
    ours, plain = onednn.linears(x, weights), [linear(x, each) for each in weights]
    found = (
        [*outputs, *torch.autograd.grad(torch.cat(outputs, 1).mean(1).sum(), [x, *weights])]
        for outputs in (ours, plain)
    )
    torch.testing.assert_close(*found, atol=1e-4, rtol=1e-4)


def test_an_encoder_runs_in_onednn_and_gives_the_librarys_vectors(minilm):
    texts = stories(1)[0]
    with torch.profiler.profile() as profile:
        ours = Encoder(minilm, "mean", None, CPU).vectors(texts)
    assert "aten::mkldnn_linear" in {event.key for event in profile.key_averages()}
    stock = minilm.load("cpu").encode(texts, convert_to_tensor=True)
    torch.testing.assert_close(normalize(ours), stock)
