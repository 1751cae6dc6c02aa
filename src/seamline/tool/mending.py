"""Acting on findings: a document with their sentences moved, or with a comment on each."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from seamline.documents.document import Document
from seamline.documents.formats import READ_ONLY
from seamline.documents.moving import ImmovableError, Move, move_of
from seamline.errors import SeamlineError
from seamline.inputs.passages import ReadFile
from seamline.tool.findings import Located

WRITTEN_BACK = ("text", "markdown", "docx")


class Mended(NamedTuple):
    content: bytes  # of the whole file, in its own format and encoding
    applied: list[Located]
    skipped: list[tuple[Located, str]]  # each with the reason


def why_unwritable(file: ReadFile) -> str | None:
    if file.format in READ_ONLY:
        return f"{READ_ONLY[file.format]} is only read, and never written"
    return None if file.format in WRITTEN_BACK else "it holds records, and is no document"


def mended(file: ReadFile, findings: Iterable[Located]) -> Mended:
    """Return the file with these of its findings applied, and nothing else changed.

    No text is ever deleted, so a stray whose place is unknown stays. Of two findings that concern
    the same text, the likelier is applied.
    """
    if reason := why_unwritable(file):
        raise SeamlineError(f"{file.name} cannot be mended: {reason}")
    [document] = file.documents
    moves: list[tuple[Located, Move]] = []
    skipped: list[tuple[Located, str]] = []
    for finding in sorted(findings, key=lambda finding: -finding.finding.probability):
        try:
            moves.append((finding, _move(finding, [move for _, move in moves])))
        except ImmovableError as error:
            skipped.append((finding, str(error)))
    try:
        content = _saved(document, moves)
    except SeamlineError:  # so that one move which the format refuses does not stop the others
        moves, refused = _accepted(document, moves)
        skipped += refused
        content = _saved(document, moves)
    applied = sorted((finding for finding, _ in moves), key=lambda finding: finding.span)
    return Mended(content, applied, sorted(skipped, key=lambda pair: pair[0].span))


def commented(file: ReadFile, findings: Iterable[Located]) -> bytes:
    """Return a Word file with a comment on each of these of its findings."""
    from seamline.documents.word.document import WordDocument

    document = file.documents[0] if file.documents else None
    if not isinstance(document, WordDocument):
        raise SeamlineError(f"comments need a Word file, and {file.name} is none")
    return document.commented([(finding.span, _comment(finding)) for finding in findings])


def _comment(finding: Located) -> str:
    opening = "This sentence"
    if finding.block.is_aside:  # Word allows no comment in a text box, so it is beside it
        opening = f'In the text box, "{finding.sentence}"'
    return f"{opening} {finding.advice} ({finding.finding.probability:.0%})."


def _move(finding: Located, earlier: Sequence[Move]) -> Move:
    if finding.destination is None:
        raise ImmovableError("its place is not known, and no text is ever deleted")
    move = move_of(finding.document, finding.span, finding.destination.offset)
    if any(map(move.clashes_with, earlier)):
        raise ImmovableError("another mend changes the same text; check the result again")
    return move


def _saved(document: Document, moves: Sequence[tuple[Located, Move]]) -> bytes:
    return document.saved([edit for _, move in moves for edit in move.edits])


def _accepted(
    document: Document, moves: Sequence[tuple[Located, Move]]
) -> tuple[list[tuple[Located, Move]], list[tuple[Located, str]]]:
    """Return the moves that can be saved together, and the other findings with the reason."""
    accepted: list[tuple[Located, Move]] = []
    refused = []
    for finding, move in moves:
        try:
            _saved(document, [*accepted, (finding, move)])
        except SeamlineError:
            refused.append((finding, "moving it would alter other text or its formatting"))
        else:
            accepted.append((finding, move))
    return accepted, refused
