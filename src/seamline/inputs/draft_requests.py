"""What `order` and `insert` are asked about a whole draft."""

from contextlib import suppress

from seamline.documents.blocks import Block
from seamline.documents.document import Document
from seamline.documents.sentences import movable_groups
from seamline.errors import SeamlineError, note_once
from seamline.inputs.requests import ToInsert, ToOrder, to_insert
from seamline.inputs.slots import DraftSlots
from seamline.text import limits
from seamline.text.layout import plain_text
from seamline.text.lists import labels_of, without_list_marks
from seamline.text.marks import MARK, Marked, find_marks
from seamline.text.splitting import BLANK_LINE


def paragraphs_to_order(document: Document) -> list[ToOrder]:
    """Return a request for each paragraph in which something can move."""
    requests = (_to_order(document, number, block) for number, block in enumerate(document.prose))
    return [request for request in requests if len(request.sentences) > 1]


def _to_order(document: Document, number: int, block: Block) -> ToOrder:
    document.check_limits(block)
    sentences = document.whole_sentences(block)
    groups = movable_groups(block, sentences)
    if len(sentences) > max(1, len(groups)):
        note_once(
            f"{document.name_of(block.span[0])}: sentences that a link, a comment or other "
            "markup runs across are not parted"
        )
    spans = [(group[0][0], group[-1][1]) for group in groups]
    texts = [document.sentence_text(block, span) for span in spans]
    readings = without_list_marks([plain_text(block.read(span)) for span in spans])
    return ToOrder(number, texts, readings, labels_of(texts), paragraph=block, spans=spans)


def draft_to_insert(
    document: Document, sentence: str, marks: str, is_written_back: bool = False
) -> ToInsert:
    """Marks are deleted, so a draft that is written back has them only if the user names them."""
    if not document.prose:
        raise SeamlineError("the draft has no paragraph of prose")
    if is_written_back and marks == "auto":
        _say_if_marks_are_kept(document)
        marks = "none"
    if marked := _marks_in(document, marks):
        slots = DraftSlots.of_marks(document, marked)
    else:
        sentences = [span for block in document.prose for span in document.whole_sentences(block)]
        slots = DraftSlots.of_gaps(document, sentences)
    return to_insert(0, slots, sentence, limits.DRAFT_SENTENCES)


def _marks_in(document: Document, kind: str) -> Marked | None:
    return None if kind == "none" else find_marks(document.bare_prose(), kind)


def _say_if_marks_are_kept(document: Document) -> None:
    marks = MARK.finditer(document.bare_prose())
    first, second = next(marks, None), next(marks, None)
    if first and second:
        note_once(
            f"{first[0]} and the like stay in the draft as text; if they mark slots, name their "
            "kind with --marks letters, numbers or symbols"
        )


def is_one_passage(text: str, marks: str) -> bool:
    """Whether its marks run on across blank lines, which otherwise separate questions."""
    blocks = [block for block in BLANK_LINE.split(text) if block.strip()]
    if len(blocks) < 2:
        return False
    with suppress(SeamlineError):
        if all(find_marks(block, marks) for block in blocks):
            return False
    with suppress(SeamlineError):
        if MARK.search(text) and find_marks(text, marks):
            return True
    note_once("each paragraph is answered apart; --format markdown reads them as one draft")
    return False
