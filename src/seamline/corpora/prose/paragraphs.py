"""Choosing the paragraphs of a document that become puzzles by themselves."""

import zlib
from itertools import islice

from seamline.corpora.prose.blocks import Block
from seamline.corpora.prose.quality import stands_alone

# Long documents would otherwise crowd out the rest.
MOST_PER_DOCUMENT = {"wikipedia": 8, "speeches": 20}


def choose_paragraphs(genre: str, name: str, blocks: list[Block]) -> list[str]:
    """Return the paragraphs that can stand alone, in reading order.

    If the genre has a cap, they are those nearest to one place. That place follows from the
    document's name, and is counted in blocks, empty ones included.
    """
    centre = zlib.crc32(name.encode()) / 2**32 * len(blocks)
    nearest_first = sorted(range(len(blocks)), key=lambda index: abs(index - centre))
    suitable = (index for index in nearest_first if stands_alone(blocks[index]))
    chosen = islice(suitable, MOST_PER_DOCUMENT.get(genre))
    return [blocks[index].text for index in sorted(chosen)]
