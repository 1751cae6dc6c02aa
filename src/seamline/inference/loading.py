"""Building a shipped model from its folder, on the back end that suits the device."""

import errno
from importlib.metadata import version
from pathlib import Path

from safetensors import safe_open

from seamline.errors import SeamlineError, unknown, warn_once
from seamline.inference.backend import Backend
from seamline.inference.inserter import Inserter
from seamline.inference.judge import Judge
from seamline.inference.likelihood import Likelihood
from seamline.inference.orderer import ORDERER_OPTIONS, Orderer
from seamline.inference.reader import Reader
from seamline.runtime import precision
from seamline.runtime.gpu_claims import visible_cards
from seamline.runtime.paths import model_dir
from seamline.runtime.pretrained import Checkpoint
from seamline.runtime.run_folder import DESCRIPTION, RUN, WEIGHTS, partners_of, revision_of

Core = Orderer | Judge | Inserter
INSERTING = ("weights", "belonging", "filling")
FITTED = ("calibration", "reranking", "screening", *INSERTING)


def load_on(folder: Path, device: str, alone: bool = False) -> Core:
    """Return the model in `folder`, on the back end that suits the device.

    On a CPU that is ONNX Runtime, unless mixed precision is asked for. Otherwise it is PyTorch.
    """
    devices = ("auto", "cpu", "cuda")
    if device not in devices:
        raise SeamlineError(unknown("device", device, devices))
    if not (precision.is_mixed() or _is_a_gpu(device)):
        from seamline.inference.onnx_backend.sessions import ConversionError, OnnxBackend

        backend = OnnxBackend(model_dir(None) / "converted")
        try:
            backend.announce_downloads([folder] if alone else [folder, *partners_of(folder)])
            return load(folder, backend, alone)
        except ConversionError as error:
            warn_once(f"{error}; it runs more slowly, in PyTorch")
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOTDIR):
                raise
            warn_once(
                f"cannot write to {model_dir(None)}, so the model runs more slowly, in PyTorch; "
                "SEAMLINE_MODEL_DIR names another folder"
            )
    from seamline.inference.torch_backend.networks import TorchBackend
    from seamline.runtime.device import choose_device

    return load(folder, TorchBackend(choose_device(device)), alone)


def load(folder: Path, backend: Backend, alone: bool = False) -> Core:
    """Return the model in `folder`, on that back end. `alone` leaves out the runs that it uses."""
    description = RUN.read_json(folder / DESCRIPTION)
    model, options = description["recipe"]["model"], description["recipe"]["options"]
    if model == "judge":
        reads_breaks = options.get("paragraph_breaks", False)
        network = backend.network(folder)
        reader = Reader(network, options["max_tokens"], is_running=True, reads_breaks=reads_breaks)
        return Judge(reader, revision_of(folder))
    with safe_open(folder / WEIGHTS, "numpy") as file:
        stored_names = set(FITTED) & set(file.keys())
        fitted = {name: file.get_tensor(name).astype(float) for name in stored_names}
    partners = []
    if not alone:
        partners = [load(partner, backend, alone=True) for partner in partners_of(folder)]
    judge = next((partner for partner in partners if isinstance(partner, Judge)), None)
    if model == "one_pass":
        reader = Reader(backend.network(folder), options["max_tokens"])
        settings = {name: options[name] for name in ORDERER_OPTIONS if name in options}
        inserting = {name: fitted.pop(name) for name in INSERTING if name in fitted}
        revision = revision_of(folder)
        return Orderer(
            reader, **settings, **fitted, judge=judge, revision=revision, inserting=inserting
        )
    likelihood = None
    limits = {name: options.pop(name, None) for name in ("rivals_within", "judged_within")}
    if model == "likelihood":
        checkpoint = Checkpoint(**description["inputs"]["encoder"])
        likelihood = Likelihood(backend.language_model(checkpoint), checkpoint, **options)
    orderer = next((partner for partner in partners if isinstance(partner, Orderer)), None)
    return Inserter(
        likelihood=likelihood, orderer=orderer, judge=judge, folder=folder, **limits, **fitted
    )


def _is_a_gpu(device: str) -> bool:
    """Say whether the setting means a GPU. PyTorch is slow to import, so it is asked last."""
    if device != "auto":
        return device == "cuda"
    if not visible_cards() or version("torch").endswith("+cpu"):
        return False
    from seamline.runtime.device import choose_device

    return choose_device(device).type == "cuda"
