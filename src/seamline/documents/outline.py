"""Telling prose from what only looks like it in any format: references, titles and bylines."""

import re
from dataclasses import replace

from seamline.documents.blocks import Block, Kind, Role
from seamline.text.layout import has_stop

_STOP = re.compile(r"[.!?…](?![^\W\d])|[\u3002\uff01\uff1f]")
_REFERENCES = re.compile(
    r"[#*_ \d.]{0,12}(?:references|reference list|bibliography|(?:works|literature) cited)[*_: ]*",
    re.IGNORECASE,
)
_ENTRY_OPENING = re.compile(r"\[\w{1,12}\]|\d{1,3}[.)]\s|[^\s,]{1,30}(?: [^\s,]{1,30})?, [A-Z]\.")
# A title follows the year, where prose that cites a source goes on with a verb.
_DATED = re.compile(
    r"(?:(?:[A-Z]\S*|and|&|of|for|et al\.) )+\((?:\d{4}[^()]{0,20}|n\.d\.)\)[.,:]? \W?[A-Z]"
)
_OF_PROSE = re.compile(
    r"\b(?:was|were|is|are|ha[sd]|He|She|They|We|It|[a-z]+ed (?:the|an?|to|that))\b"
)
ENTRY_SHARE = 0.35  # of an entry's words, the names, numbers and addresses; prose has about a tenth
_SET_OFF = (Kind.CODE, Kind.MATHS, Kind.LIST, Kind.QUOTATION, Kind.TABLE)


def outlined(parsed: list[Block]) -> list[Block]:
    """Return copies of a format's blocks, with the kinds that their words and neighbours show."""
    blocks = [replace(block) for block in parsed]
    _mark_references(blocks)
    _mark_fragments(blocks)
    _mark_half_sentences(blocks)
    return blocks


def _mark_references(blocks: list[Block]) -> None:
    """Under a heading that announces them, only what looks like an entry is one."""
    is_announced = False
    for block in blocks:
        if block.kind not in (Kind.PROSE, Kind.HEADING, Kind.FRAGMENT, Kind.LIST):
            continue
        text = block.read().strip()
        first_line, _, rest = text.partition("\n")
        if block.kind is not Kind.LIST and _REFERENCES.fullmatch(first_line.strip()):
            is_announced = True
            if not rest:
                block.kind = Kind.HEADING
            elif _is_an_entry(rest.strip()):
                block.kind = Kind.REFERENCE
        elif block.kind is Kind.HEADING or _is_a_title(block, text):
            is_announced = False
        elif is_announced and (block.kind is Kind.LIST or _is_an_entry(text)):
            block.kind = Kind.REFERENCE


def _is_a_title(block: Block, text: str) -> bool:
    return block.kind is not Kind.LIST and not _STOP.search(text) and not _is_an_entry(text)


def _is_an_entry(text: str) -> bool:
    if _ENTRY_OPENING.match(text) or _DATED.match(text[:200]):
        return True
    words = text.split()
    unusual = [word for word in words if not word.islower() or "/" in word]
    has_a_number_or_address = bool(re.search(r"\d{4}|/", text))
    is_mostly_names = len(unusual) >= ENTRY_SHARE * len(words)
    return has_a_number_or_address and is_mostly_names and not _OF_PROSE.search(text)


def _mark_fragments(blocks: list[Block]) -> None:
    """A block without a stop is no prose, unless the writer uses none at all."""
    prose = [block for block in blocks if block.kind is Kind.PROSE]
    unended = [block for block in prose if not _STOP.search(block.read())]
    if len(unended) < len(prose):
        for block in unended:
            block.kind = Kind.FRAGMENT


def _mark_half_sentences(blocks: list[Block]) -> None:
    """A sentence may lead into a list, or go on after an equation."""
    for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        if block.kind is not Kind.PROSE:
            continue
        text = block.read().strip()
        leads_in = after is not None and after.kind in _SET_OFF and not has_stop(text)
        block.ends_midway = leads_in or text.endswith(":")
        if before is not None and before.kind in _SET_OFF:
            first = next(piece for piece in block.pieces if piece.read.strip())
            is_plain_text = first.role is Role.TEXT
            block.opens_midway |= is_plain_text and text[0].islower() and not text.islower()
