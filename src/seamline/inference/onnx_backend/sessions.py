"""Running the converted networks.

Each passage is read alone, since 8-bit activations are scaled by all that one pass holds.
"""

import json
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np
import onnxruntime
import tokenizers

from seamline.errors import SeamlineError, shortened
from seamline.inference.backend import Conventions, Item, Passage, Result, Tokens
from seamline.inference.onnx_backend.store import Converted, remove_all_but
from seamline.runtime import hub_downloads
from seamline.runtime.cores import usable_cores
from seamline.runtime.hashing import value_hash
from seamline.runtime.pretrained import Checkpoint
from seamline.runtime.run_folder import DESCRIPTION, RUN, SHIPPED, revision_of
from seamline.runtime.versioned import Row

log = logging.getLogger(__name__)

# Raise it when a change gives the same weights another file; old ones then go unread.
METHOD = 4


class ConversionError(SeamlineError):
    """The exporter failed."""


class StoredTokenizer:
    """The tokenizer that a converted file holds in its metadata. Threads may share it."""

    def __init__(self, metadata: dict[str, str]) -> None:
        self.conventions = Conventions(*json.loads(metadata["conventions"]))
        self._tokenizer = tokenizers.Tokenizer.from_str(metadata["tokenizer"])
        self._lock = Lock()
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()

    def encode(self, texts: Sequence[str], special: bool = False) -> list[Tokens]:
        with self._lock:
            self._tokenizer.encode_special_tokens = not special
            return [self._tokenizer.encode(text, add_special_tokens=False).ids for text in texts]


class _Session:
    """A converted network. It is opened at its first use, as an easy input may not need it."""

    def __init__(self, file: Converted) -> None:
        file.fetch()
        self._file = file
        self._lock = Lock()
        self._opened: tuple[onnxruntime.InferenceSession, StoredTokenizer] | None = None

    @property
    def tokenizer(self) -> StoredTokenizer:
        _, tokenizer = self._open()
        return tokenizer

    @property
    def arithmetic(self) -> Row:
        """Return what sets its numbers apart from exact float32, for a cache's identity."""
        return {"onnx": METHOD}

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterable[Result]:
        """Return the result of `work` on each item, computed with a thread for each core."""
        with ThreadPoolExecutor(usable_cores()) as pool:
            return list(pool.map(work, items))

    def _open(self) -> tuple[onnxruntime.InferenceSession, StoredTokenizer]:
        """Return the ONNX Runtime session and the tokenizer, which the first call loads."""
        with self._lock:
            if not self._opened:
                settings = onnxruntime.SessionOptions()
                settings.intra_op_num_threads = usable_cores()
                settings.log_severity_level = 3  # errors only
                # Else threads that wait for a part of one pass would keep other passes off a core.
                settings.add_session_config_entry("session.intra_op.allow_spinning", "0")
                levels = onnxruntime.GraphOptimizationLevel
                settings.graph_optimization_level = levels.ORT_DISABLE_ALL  # the file is optimised
                providers = ["CPUExecutionProvider"]
                path = self._file.path()
                try:
                    session = onnxruntime.InferenceSession(path, settings, providers)
                except Exception as error:  # ONNX Runtime's own errors have no narrower base
                    raise SeamlineError(f"cannot open {path}: {_cause_of(error)}") from error
                self._opened = session, StoredTokenizer(session.get_modelmeta().custom_metadata_map)
            return self._opened


class OnnxNetwork(_Session):
    def __call__(self, passages: Sequence[Passage]) -> list[Sequence[np.ndarray]]:
        return list(self.map(self._outputs, passages))

    def _outputs(self, passage: Passage) -> Sequence[np.ndarray]:
        """Run the network on one passage, and return the head's outputs."""
        session, _ = self._open()
        inputs = {name: np.array([row], np.int64) for name, row in passage._asdict().items()}
        return [batch_of_one[0] for batch_of_one in session.run(None, inputs)]


class OnnxLanguageModel(_Session):
    def read(self, tokens: Tokens, memory: Any = None, kept: int = 0) -> tuple[np.ndarray, Any]:
        """Return the log-probability of each token but the first, and the key-value cache.

        Reading goes on from the first `kept` tokens of `memory`, an earlier call's cache.
        """
        session, _ = self._open()
        if memory is None:
            layers, heads, _, width = session.get_inputs()[1].shape
            memory = np.zeros((layers, heads, 0, width), np.float32)
        inputs = {"ids": np.array(tokens, np.int64), "memory": memory[:, :, :kept]}
        log_probs, memory = session.run(None, inputs)
        return log_probs.astype(float), memory


Session = TypeVar("Session", bound=_Session)
# Models that have a network in common, as the default orderer and inserter do, hold it once.
_IN_USE: WeakValueDictionary[tuple[Path, str], Any] = WeakValueDictionary()


@dataclass(frozen=True)
class OnnxBackend:
    """Gives networks that run on ONNX Runtime, and keeps their converted files in `folder`."""

    folder: Path

    def network(self, run: Path) -> OnnxNetwork:
        return self._session(OnnxNetwork, run, revision_of(run))

    def language_model(self, checkpoint: Checkpoint) -> OnnxLanguageModel:
        return self._session(OnnxLanguageModel, checkpoint, checkpoint.revision)

    def announce_downloads(self, runs: Iterable[Path]) -> None:
        """Tell the user what these runs must download in all, before the first download starts."""
        needed = []
        for run in runs:
            description = RUN.read_json(run / DESCRIPTION)
            encoder = Checkpoint(**description["inputs"]["encoder"])
            is_adapted = description["recipe"]["model"] != "likelihood"
            name = _file_name(revision_of(run) if is_adapted else encoder.revision)
            if not any(self.folder.glob(f"{name}-*.onnx")):
                needed.append((encoder.source, encoder.revision))
        if needed:
            hub_downloads.announce(needed)

    def _session(self, kind: type[Session], source: Path | Checkpoint, revision: str) -> Session:
        """Return the session of these weights that is in use, or else a new one."""
        name = _file_name(revision)
        session = _IN_USE.get((self.folder, name))
        if session is None:
            session = kind(Converted(self.folder, name, partial(self._convert, source, name)))
            _IN_USE[self.folder, name] = session
        return session

    def _convert(self, source: Path | Checkpoint, name: str, target: Path) -> None:
        """Export `source` to `target`. Then delete other converted files, but for shipped ones."""
        log.warning("preparing %s for this machine; this takes about a minute, once", source.name)
        try:
            from seamline.inference.onnx_backend.export import export

            export(source, target)
        except (SeamlineError, OSError):
            raise
        except Exception as error:  # ONNX's own errors have no narrower base
            raise ConversionError(f"cannot convert {source.name}: {_cause_of(error)}") from error
        remove_all_but(self.folder, {name, *_shipped_file_names()})


def _cause_of(error: Exception) -> str:
    return shortened(str(error), 200) or type(error).__name__


def _file_name(revision: str) -> str:
    """Return how the name of the converted file of these weights starts."""
    return value_hash([revision, METHOD, onnxruntime.__version__])[:16]


def _shipped_file_names() -> Iterator[str]:
    """Yield every name that a shipped model's converted file may have."""
    for description in SHIPPED.glob(f"*/{DESCRIPTION}"):
        yield _file_name(revision_of(description.parent))
        yield _file_name(RUN.read_json(description)["inputs"]["encoder"]["revision"])
