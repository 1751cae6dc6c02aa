"""From checked requests to texts with their sentences in place."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from seamline.documents.document import Document
from seamline.inference.answers import Inserts, Placement
from seamline.inputs.requests import ToInsert
from seamline.inputs.slots import DraftSlots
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
        placements = inserter.place([_asked(request) for request in batch])
        for request, placement in zip(batch, placements, strict=True):
            yield _inserted(inserter, request, placement)


def _asked(request: ToInsert) -> Question:
    missing = request.slots.document.words_of_new(request.question.missing)
    return Question(request.slots.readings(), missing)


def _inserted(inserter: Inserts, request: ToInsert, placement: Placement) -> Inserted:
    slots = request.slots
    slot, probabilities, fits = _among_the_options(request, placement)
    side = _side(inserter, request, slots.places[slot])
    chosen = {slot: request.question.missing}
    fields = request.id, slot, request.labels[slot], probabilities
    if isinstance(slots, DraftSlots):
        paragraph = slots.document.paragraph_at(slots.places[slot][side][0])
        text = slots.filled(chosen, side, slots.document.prose[paragraph].span)
        return Inserted(DraftInsertion(*fields, text, fits, paragraph), slots.edits(chosen, side))
    option = request.option_names[slot] if request.option_names else None
    result = Insertion(*fields, slots.filled(chosen, side), fits, option=option)
    return Inserted(result, slots.edits(chosen, side))


def _among_the_options(request: ToInsert, placement: Placement) -> Placement:
    """Return it without the slots that an exam marks but offers no option for."""
    if all(request.option_names) or not placement.probabilities:
        return placement
    pairs = zip(placement.probabilities, request.option_names, strict=True)
    offered = [probability if name else 0.0 for probability, name in pairs]
    probabilities = [probability / sum(offered) for probability in offered]
    return placement._replace(slot=offered.index(max(offered)), probabilities=probabilities)


def _side(inserter: Inserts, request: ToInsert, places: list[Span]) -> int:
    """Return 0 if the sentence closes the earlier paragraph, and 1 if it opens the later one."""
    if len(places) == 1:
        return 0
    document = request.slots.document
    before, after = (_paragraph(document, start) for start, _ in places)
    missing = document.words_of_new(request.question.missing)
    neighbours = before[-NEIGHBOURS:], after[:NEIGHBOURS]
    closing, opening = inserter.place([Question(["", *part, ""], missing) for part in neighbours])
    if not (closing.probabilities and opening.probabilities):
        return 0
    closes = closing.probabilities[-1] * (closing.fits or 1)
    return int(opening.probabilities[0] * (opening.fits or 1) > closes)


def _paragraph(document: Document, offset: int) -> list[str]:
    block = document.prose[document.paragraph_at(offset)]
    return [document.words(span) for span in document.whole_sentences(block)]
