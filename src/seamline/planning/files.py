"""Finding a corpus's raw files: bundled, in data_dir, or yet to be downloaded."""

import glob
from collections.abc import Iterable
from pathlib import Path

from seamline.config.loading import ConfigError
from seamline.config.schema import Config
from seamline.config.sources import Sources
from seamline.errors import SeamlineError, where_to_put
from seamline.hashing import file_sha256, value_hash
from seamline.paths import ROOT

DOWNLOADS = "results/downloads"
HARVEST = "abstracts.jsonl"
_CHECKSUM_UP_TO = 50 * 2**20  # bytes; hashing more would slow every start


def corpus_files(config: Config, sources: Sources, name: str) -> list[tuple[str, str]]:
    """Each file with its split, or "all"."""
    corpus, folder = config.corpora[name], None
    name = corpus.source or name
    if corpus.bundled:
        folder = ROOT / "resources" / "sample"
    elif config.data_dir:
        if "{" in config.data_dir or "}" in config.data_dir:
            raise ConfigError("data_dir", "Snakemake cannot read a path with braces; link to it")
        if not Path(config.data_dir).expanduser().is_dir():
            raise ConfigError("data_dir", f"there is no folder {config.data_dir}")
        folder = Path(config.data_dir).expanduser() / name

    files: list[tuple[str, str]] = []
    for split, pattern in corpus.files.items():
        if found := _matches(folder, pattern) if folder else []:
            files += [(split, path) for path in found]
        elif pattern in sources.files.get(name, {}):
            files.append((split, f"{DOWNLOADS}/{name}/{pattern}"))
        elif name == "arxiv" and split == "all" and sources.arxiv:
            files.append((split, f"{DOWNLOADS}/arxiv/{HARVEST}"))
        else:
            raise SeamlineError(
                f"{corpus.label} has no download address for {pattern}. "
                + where_to_put(config.data_dir or "data", name, pattern)
            )
    return files


def contents(paths: Iterable[str]) -> str:
    """A hash of the user's files. Snakemake misses a change that comes with an older date."""
    marks = []
    for path in paths:
        if not path.startswith(DOWNLOADS):
            status = Path(path).stat()
            is_small = status.st_size < _CHECKSUM_UP_TO
            marks.append(
                file_sha256(Path(path)) if is_small else f"{status.st_size} {status.st_mtime_ns}"
            )
    return value_hash(marks)[:12]


def _matches(folder: Path, pattern: str) -> list[str]:
    if (folder / pattern).is_file():  # a name may hold brackets or stars of its own
        return [str(folder / pattern)]
    # Unlike Path.glob, this passes over hidden files, such as unfinished downloads.
    paths = (folder / name for name in glob.glob(pattern, root_dir=folder))  # noqa: PTH207
    return sorted(str(path) for path in paths if path.is_file())
