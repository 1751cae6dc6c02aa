"""Transcripts of the US presidents' speeches, with a paragraph a line."""

import html
import re
from collections.abc import Iterator

from seamline.corpora.prose.archive import Archive
from seamline.corpora.prose.blocks import Block, Kind
from seamline.corpora.prose.quality import block_of
from seamline.corpora.prose.wording import squeezed

_AUDIENCE = re.compile(r" *[(\[](?:applause|laughter)[a-z .]*[)\]]", re.IGNORECASE)
_TYPED_DASH = re.compile(" *-- *")
_QUESTION_OR_CAPITALS = re.compile(r"\s*(?:Q\b|[A-Z. ]{6})")  # another speaker, or a title


def read(archive: Archive, names: list[str]) -> Iterator[tuple[str, list[Block]]]:
    """Yield the name and the blocks of each listed speech, without the audience's reactions."""
    for path in archive.paths():
        if path.stem in names:
            transcript = html.unescape(archive.text(path))
            transcript = _AUDIENCE.sub("", transcript)
            transcript = _TYPED_DASH.sub("—", transcript)
            # The last, empty line counts towards the place from which paragraphs are taken.
            lines = [*transcript.split("\n"), ""]
            yield path.stem, [_block(line) for line in lines]


def _block(line: str) -> Block:
    if _QUESTION_OR_CAPITALS.match(line):
        return Block(Kind.OTHER, squeezed(line))
    return block_of(line)
