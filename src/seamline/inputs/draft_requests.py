"""What `order` and `insert` are asked about a whole draft."""

import re
from contextlib import suppress
from dataclasses import replace

from seamline.documents.plain import Draft
from seamline.errors import SeamlineError, note_once
from seamline.inputs.requests import ToInsert, ToOrder, to_insert
from seamline.inputs.slots import Slots
from seamline.text import limits
from seamline.text.lists import labels_of, without_list_marks
from seamline.text.marks import MARK, find_marks
from seamline.text.splitting import BLANK_LINE, unwrapped


def paragraphs_to_order(draft: Draft) -> list[ToOrder]:
    """Those of one sentence have nothing to order."""
    requests = []
    for number, spans in enumerate(draft.paragraphs):
        if len(spans) > 1:
            typed = [draft.text[start:end] for start, end in spans]
            readings = list(map(draft.words, without_list_marks(typed)))
            request = ToOrder(number, list(map(unwrapped, typed)), readings, labels_of(typed))
            try:
                limits.check_sentences(typed)
                requests.append(replace(request, spans=spans))
            except SeamlineError as error:
                raise SeamlineError(f"{draft.name_of(spans[0][0])}: {error}") from None
    return requests


def draft_to_insert(draft: Draft, sentence: str, marks: str) -> ToInsert:
    if not draft.prose:
        raise SeamlineError("the draft has no paragraph of prose")
    visible, at = [], 0
    for start, end in draft.prose:
        visible += [re.sub(r"\S", " ", draft.text[at:start]), draft.text[start:end]]
        at = end
    if marked := find_marks("".join(visible), marks):
        slots = Slots.of_marks(draft, marked)
    else:
        slots = Slots.of_gaps(draft, [span for spans in draft.paragraphs for span in spans])
    return replace(to_insert(0, slots, sentence, limits.DRAFT_SENTENCES), is_in_a_draft=True)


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
