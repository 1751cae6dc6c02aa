"""A reader for each source. It yields the listed documents, each as a name and its blocks."""

from collections.abc import Callable, Iterator

from seamline.corpora.prose.archive import Archive
from seamline.corpora.prose.blocks import Block
from seamline.corpora.prose.sources import (
    biology,
    blog18f,
    fairytales,
    medquad,
    onestop,
    openstax,
    speeches,
    standardebooks,
    wikipedia,
)

# The names are those of the genre's documents, in the list's order.
Reader = Callable[[Archive, list[str]], Iterator[tuple[str, list[Block]]]]

READERS: dict[str, Reader] = {
    "biology": biology.read,
    "blog18f": blog18f.read,
    "fairytales": fairytales.read,
    "medquad": medquad.read,
    "onestop": onestop.read,
    "openstax": openstax.read,
    "speeches": speeches.read,
    "standardebooks": standardebooks.read,
    "wikipedia": wikipedia.read,
}
