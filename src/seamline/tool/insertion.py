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
    """An insertion's result, and the edits that make it in the document."""

    result: Insertion
    edits: list[Edit]


def insert(requests: Iterable[ToInsert], model: models.Model, device: str) -> Iterator[Inserted]:
    """Yield each request's result. The requests go to the model in batches."""
    models.find_run(model, "insertion")
    for batch in batched(requests, max(4, usable_cores())):
        inserter: Inserts = models.load(model, "insertion", device)
        placements = inserter.place([_model_question(request) for request in batch])
        for request, placement in zip(batch, placements, strict=True):
            yield _inserted(inserter, request, placement)


def _model_question(request: ToInsert) -> Question:
    """Return the request's question as a model reads it, without markup."""
    missing = request.slots.document.words_of_new(request.question.missing)
    return Question(request.slots.readings(), missing)


def _inserted(inserter: Inserts, request: ToInsert, placement: Placement) -> Inserted:
    """Return the result and the edits that put the sentence where the model placed it."""
    slots = request.slots
    slot, probabilities, fits = _among_the_options(request, placement)
    side = _side_of_the_break(inserter, request, slots.places[slot])
    chosen = {slot: request.question.missing}
    label = request.labels[slot]
    result: Insertion
    if isinstance(slots, DraftSlots):
        offset, _ = slots.places[slot][side]
        paragraph = slots.document.paragraph_at(offset)
        text = slots.filled(chosen, side, within=slots.document.prose[paragraph].span)
        result = DraftInsertion(request.id, slot, label, probabilities, text, fits, paragraph)
    else:
        option = request.option_names[slot] if request.option_names else None
        text = slots.filled(chosen, side)
        result = Insertion(request.id, slot, label, probabilities, text, fits, option=option)
    return Inserted(result, slots.edits(chosen, side))


def _among_the_options(request: ToInsert, placement: Placement) -> Placement:
    """Return the placement without the slots that an exam marks but offers no option for."""
    if all(request.option_names) or not placement.probabilities:
        return placement
    pairs = zip(placement.probabilities, request.option_names, strict=True)
    offered = [probability if name else 0.0 for probability, name in pairs]
    probabilities = [probability / sum(offered) for probability in offered]
    return placement._replace(slot=offered.index(max(offered)), probabilities=probabilities)


def _side_of_the_break(inserter: Inserts, request: ToInsert, places: list[Span]) -> int:
    """Return the index of the slot's better place. A slot between two paragraphs has two.

    It is 0 if the sentence closes the earlier paragraph, and 1 if it opens the later one.
    """
    if len(places) == 1:
        return 0
    document = request.slots.document
    earlier, later = (_sentences_around(document, start) for start, _ in places)
    missing = document.words_of_new(request.question.missing)
    questions = [
        Question(["", *earlier[-NEIGHBOURS:], ""], missing),
        Question(["", *later[:NEIGHBOURS], ""], missing),
    ]
    in_earlier, in_later = inserter.place(questions)
    if not (in_earlier.probabilities and in_later.probabilities):
        return 0
    closing_probability = in_earlier.probabilities[-1] * (in_earlier.fits or 1)
    opening_probability = in_later.probabilities[0] * (in_later.fits or 1)
    return 1 if opening_probability > closing_probability else 0


def _sentences_around(document: Document, offset: int) -> list[str]:
    """Return the sentences of the paragraph in which an offset lies, as a model reads them."""
    block = document.prose[document.paragraph_at(offset)]
    return [document.words(span) for span in document.whole_sentences(block)]
