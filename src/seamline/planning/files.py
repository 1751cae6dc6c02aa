"""Finding a corpus's raw files: the user's own, bundled, in data_dir, or yet to be downloaded."""

import glob
from collections.abc import Iterable
from pathlib import Path, PurePath

from seamline.config.loading import load_sources
from seamline.config.schema import Config
from seamline.config.sources import Sources
from seamline.errors import SeamlineError, where_to_put
from seamline.planning import prose_jobs
from seamline.planning.given_splits import given_splits
from seamline.runtime.hashing import content_sha256, value_hash
from seamline.runtime.paths import ROOT
from seamline.runtime.settings import ConfigError

DOWNLOADS = "results/downloads"
HARVEST = "abstracts.jsonl"
PUBLISHED_ABSTRACTS = "published.jsonl"
LISTS = ROOT / "resources" / "lists"
_CHECKSUM_UP_TO = 50 * 2**20  # bytes; hashing more would slow every start


def corpus_files(config: Config, sources: Sources, name: str) -> list[tuple[str, str]]:
    """Return each file with its split, or with "all" if the workflow is to split it."""
    files, corpus = _located_files(config, sources, name), config.corpora[name]
    if corpus.split_seed is not None or list(corpus.by_split) != ["all"]:
        return files
    return given_splits([path for _, path in files], f"corpora.{name}") or files


def _located_files(config: Config, sources: Sources, name: str) -> list[tuple[str, str]]:
    """Return a corpus's files, each with the split that the config gives it.

    Unless the corpus has a `path`, files that are bundled or in `data_dir` come first. Otherwise
    the paths are those that a download or a build will make.
    """
    corpus = config.corpora[name]
    if corpus.path:
        return [
            (split, path)
            for split, pattern in corpus.by_split.items()
            for path in _users_files(name, pattern)
        ]
    name = corpus.source or name
    folder = None
    if corpus.bundled:
        folder = ROOT / "resources" / "sample"
    elif config.data_dir:
        if not Path(config.data_dir).expanduser().is_dir():
            raise ConfigError("data_dir", f"there is no folder {config.data_dir}")
        folder = Path(config.data_dir).expanduser() / name

    files: list[tuple[str, str]] = []
    for split, pattern in corpus.by_split.items():
        present = _matches(folder, pattern) if folder else []
        built = _built_prose(sources, name, pattern)
        if present:
            files += [(split, path) for path in present]
        elif pattern in sources.files.get(name, {}):
            files.append((split, f"{DOWNLOADS}/{name}/{pattern}"))
        elif name == "arxiv" and split == "all" and sources.arxiv:
            abstracts = PUBLISHED_ABSTRACTS if config.as_published else HARVEST
            files.append((split, f"{DOWNLOADS}/arxiv/{abstracts}"))
        elif built:
            if not config.build_prose:
                raise SeamlineError(
                    f"{corpus.label} is built from a large download, which build_prose=true "
                    "allows. " + where_to_put(config.data_dir or "data", name, pattern)
                )
            files += [(split, path) for path in built]
        else:
            raise SeamlineError(
                f"{corpus.label} has no download address for {pattern}. "
                + where_to_put(config.data_dir or "data", name, pattern)
            )
    return files


def published_list(config: Config, name: str) -> list[str]:
    """Return the list of the documents that the published runs read, if this corpus keeps to it."""
    corpus = config.corpora[name]
    path = LISTS / f"{corpus.source or name}.txt.gz"
    if config.as_published and not corpus.path and not corpus.bundled and path.is_file():
        return [str(path)]
    return []


def gold_file(config: Config, sources: Sources, name: str) -> str:
    """Return a file of gold annotations: the one in `data_dir`, or else its download."""
    folder = config.data_dir or "data"
    given = Path(folder, "gold", name).expanduser()
    if config.data_dir and given.is_file():
        return str(given)
    if name in sources.files.get("gold", {}):
        return f"{DOWNLOADS}/gold/{name}"
    raise SeamlineError(f"{name} has no download address. " + where_to_put(folder, "gold", name))


def absent_corpora(config: Config) -> dict[str, str]:
    """Return the optional corpora whose files are missing, each with what to do about it."""
    absent = {}
    for name, corpus in config.corpora.items():
        if corpus.optional:
            try:
                corpus_files(config, load_sources(config), name)
            except ConfigError:
                raise
            except SeamlineError as error:
                absent[name] = str(error)
    return absent


def contents(paths: Iterable[str]) -> str:
    """Return a hash of the files that no rule makes. A large one counts by its size and date.

    Snakemake alone would miss a change that comes with an older date.
    """
    signatures = []
    for path in (Path(name) for name in paths if not is_made_by_a_rule(name)):
        status = path.stat()
        is_small = status.st_size < _CHECKSUM_UP_TO
        signatures.append(
            content_sha256(path) if is_small else f"{status.st_size} {status.st_mtime_ns}"
        )
    return value_hash(signatures)[:12]


def is_made_by_a_rule(path: str) -> bool:
    return path.startswith((DOWNLOADS, f"{prose_jobs.PROSE}/"))


def _built_prose(sources: Sources, corpus: str, pattern: str) -> list[str]:
    """Return the files that a build would give this corpus, if it is the prose."""
    if corpus != "prose" or not sources.prose:
        return []
    return [path for path in prose_jobs.built_files(sources.prose) if PurePath(path).match(pattern)]


def _users_files(corpus: str, pattern: str) -> list[str]:
    """Return the folder or the files that a corpus's `path` names. It must name some."""
    path = Path(pattern).expanduser()
    if path.is_dir():
        return [str(path)]
    matches = _matches(Path(), str(path))
    if not matches:
        raise ConfigError(f"corpora.{corpus}.path", f"there is no file or folder {pattern}")
    return matches


def _matches(folder: Path, pattern: str) -> list[str]:
    """Return the files in a folder that a name or a glob pattern matches, sorted."""
    if (folder / pattern).is_file():  # a name may hold brackets or stars of its own
        return [str(folder / pattern)]
    # Unlike Path.glob, this passes over hidden files, such as unfinished downloads.
    paths = (folder / name for name in glob.glob(pattern, root_dir=folder))  # noqa: PTH207
    return sorted(str(path) for path in paths if path.is_file())
