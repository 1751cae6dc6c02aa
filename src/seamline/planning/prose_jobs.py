"""The files and parameters of the jobs that download and build the prose corpus."""

from pathlib import Path

from seamline.config.sources import ProseSources
from seamline.corpora.prose.layout import WHOLE_DOCUMENTS_FILE, paragraphs_file
from seamline.runtime.paths import ROOT

PROSE = "results/prose"
REPOSITORIES = "results/downloads/repositories"


def built_files(sources: ProseSources) -> list[str]:
    """Return the files that a build writes, in the order that a pattern finds in `data_dir`."""
    names = [WHOLE_DOCUMENTS_FILE, *map(paragraphs_file, sources.genres)]
    return [f"{PROSE}/{name}" for name in sorted(names)]


def archives(sources: ProseSources) -> list[str]:
    """Return the path of each repository's download."""
    return [f"{REPOSITORIES}/{repository}.zip" for repository in sources.repositories]


def lists(sources: ProseSources) -> dict[str, str]:
    """Return the paths of the list of documents and of the list of withheld paragraphs."""
    folder = Path(sources.lists).expanduser() if sources.lists else ROOT / "resources" / "prose"
    return {"documents": str(folder / "documents.txt.gz"), "withheld": str(folder / "withheld.txt")}


def build_settings(sources: ProseSources) -> str:
    """Return the sources as JSON, without the locations, which do not bear on the corpus."""
    return sources.model_copy(update={"host": "", "lists": None}).model_dump_json()
