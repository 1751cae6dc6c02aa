"""What `order` and `insert` are asked about a whole draft."""

from contextlib import suppress
from dataclasses import dataclass

from seamline.documents.blocks import Block
from seamline.documents.document import Document
from seamline.documents.moving import ImmovableError, move_of
from seamline.documents.sentences import movable_groups
from seamline.errors import SeamlineError, note_once
from seamline.inputs.requests import ToInsert, ToOrder, to_insert
from seamline.inputs.slots import DraftSlots
from seamline.text import limits
from seamline.text.edits import Edit
from seamline.text.layout import plain_text
from seamline.text.lists import labels_of, without_list_marks
from seamline.text.marks import MARK, Marked, find_marks
from seamline.text.splitting import BLANK_LINE, Span


def paragraphs_to_order(document: Document) -> list[ToOrder]:
    """Return a request for each paragraph in which something can move."""
    requests = (_to_order(document, number, block) for number, block in enumerate(document.prose))
    return [request for request in requests if len(request.sentences) > 1]


def _to_order(document: Document, number: int, block: Block) -> ToOrder:
    """Return the request for a paragraph. Sentences that markup runs across move as one."""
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
    """Return the request to put a sentence into a draft, or to move it if the draft has it.

    The marks of slots are deleted. So in a draft that is written back, they count as marks only if
    the user names their kind.
    """
    if not document.prose:
        raise SeamlineError("the draft has no paragraph of prose")
    held = held_sentence(document, sentence)
    if held:
        return _to_move(document, held, marks)
    if is_written_back and marks == "auto":
        _say_if_marks_are_kept(document)
        marks = "none"
    marked = _marks_in(document, marks)
    if marked:
        slots = DraftSlots.of_marks(document, marked)
    else:
        slots = DraftSlots.of_gaps(document, _sentence_spans(document))
    return to_insert(0, slots, sentence, limits.DRAFT_SENTENCES)


def _sentence_spans(document: Document) -> list[Span]:
    return [span for block in document.prose for span in document.whole_sentences(block)]


def held_sentence(document: Document, sentence: str) -> Span | None:
    """Return where the draft's prose already has this sentence, whatever its markup and spacing."""
    wanted = _wording(document.words_of_new(sentence)), _wording(sentence)
    spans = [
        span
        for block in document.prose
        for span in document.whole_sentences(block)
        if _wording(block.read(span)) in wanted or _wording(block.shown(span)) in wanted
    ]
    if len(spans) > 1:
        places = " and ".join(dict.fromkeys(document.name_of(start) for start, _ in spans[:2]))
        raise SeamlineError(f"the draft has this sentence twice already, at {places}; delete one")
    return spans[0] if spans else None


def _wording(sentence: str) -> str:
    """Return a sentence in the form in which two are compared: plain, without its full stop."""
    return plain_text(sentence).rstrip(". ")


def _to_move(document: Document, held: Span, marks: str) -> ToInsert:
    """Return the request to move the draft's sentence at `held` to a gap between the others."""
    place = document.name_of(held[0])
    if marks not in ("auto", "none"):
        raise SeamlineError(f"the draft has this sentence at {place}; to move it, omit --marks")
    others = [span for span in _sentence_spans(document) if span != held]
    if not others:
        raise SeamlineError("the draft has no other sentence than this one")
    note_once(f"the draft has this sentence at {place}, so it is moved and not added")
    slots = _SlotsOfAMove(**vars(DraftSlots.of_gaps(document, others)), held=held)
    paragraph = document.prose[document.paragraph_at(held[0])]
    sentence = document.sentence_text(paragraph, held)
    return to_insert(0, slots, sentence, limits.DRAFT_SENTENCES)


@dataclass(frozen=True)
class _SlotsOfAMove(DraftSlots):
    """The slots between a draft's other sentences, to which the one at `held` may move."""

    held: Span

    def edits(self, chosen: dict[int, str], side: int = 0) -> list[Edit]:
        """Return the edits that take the sentence from its place to the one chosen slot."""
        [slot] = chosen
        try:
            return move_of(self.document, self.held, self.places[slot][side][0]).edits
        except ImmovableError as error:
            raise self.document.error(self.held[0], f"the sentence cannot move: {error}") from None


def _marks_in(document: Document, kind: str) -> Marked | None:
    return None if kind == "none" else find_marks(document.bare_prose(), kind)


def _say_if_marks_are_kept(document: Document) -> None:
    """Tell the user if the draft has what look like the marks of slots, which stay as text."""
    marks = MARK.finditer(document.bare_prose())
    first, second = next(marks, None), next(marks, None)
    if first and second:
        note_once(
            f"{first[0]} and the like stay in the draft as text; if they mark slots, name their "
            "kind with --marks letters, numbers or symbols"
        )


def is_one_passage(text: str, marks: str) -> bool:
    """Return whether the marks run on across blank lines, which otherwise separate questions."""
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
