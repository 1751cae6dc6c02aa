"""From checked requests to texts with their sentences in place."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from seamline.documents.plain import Draft
from seamline.inference.answers import Inserts
from seamline.inputs.requests import ToInsert
from seamline.runtime.batching import batched
from seamline.runtime.cores import usable_cores
from seamline.text.edits import Edit
from seamline.text.question import Question
from seamline.text.splitting import Span
from seamline.tool import models
from seamline.tool.results import DraftInsertion, Insertion

NEIGHBOURS = 4  # sentences that decide between one paragraph's end and the next one's start


class Inserted(NamedTuple):
    result: Insertion
    edits: list[Edit]


def insert(requests: Iterable[ToInsert], model: models.Model, device: str) -> Iterator[Inserted]:
    models.find_run(model, "insertion")
    for batch in batched(requests, max(4, usable_cores())):
        inserter: Inserts = models.load(model, "insertion", device)
        for request, (slot, chances, fits) in zip(
            batch, inserter.place(list(map(_asked, batch))), strict=True
        ):
            slots, chosen = request.slots, {slot: request.question.missing}
            side = _side(inserter, request, slots.places[slot])
            fields = request.id, slot, request.labels[slot], chances
            result = Insertion(*fields, slots.filled(chosen, side), fits)
            if request.is_in_a_draft:
                number = slots.draft.paragraph_at(slots.places[slot][side][0])
                text = slots.filled(chosen, side, slots.draft.prose[number])
                result = DraftInsertion(*fields, text, fits, number)
            yield Inserted(result, slots.edits(chosen, side))


def _asked(request: ToInsert) -> Question:
    words = request.slots.draft.words
    return Question(list(map(words, request.slots.segments)), words(request.question.missing))


def _side(inserter: Inserts, request: ToInsert, places: list[Span]) -> int:
    """0 if the sentence closes the earlier paragraph, and 1 if it opens the later one."""
    if len(places) == 1:
        return 0
    draft = request.slots.draft
    before, after = (_paragraph(draft, start) for start, _ in places)
    missing = draft.words(request.question.missing)
    closing, opening = inserter.place(
        [Question(["", *own, ""], missing) for own in (before[-NEIGHBOURS:], after[:NEIGHBOURS])]
    )
    if not (closing.probabilities and opening.probabilities):
        return 0
    closes = closing.probabilities[-1] * (closing.fits or 1)
    return int(opening.probabilities[0] * (opening.fits or 1) > closes)


def _paragraph(draft: Draft, offset: int) -> list[str]:
    spans = draft.sentences_in(draft.prose[draft.paragraph_at(offset)])
    return [draft.words(draft.text[start:end]) for start, end in spans]
