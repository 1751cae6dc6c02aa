"""The arithmetic of this process: exact float32, or bfloat16 mixed with it."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from seamline.runtime.choices import Precision

if TYPE_CHECKING:
    import torch

_current: Precision = "float32"


def use(precision: Precision) -> None:
    """Set the precision in which this whole process computes."""
    global _current
    _current = precision


def is_mixed() -> bool:
    return _current == "bfloat16"


def identity() -> dict[str, str]:
    """Return what to add to a cache's identity, to keep rounded numbers from exact ones."""
    return {} if _current == "float32" else {"precision": _current}


def suits(device: "torch.device") -> bool:
    """Say whether bfloat16 suits a device. Older cards only emulate it, and slowly."""
    import torch

    if device.type != "cuda":
        return True
    return torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False)


def arithmetic(device: "torch.device", enabled: bool = True) -> AbstractContextManager[Any]:
    """Return a context that computes in bfloat16 if that was chosen and suits the device."""
    import torch

    return torch.autocast(
        device.type, torch.bfloat16, enabled=enabled and is_mixed() and suits(device)
    )
