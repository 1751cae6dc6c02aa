"""The command line with the same weights in plain PyTorch, as a baseline."""

from pathlib import Path

import torch

from seamline.cli import main
from seamline.inference import loading
from seamline.inference.torch_backend.networks import TorchBackend


def _in_pytorch(folder: Path, device: str, alone: bool = False) -> loading.Core:
    return loading.load(folder, TorchBackend(torch.device("cpu")), alone)


if __name__ == "__main__":
    loading.load_on = _in_pytorch
    main()
