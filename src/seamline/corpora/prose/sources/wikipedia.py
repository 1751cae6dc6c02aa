"""Wikipedia's articles, as WikiExtractor writes them: a paragraph or a heading a line."""

import re
from collections.abc import Iterator

from seamline.corpora.prose.archive import Archive
from seamline.corpora.prose.blocks import Block, Kind
from seamline.corpora.prose.quality import block_of
from seamline.corpora.prose.wording import squeezed

# The extractor ends a heading with a full stop, so only its length tells it from a sentence.
HEADING_CHARACTERS = 80

_ARTICLE = re.compile(r'<doc id="(\d+)"[^\n]*>\n(.*?)</doc>', re.DOTALL)
# The extractor dropped templates, most of which held a measurement: "a river about long".
_LOST_TEMPLATE = re.compile(
    r"""[ ][ ]
      | \b(?:
          (?:of|about|approximately|around|to|at|over|than|from|between|by|nearly|roughly|only
            |some|almost|is|was|are)
          [ ](?: (?:long|wide|tall|high|thick|deep)(?:[,.]|[ ]and\b)
               | in[ ](?:length|width|height|diameter|area|size|depth|altitude)\b )
        | (?:of|approximately|than|from|at|between|roughly|nearly|with|the|an?)
          [ ](?:of|and|to|in|at|per|is|was|from|with)\b(?!-)
        | (?:of|approximately|than|roughly|nearly|the|an|and|or|between|averages?|reaching
            |measures?|covers?|up[ ]to)[.,;)]
        | (?:about|approximately|around|roughly|some|only|located|lies|situated|is|over|nearly)
          [ ](?:(?:north|south)(?:-?(?:east|west))?|east|west)[ ]of\b
        | (?:about|approximately|around|roughly|some|nearly|to)
          [ ](?:of|from|away|above[ ]sea|below[ ]sea|per)\b
        | As[ ]of, )
      | \d[ ](?:e\d|(?:acre|sqmi|sqft|sqkm|cuft|cuyd|k?m[23]|USgal|impgal|oilbbl|LT|ST|C|F)\b)""",
    re.VERBOSE,
)


def read(archive: Archive, names: list[str]) -> Iterator[tuple[str, list[Block]]]:
    """Yield the page id and the blocks of each listed article."""
    page_ids = set(names)
    for path in archive.paths():
        for page_id, body in _ARTICLE.findall(archive.text(path)):
            if page_id in page_ids:
                yield page_id, [_block(line) for line in body.split("\n")]


def _block(line: str) -> Block:
    text = squeezed(line)
    if text.endswith(".") and len(text) <= HEADING_CHARACTERS:
        return Block(Kind.HEADING, text.removesuffix("."))
    return block_of(line, _LOST_TEMPLATE)
