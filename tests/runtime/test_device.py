"""Cards that are not here, as PyTorch and nvidia-smi would describe them."""

import pytest
import torch
from support import CPU

from seamline.errors import SeamlineError
from seamline.models.recurrent import LSTM
from seamline.runtime import device, precision
from seamline.runtime.gpu_claims import visible_cards

BUILT = ["sm_75", "sm_80", "sm_90a", "sm_100", "compute_100"]


@pytest.fixture
def card(monkeypatch):
    def install(capability):
        described = {
            "is_available": lambda: True,
            "device_count": lambda: 1,
            "set_device": lambda _: None,
            "get_arch_list": lambda: BUILT,
            "get_device_name": lambda _: f"Card {capability}",
            "get_device_capability": lambda _: capability,
            "is_bf16_supported": lambda including_emulation=True: (
                including_emulation or capability >= (8, 0)
            ),
        }
        for name, function in described.items():
            monkeypatch.setattr(torch.cuda, name, function)
        monkeypatch.setattr(device, "claim_card", lambda _: 0)
        monkeypatch.setattr(torch, "set_float32_matmul_precision", lambda _: None)

    return install


@pytest.mark.parametrize("capability", [(6, 1), (7, 0)])
def test_a_card_without_kernels_is_refused_or_passed_over(card, capability, caplog):
    card(capability)
    with pytest.raises(SeamlineError, match=r"no kernels for Card.*set device to cpu"):
        device.choose_device("cuda")
    assert device.choose_device("auto") == CPU
    assert "so the CPU is used" in caplog.text


@pytest.mark.parametrize("capability", [(7, 5), (8, 9), (9, 0), (12, 0)])
def test_a_card_with_kernels_is_used_and_only_native_bfloat16_counts(card, capability, monkeypatch):
    card(capability)
    monkeypatch.setattr(precision, "_current", "bfloat16")
    chosen, is_native = device.choose_device("auto"), capability >= (8, 0)
    assert chosen.type == "cuda"
    with precision.arithmetic(chosen):
        assert torch.is_autocast_enabled("cuda") == is_native
    assert ("mixed" in device.describe_device(chosen)) == is_native


def test_an_lstm_keeps_to_float32_under_autocast():
    lstm, words = LSTM(4, 4), torch.randn(3, 2, 4).bfloat16()
    state = words[:1], words[1:2]
    with torch.autocast("cpu"):
        mixed = lstm(words, state)[0]
    plain = torch.nn.LSTM.forward(lstm, words.float(), tuple(part.float() for part in state))[0]
    assert torch.equal(mixed, plain)


def test_a_card_is_counted_once_whatever_its_name(tmp_path, monkeypatch):
    listing = "GPU 0: RTX 4060 Laptop GPU (UUID: GPU-1)\\n  MIG 1g Device 0: (UUID: MIG-GPU 2)"
    (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\nprintf '{listing}\\nGPU 1: T4\\n'")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    assert visible_cards() == ["0", "1"]
