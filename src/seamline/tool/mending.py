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

Skipped = tuple[Located, str]  # a finding that is not applied, and the reason


class Mended(NamedTuple):
    content: bytes  # of the whole file, in its own format and encoding
    applied: list[Located]
    skipped: list[Skipped]


class _Mend(NamedTuple):
    finding: Located
    move: Move


def why_unwritable(file: ReadFile) -> str | None:
    """Return why a mended copy of the file cannot be written, or None if it can."""
    if file.format in READ_ONLY:
        return f"{READ_ONLY[file.format]} is only read, and never written"
    return None if file.format in WRITTEN_BACK else "it holds records, and is no document"


def mended(file: ReadFile, findings: Iterable[Located]) -> Mended:
    """Return the file with these of its findings applied, and nothing else changed.

    No text is ever deleted, so a stray whose place is unknown stays. Of two findings that concern
    the same text, the likelier is applied.
    """
    reason = why_unwritable(file)
    if reason:
        raise SeamlineError(f"{file.name} cannot be mended: {reason}")
    [document] = file.documents
    mends: list[_Mend] = []
    skipped: list[Skipped] = []
    for finding in sorted(findings, key=lambda finding: -finding.finding.probability):
        try:
            mends.append(_mend_of(finding, earlier=mends))
        except ImmovableError as error:
            skipped.append((finding, str(error)))
    try:
        content = _saved(document, mends)
    except SeamlineError:  # so that one move which the format refuses does not stop the others
        mends, refused = _savable(document, mends)
        skipped += refused
        content = _saved(document, mends)
    applied = sorted((mend.finding for mend in mends), key=lambda finding: finding.span)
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


def _mend_of(finding: Located, earlier: Sequence[_Mend]) -> _Mend:
    """Return the mend of a finding, or raise an error if it has none or it clashes with another."""
    if finding.destination is None:
        raise ImmovableError("its place is not known, and no text is ever deleted")
    move = move_of(finding.document, finding.span, finding.destination.offset)
    if any(move.clashes_with(mend.move) for mend in earlier):
        raise ImmovableError("another mend changes the same text; check the result again")
    return _Mend(finding, move)


def _saved(document: Document, mends: Sequence[_Mend]) -> bytes:
    """Return the content of the document's file after these mends."""
    return document.saved([edit for mend in mends for edit in mend.move.edits])


def _savable(document: Document, mends: Sequence[_Mend]) -> tuple[list[_Mend], list[Skipped]]:
    """Return the mends that can be saved together, and the findings of the others."""
    accepted: list[_Mend] = []
    refused = []
    for mend in mends:
        try:
            _saved(document, [*accepted, mend])
        except SeamlineError:
            refused.append((mend.finding, "moving it would alter other text or its formatting"))
        else:
            accepted.append(mend)
    return accepted, refused
