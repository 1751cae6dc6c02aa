"""Choosing the device, and describing it for the tables."""

import platform
import re
from pathlib import Path

import torch

from seamline.errors import SeamlineError, unknown, warn_once
from seamline.runtime import precision
from seamline.runtime.gpu_claims import claim_card


def choose_device(setting: str) -> torch.device:
    """Return the device for a setting. If it is a GPU, claim it and set it up."""
    valid = ("auto", "cpu", "cuda")
    if setting not in valid:
        raise SeamlineError(unknown("device", setting, valid))
    if setting == "cuda" and not torch.cuda.is_available():
        raise SeamlineError("device is set to cuda, but PyTorch finds no CUDA device")
    # cuDNN's attention compiles a kernel for each new length of batch, which takes a second.
    torch.backends.cuda.enable_cudnn_sdp(False)
    if setting == "cpu" or not torch.cuda.is_available():
        return torch.device("cpu")
    card = claim_card(torch.cuda.device_count())
    lack = _lack_of_kernels(card)
    if lack:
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
    """Return a message if this build of PyTorch cannot run on the card, and else None."""
    card_major, card_minor = torch.cuda.get_device_capability(card)
    architectures = torch.cuda.get_arch_list()
    built = re.findall(r"(sm|compute)_(\d+)(\d)", " ".join(architectures))
    if not built:
        return None
    # A binary (`sm`) serves later cards of its own generation, and PTX (`compute`) all later ones.
    for kind, major, minor in built:
        card_is_new_enough = (int(major), int(minor)) <= (card_major, card_minor)
        if card_is_new_enough and (kind == "compute" or int(major) == card_major):
            return None
    return (
        f"PyTorch {torch.__version__} has no kernels for {torch.cuda.get_device_name(card)} "
        f"(sm_{card_major}{card_minor}), only for {', '.join(architectures)}"
    )


def describe_device(device: torch.device) -> str:
    """Return the GPU's name and precision, or the CPU's name and threads."""
    if device.type == "cuda":
        is_mixed = precision.is_mixed() and precision.suits(device)
        name = torch.cuda.get_device_name(device)
        return f"{name}, mixed precision" if is_mixed else name
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    threads = torch.get_num_threads()
    name = model[1] if model else platform.processor() or platform.machine()
    unit = "threads" if threads > 1 else "thread"
    return f"{name}, {threads} {unit}"
