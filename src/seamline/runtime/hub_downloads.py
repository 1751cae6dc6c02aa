"""Telling the user what will come from the model hub, and why it did not."""

import logging
from collections.abc import Iterable

from seamline.errors import shortened

log = logging.getLogger(__name__)

WEIGHTS = "model.safetensors"
_announced: set[tuple[str, str]] = set()


def announce(models: Iterable[tuple[str, str]]) -> None:
    """Say once which of these models, each a name and a revision, will be downloaded."""
    from huggingface_hub import try_to_load_from_cache

    sizes = {}
    for name, revision in dict.fromkeys(models):
        is_cached = isinstance(try_to_load_from_cache(name, WEIGHTS, revision=revision), str)
        if not is_cached and (name, revision) not in _announced:
            _announced.add((name, revision))
            sizes[name] = _size_of(name, revision)
    if not sizes:
        return
    total = f" ({sum(sizes.values()) / 1e6:,.0f} MB)" if all(sizes.values()) else ""
    log.warning("downloading %s%s; later runs need no network", " and ".join(sizes), total)


def cause_of(error: BaseException) -> str:
    """Return the fault behind a failed download. The libraries wrap it in pages of advice."""
    from huggingface_hub import is_offline_mode

    if is_offline_mode():
        return "it is not on this machine, and HF_HUB_OFFLINE forbids a download"
    while error.__cause__ is not None:
        error = error.__cause__
    return shortened(str(error), 200) or type(error).__name__


def _size_of(name: str, revision: str) -> int:
    """Return the size in bytes of a model's weights, or 0 if the hub does not say."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    try:
        return get_hf_file_metadata(hf_hub_url(name, WEIGHTS, revision=revision)).size or 0
    except Exception:  # whatever it is, the download will meet it again and report it
        return 0
