"""Choosing the device, and describing it for the tables."""

import platform
import re
from pathlib import Path

import torch

from seamline.errors import SeamlineError, unknown, warn_once
from seamline.runtime import precision
from seamline.runtime.gpu_claims import claim_card


def choose_device(setting: str) -> torch.device:
    if setting not in (valid := ("auto", "cpu", "cuda")):
        raise SeamlineError(unknown("device", setting, valid))
    if setting == "cuda" and not torch.cuda.is_available():
        raise SeamlineError("device is set to cuda, but PyTorch finds no CUDA device")
    # cuDNN's attention compiles a kernel for each new length of batch, which takes a second.
    torch.backends.cuda.enable_cudnn_sdp(False)
    if setting == "cpu" or not torch.cuda.is_available():
        return torch.device("cpu")
    card = claim_card(torch.cuda.device_count())
    if lack := _lack_of_kernels(card):
        if setting == "cuda":
            raise SeamlineError(f"{lack}; install a build of PyTorch for it, or set device to cpu")
        warn_once(f"{lack}, so the CPU is used")
        return torch.device("cpu")
    # For Stanza, whose results go to NumPy, which has no bfloat16.
    torch.set_float32_matmul_precision("high" if precision.is_mixed() else "highest")
    torch.cuda.set_device(card)
    device = torch.device("cuda", card)
    if precision.is_mixed() and not precision.suits(device):
        warn_once(f"{torch.cuda.get_device_name(card)} has no bfloat16, so it computes in float32")
    return device


def _lack_of_kernels(card: int) -> str | None:
    """A binary serves later cards of its own generation, and PTX (`compute`) all later ones."""
    own = torch.cuda.get_device_capability(card)
    built = re.findall(r"(sm|compute)_(\d+)(\d)", " ".join(torch.cuda.get_arch_list()))
    if not built or any(
        (int(major), int(minor)) <= own and (kind == "compute" or int(major) == own[0])
        for kind, major, minor in built
    ):
        return None
    return (
        f"PyTorch {torch.__version__} has no kernels for {torch.cuda.get_device_name(card)} "
        f"(sm_{own[0]}{own[1]}), only for {', '.join(torch.cuda.get_arch_list())}"
    )


def describe_device(device: torch.device) -> str:
    if device.type == "cuda":
        is_mixed = precision.is_mixed() and precision.suits(device)
        return torch.cuda.get_device_name(device) + ", mixed precision" * is_mixed
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    threads = torch.get_num_threads()
    name = model[1] if model else platform.processor() or platform.machine()
    return f"{name}, {threads} thread{'s' * (threads > 1)}"
