"""Choosing the device, and describing it for the tables."""

import platform
import re
from pathlib import Path

import torch

from seamline import precision
from seamline.cards import claim_card
from seamline.errors import SeamlineError, unknown


def choose_device(setting: str) -> torch.device:
    if setting not in (valid := ("auto", "cpu", "cuda")):
        raise SeamlineError(unknown("device", setting, valid))
    if setting == "cuda" and not torch.cuda.is_available():
        raise SeamlineError("device is set to cuda, but PyTorch finds no CUDA device")
    # cuDNN's attention compiles a kernel for each new length of batch, which takes a second.
    torch.backends.cuda.enable_cudnn_sdp(False)
    if setting == "cpu" or not torch.cuda.is_available():
        return torch.device("cpu")
    # For Stanza, whose results go to NumPy, which has no bfloat16.
    torch.set_float32_matmul_precision("high" if precision.is_mixed() else "highest")
    torch.cuda.set_device(card := claim_card(torch.cuda.device_count()))
    return torch.device("cuda", card)


def describe_device(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device) + ", mixed precision" * precision.is_mixed()
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    threads = torch.get_num_threads()
    name = model[1] if model else platform.processor() or platform.machine()
    return f"{name}, {threads} thread{'s' * (threads > 1)}"
