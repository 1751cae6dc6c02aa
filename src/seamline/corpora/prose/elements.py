"""What the readers of XML share."""

from xml.etree.ElementTree import Element

from seamline.corpora.prose.blocks import LOST, Block, Kind
from seamline.corpora.prose.wording import squeezed


def name_of(element: Element) -> str:
    """Return the tag without its namespace."""
    return element.tag.rpartition("}")[2]


def whole_block(kind: Kind, element: Element) -> Block:
    """Return all the text of an element as one block. A picture has none, and still counts."""
    return Block(kind, squeezed("".join(element.itertext())) or LOST)
