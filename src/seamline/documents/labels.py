"""What opens a paragraph without being part of its first sentence: a number, "Note:", a title."""

import re

from seamline.documents.blocks import Block, Role
from seamline.text.layout import has_stop
from seamline.text.splitting import Span

LONGEST_TITLE = 60  # characters; a longer line may have been broken only to wrap it
_LABEL = re.compile(
    r"""(?: (?: \d{1,3}(?:\.\d{1,3})*[.)]? (?=\t) | \d{1,3}(?:\.\d{1,3})*[.)]
              | \(?[a-z\d]\) | [•◦▪‣·●] | [A-Z][\w'’]*(?:[ ][\w'’]+){0,2}: ) \s+
          | (?:Dear|Hi|Hello)\b[^\n!?]{0,40},[ \r]*\n\s* )
        (?=["“‘]?[A-Z])""",
    re.VERBOSE,
)


def without_label(block: Block, sentences: list[Span]) -> list[Span]:
    """Return the sentences with the first cut from its label, unless the others have one too."""
    labels = [_LABEL.match(_unjoined(block, span)) for span in sentences[:3]]
    if not (labels and labels[0]) or any(labels[1:]):
        return sentences
    left, start = len(labels[0][0].rstrip()), None
    for piece in block.pieces_in(sentences[0]):
        rest = piece.read[left:].lstrip()
        is_past = left == 0
        left = max(0, left - len(piece.read))
        if rest and piece.role is Role.TEXT:
            start = piece.end - len(rest)
        elif is_past and piece.role is not Role.CLOSE and not piece.read.isspace():
            start = piece.start
        if start is not None:
            return [(start, sentences[0][1]), *sentences[1:]]
    return sentences


def _unjoined(block: Block, span: Span) -> str:
    return "".join(piece.read for piece in block.pieces_in(span))


def set_off_title(block: Block) -> None:
    """Where line breaks are the writer's own, end a sentence after a title on the first line."""
    title, _, rest = block.read().strip().partition("\n")
    is_a_title = len(title) <= LONGEST_TITLE and not has_stop(title) and title[-1:] not in ",;:"
    if not (is_a_title and rest.lstrip()[:1].isupper() and has_stop(rest)):
        return
    has_begun = False
    for index, piece in enumerate(block.pieces):
        if has_begun and piece.read == "\n":
            block.pieces[index] = piece._replace(read="\u2029")  # Unicode's end of a paragraph
            block.opens_midway = True
            return
        has_begun |= bool(piece.read.strip())
