"""Naming an encoder exactly, and loading it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from seamline.errors import SeamlineError
from seamline.runtime import hub_downloads
from seamline.runtime.hashing import file_sha256, value_hash
from seamline.runtime.versioned import Format

ENCODER = Format("encoder", 1)
_PLAIN = {
    "use_kernels": False,  # else, on a GPU, transformers fetches and runs kernels from the hub
    "dtype": "float32",  # else weights stored in half precision also compute in it
}


@dataclass(frozen=True)
class Checkpoint:
    """A pretrained model at one exact revision."""

    source: str  # a name on the hub, or a folder
    revision: str  # a commit, or a hash of the folder's files
    is_folder: bool

    @property
    def name(self) -> str:
        """Return a name without local paths, which can go in a table or a cache key."""
        return Path(self.source).name if self.is_folder else self.source

    def load(self, device: str) -> Any:
        """Return the sentence-transformers model, from disk alone."""
        return _load(self.source, None if self.is_folder else self.revision, device, offline=True)

    def load_transformer(self, kind: str = "AutoModel") -> tuple[Any, Any]:
        """Return the tokenizer, and the model as the class `kind` of transformers loads it.

        The hub is asked only if they are not on disk.
        """
        import transformers

        verbosity = transformers.logging.get_verbosity()
        transformers.logging.set_verbosity_error()  # else it lists the heads that go unused
        transformers.logging.disable_progress_bar()
        try:
            try:
                return self._transformer(kind, offline=True)
            except (OSError, ValueError):
                if self.is_folder:
                    raise
                return self._downloaded(kind)
        except (OSError, ValueError) as error:
            raise SeamlineError(f"cannot load {self.source}: {error}") from error
        finally:
            transformers.logging.set_verbosity(verbosity)

    def _downloaded(self, kind: str) -> tuple[Any, Any]:
        """Download the tokenizer and the model with a progress bar, and return them."""
        import transformers

        hub_downloads.announce([(self.source, self.revision)])
        transformers.logging.enable_progress_bar()
        try:
            return self._transformer(kind, offline=False)
        except (SeamlineError, MemoryError):
            raise
        except Exception as error:  # the hub's client passes on those of its HTTP library
            cause = hub_downloads.cause_of(error)
            raise SeamlineError(f"cannot download {self.source}: {cause}") from error

    def _transformer(self, kind: str, offline: bool) -> tuple[Any, Any]:
        """Return the tokenizer and the model, or raise if either is incomplete."""
        import transformers

        where = {"revision": None if self.is_folder else self.revision, "local_files_only": offline}
        model, report = getattr(transformers, kind).from_pretrained(
            self.source, output_loading_info=True, **_PLAIN, **where
        )
        # transformers would fill them with random numbers.
        missing = sorted(key for key in report["missing_keys"] if not key.startswith("pooler."))
        if missing:
            raise SeamlineError(f"{self.source} is no {kind}: it has no weights for {missing[0]}")
        tokenizer = transformers.AutoTokenizer.from_pretrained(self.source, **where)
        if len(tokenizer) <= len(tokenizer.all_special_tokens):  # as after a broken download
            raise OSError("its tokenizer's files are missing")
        return tokenizer, model.eval()


def fetch(setting: str) -> Checkpoint:
    """Return the checkpoint for NAME, NAME@REVISION or a folder, and download it if need be."""
    folder = Path(setting).expanduser()
    if folder.is_dir():
        files = {str(file.relative_to(folder)): file_sha256(file) for file in _files(folder)}
        return Checkpoint(str(folder.resolve()), value_hash(files), is_folder=True)

    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import EntryNotFoundError

    name, _, revision = setting.partition("@")
    _load(name, revision or None, "cpu", offline=False)
    for repository in (name, f"sentence-transformers/{name}"):  # the library completes short names
        for file in ("config.json", "modules.json"):
            cached = try_to_load_from_cache(repository, file, revision=revision or None)
            if isinstance(cached, str):
                commit = Path(cached).parent.name
                # A language model needs it offline, and sentence-transformers passes it over.
                with suppress(OSError, EntryNotFoundError):
                    hf_hub_download(repository, "generation_config.json", revision=commit)
                return Checkpoint(repository, commit, is_folder=False)
    raise SeamlineError(f"cannot tell which revision of the encoder {name!r} was loaded")


def read_checkpoint(path: Path) -> Checkpoint:
    return Checkpoint(**ENCODER.read_json(path))


def _files(folder: Path) -> list[Path]:
    """Return a folder's files at any depth, without those of Git."""
    visible = (path for path in folder.rglob("*") if ".git" not in path.relative_to(folder).parts)
    return [path for path in visible if path.is_file()]


def _load(source: str, revision: str | None, device: str, offline: bool) -> Any:
    """Return a sentence-transformers model, ready to encode. Unless `offline`, it may download."""
    from sentence_transformers import SentenceTransformer
    from transformers.utils.logging import disable_progress_bar

    if offline:
        disable_progress_bar()  # there is nothing to wait for
    try:
        model = SentenceTransformer(
            source,
            revision=revision,
            device=device,
            local_files_only=offline,
            model_kwargs=dict(_PLAIN),
        )
    except (OSError, ValueError) as error:
        raise SeamlineError(
            f"cannot load the encoder {source!r}: {error}\nSet features.encoder to a model on the "
            "Hugging Face hub, or to a folder that holds one."
        ) from error
    return model.eval()
