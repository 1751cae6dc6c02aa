"""OpenStax's *Biology*, in Markdown, where a document is a module."""

import re
from collections.abc import Iterator

from seamline.corpora.prose.archive import Archive
from seamline.corpora.prose.blocks import Block, Kind
from seamline.corpora.prose.markup import HOLE, page_blocks
from seamline.corpora.prose.sources.openstax import OBJECTIVES

_END_MATTER = re.compile(r"\n#+ (?:Art Connections?|Review Questions|Free Response|Glossary)\n")
_TASK_BOX = re.compile(
    r'<div data-type="note"[^>]*(?:interactive|art-connection).*?\n\n</div>', re.DOTALL
)


def read(archive: Archive, names: list[str]) -> Iterator[tuple[str, list[Block]]]:
    """Yield the name and the blocks of each listed module."""
    for path in archive.paths():
        name = f"biology/{path.stem}"
        if name in names:
            yield name, list(_blocks(archive.text(path)))


def _blocks(page: str) -> Iterator[Block]:
    """Yield a module's blocks up to its end matter. Tasks and objectives are not prose."""
    exposition = _END_MATTER.split(page)[0]
    for block in page_blocks(_TASK_BOX.sub(HOLE, exposition)):
        yield Block(Kind.OTHER, block.text) if OBJECTIVES in block.text else block
