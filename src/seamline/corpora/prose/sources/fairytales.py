"""FairytaleQA's stories: a table for each, with a section of some paragraphs in a row."""

import csv
import io
import re
from collections.abc import Iterator

from seamline.corpora.prose.archive import Archive
from seamline.corpora.prose.blocks import Block
from seamline.corpora.prose.quality import block_of

_TYPED_DASH = re.compile(" *-- *")
_BLANK_LINE = re.compile(r"\n\s*\n")
_DASH_AS_HYPHEN = re.compile(
    r"""[,;!?'"]- | -['"]
      | \w-(?:and|but|for|the|an?|he|she|it|I|you|they|we|that|which|as|so|if|go|not?|all)\b(?!-)
      | (?<!-)\b(?:and|but|it|him|her|me|you|them|was|is|do|said)-(?!\w+-)""",
    re.VERBOSE,
)


def read(archive: Archive, names: list[str]) -> Iterator[tuple[str, list[Block]]]:
    """Yield the name and the blocks of each listed story."""
    for path in archive.paths():
        name = path.stem.removesuffix("-story")
        if name in names:
            rows = csv.DictReader(io.StringIO(archive.text(path).lstrip("\ufeff")))
            story = "\n\n".join(row["text"].strip() for row in rows)
            paragraphs = _BLANK_LINE.split(_TYPED_DASH.sub("—", story))
            yield name, [block_of(paragraph, _DASH_AS_HYPHEN) for paragraph in paragraphs]
