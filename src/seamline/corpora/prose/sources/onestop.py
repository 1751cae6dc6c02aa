"""OneStopEnglish's news articles at the advanced level, with a paragraph a line."""

import re
from collections.abc import Iterator

from seamline.corpora.prose.archive import Archive
from seamline.corpora.prose.blocks import Block
from seamline.corpora.prose.quality import block_of
from seamline.corpora.prose.wording import words_of

# The text comes from PDF files, which left a space after most ligatures.
_LIGATURE = re.compile("([\ufb01\ufb02]) ?")
_LETTERS = {"\ufb01": "fi", "\ufb02": "fl"}


def read(archive: Archive, names: list[str]) -> Iterator[tuple[str, list[Block]]]:
    """Yield the name and the blocks of each listed article."""
    for path in archive.paths():
        name = "-".join(words_of(path.stem.removesuffix("-adv")))
        if name in names:
            article = _LIGATURE.sub(lambda match: _LETTERS[match[1]], archive.text(path))
            yield name, [block_of(line) for line in article.split("\n")]
