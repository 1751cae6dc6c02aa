"""Telling prose from what only looks like it in any format: references, titles and bylines."""

import re
from dataclasses import replace

from seamline.documents.blocks import Block, Kind, Role
from seamline.text.layout import has_stop

# A sentence's stop. The dot in "example.com" is none.
_STOP = re.compile(r"[.!?…](?![^\W\d])|[\u3002\uff01\uff1f]")
# The heading of a list of references: "References", "## 7. Bibliography" or "**Works cited:**".
_REFERENCES_HEADING = re.compile(
    r"[#*_ \d.]{0,12}(?:references|reference list|bibliography|(?:works|literature) cited)[*_: ]*",
    re.IGNORECASE,
)
# How an entry in such a list opens: "[12]", "12. " or "van Dijk, T.".
_ENTRY_OPENING = re.compile(r"\[\w{1,12}\]|\d{1,3}[.)]\s|[^\s,]{1,30}(?: [^\s,]{1,30})?, [A-Z]\.")
# "Lee and Kim (2020). Moss". A title follows the year, where prose would go on with a verb.
_AUTHORS_AND_YEAR = re.compile(
    r"(?:(?:[A-Z]\S*|and|&|of|for|et al\.) )+\((?:\d{4}[^()]{0,20}|n\.d\.)\)[.,:]? \W?[A-Z]"
)
# Verbs and pronouns, which are common in prose and rare in an entry.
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
    """Mark the entries under a heading such as "References". Other text there stays prose."""
    is_under_the_heading = False
    for block in blocks:
        if block.kind not in (Kind.PROSE, Kind.HEADING, Kind.FRAGMENT, Kind.LIST):
            continue
        text = block.read().strip()
        first_line, _, rest = text.partition("\n")
        if block.kind is not Kind.LIST and _REFERENCES_HEADING.fullmatch(first_line.strip()):
            is_under_the_heading = True
            if not rest:
                block.kind = Kind.HEADING
            elif _is_an_entry(rest.strip()):
                block.kind = Kind.REFERENCE
        elif block.kind is Kind.HEADING or _is_a_title(block, text):
            is_under_the_heading = False
        elif is_under_the_heading and (block.kind is Kind.LIST or _is_an_entry(text)):
            block.kind = Kind.REFERENCE


def _is_a_title(block: Block, text: str) -> bool:
    return block.kind is not Kind.LIST and not _STOP.search(text) and not _is_an_entry(text)


def _is_an_entry(text: str) -> bool:
    """Return whether a text looks like an entry in a list of references."""
    if _ENTRY_OPENING.match(text) or _AUTHORS_AND_YEAR.match(text[:200]):
        return True
    words = text.split()
    names_and_numbers = [word for word in words if not word.islower() or "/" in word]
    has_a_number_or_address = bool(re.search(r"\d{4}|/", text))
    is_mostly_names = len(names_and_numbers) >= ENTRY_SHARE * len(words)
    return has_a_number_or_address and is_mostly_names and not _OF_PROSE.search(text)


def _mark_fragments(blocks: list[Block]) -> None:
    """Mark each paragraph without a stop as a fragment, unless the writer uses no stops."""
    prose = [block for block in blocks if block.kind is Kind.PROSE]
    unended = [block for block in prose if not _STOP.search(block.read())]
    if len(unended) < len(prose):
        for block in unended:
            block.kind = Kind.FRAGMENT


def _mark_half_sentences(blocks: list[Block]) -> None:
    """Mark the paragraphs that share a sentence with a list, an equation or the like."""
    for index, block in enumerate(blocks):
        if block.kind is not Kind.PROSE:
            continue
        follows_a_display = index > 0 and blocks[index - 1].kind in _SET_OFF
        precedes_a_display = index + 1 < len(blocks) and blocks[index + 1].kind in _SET_OFF
        text = block.read().strip()
        block.ends_midway = text.endswith(":") or (precedes_a_display and not has_stop(text))
        if follows_a_display and _opens_in_lower_case(block, text):
            block.opens_midway = True


def _opens_in_lower_case(block: Block, text: str) -> bool:
    """Return whether a paragraph opens with a plain small letter, though it uses capitals."""
    first = next(piece for piece in block.pieces if piece.read.strip())
    return first.role is Role.TEXT and text[0].islower() and not text.islower()
