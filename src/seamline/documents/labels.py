"""What opens a paragraph without being part of its first sentence: a number, "Note:", a title."""

import re

from seamline.documents.blocks import Block, Role
from seamline.text.layout import has_stop
from seamline.text.splitting import Span

LONGEST_TITLE = 60  # characters; a longer line may have been broken only to wrap it
_LABEL = re.compile(
    r"""(?: (?: \d{1,3}(?:\.\d{1,3})*[.)]? (?=\t)     # 2.1 before a tab
              | \d{1,3}(?:\.\d{1,3})*[.)]             # 2.1.
              | \(?[a-z\d]\)                          # (a)
              | [•◦▪‣·●]
              | [A-Z][\w'’]*(?:[ ][\w'’]+){0,2}:      # Please note:
            ) \s+
          | (?:Dear|Hi|Hello)\b[^\n!?]{0,40},[ \r]*\n\s*  # a letter's greeting
        ) (?=["“‘]?[A-Z])""",
    re.VERBOSE,
)


def without_label(block: Block, sentences: list[Span]) -> list[Span]:
    """Return the sentences with the first cut from its label, unless the others have one too."""
    labels = [_LABEL.match(block.read_with_all_spaces(span)) for span in sentences[:3]]
    if not labels or not labels[0] or any(labels[1:]):
        return sentences
    label = labels[0].group().rstrip()
    start = _start_after_label(block, sentences[0], len(label))
    if start is None:
        return sentences
    return [(start, sentences[0][1]), *sentences[1:]]


def _start_after_label(block: Block, sentence: Span, label_length: int) -> int | None:
    """Return where in the source a sentence goes on after its label, with any opening markup."""
    remaining = label_length  # of the label's characters
    for piece in block.pieces_in(sentence):
        after_the_label = piece.read[remaining:].lstrip()
        if piece.role is Role.TEXT and after_the_label:
            return piece.end - len(after_the_label)
        if remaining == 0 and piece.role is not Role.CLOSE and not piece.read.isspace():
            return piece.start
        remaining = max(0, remaining - len(piece.read))
    return None


def set_off_title(block: Block) -> None:
    """Where line breaks are the writer's own, end a sentence after a title on the first line."""
    title, _, rest = block.read().strip().partition("\n")
    is_a_title = len(title) <= LONGEST_TITLE and not has_stop(title) and title[-1:] not in ",;:"
    is_followed_by_a_sentence = rest.lstrip()[:1].isupper() and has_stop(rest)
    if not (is_a_title and is_followed_by_a_sentence):
        return
    has_begun = False
    for index, piece in enumerate(block.pieces):
        if has_begun and piece.read == "\n":
            block.pieces[index] = piece._replace(read="\u2029")  # Unicode's end of a paragraph
            block.opens_midway = True
            return
        if piece.read.strip():
            has_begun = True
