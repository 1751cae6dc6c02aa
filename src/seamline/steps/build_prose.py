"""Build the prose corpus from its downloaded repositories."""

from pathlib import Path

from seamline.config.sources import ProseSources
from seamline.corpora.prose.building import ProseBuilder
from seamline.corpora.prose.lists import read_document_names, read_withheld
from seamline.steps.command import run


def main(
    sources: ProseSources, archives: list[Path], documents: Path, withheld: Path, output: Path
) -> None:
    """Build the corpus in `output`. `archives` are in the order of the sources' repositories."""
    archive_of = dict(zip(sources.repositories, archives, strict=True))
    names = read_document_names(documents)
    ProseBuilder(sources, archive_of, names, read_withheld(withheld)).build(output)


if __name__ == "__main__":
    run(main)
