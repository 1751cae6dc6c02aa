"""The posts of 18F's blog, in Markdown."""

from collections.abc import Iterator

from seamline.corpora.prose.archive import Archive
from seamline.corpora.prose.blocks import Block
from seamline.corpora.prose.markup import page_blocks


def read(archive: Archive, names: list[str]) -> Iterator[tuple[str, list[Block]]]:
    """Yield the name and the blocks of each listed post."""
    for path in archive.paths():
        if path.stem in names:
            yield path.stem, list(page_blocks(archive.text(path)))
