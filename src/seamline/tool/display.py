"""Results for people to read. They count from 1, or use the question's own labels."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from seamline.errors import shortened
from seamline.tool.results import DraftInsertion, Filling, Insertion, Ordering, RankedOrdering

if TYPE_CHECKING:
    from seamline.inputs.gap_requests import ToFill
    from seamline.inputs.requests import ToInsert, ToOrder

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_HINT = 40  # characters that show where a slot lies
SHOWN_OF_A_DRAFT = 3  # slots


def printable(text: str) -> str:
    """With nothing that a terminal would obey."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def ordering_lines(request: "ToOrder", result: Ordering) -> Iterator[str]:
    yield from result.sentences
    if result.labels or result.option is not None:
        yield f"Answer: {order_in_its_own_terms(request, result.order)}"
    notes = [] if result.confidence is None else [f"confidence {result.confidence:.0%}"]
    if request.answer is not None:
        key = order_in_its_own_terms(request, request.answer)
        notes.append("right" if is_right_order(request, result) else f"wrong; the answer is {key}")
    yield from [f"({'; '.join(notes)})"] if notes else []
    for each in result.alternatives if isinstance(result, RankedOrdering) else []:
        yield f"{each.probability or 0:6.1%}  {order_in_its_own_terms(request, each.order)}"


def insertion_lines(request: "ToInsert", result: Insertion) -> Iterator[str]:
    slots, chances = request.slots, result.probabilities
    names = [name or str(number) for number, name in enumerate(slots.names, 1)]
    shown = list(range(len(names)))
    if isinstance(result, DraftInsertion):
        place = slots.document.name_of(slots.document.prose[result.paragraph].span[0])
        yield f"In paragraph {result.paragraph + 1} ({place}):"
        likeliest = sorted(shown, key=lambda slot: -chances[slot]) if chances else [result.slot]
        shown = sorted(likeliest[:SHOWN_OF_A_DRAFT])
    for slot in shown:
        chance = f"{chances[slot]:4.0%}  " if chances else ""
        where = where_a_slot_lies(request, slot)
        name = names[slot].rjust(len(names[-1]))
        yield f"{'>' if slot == result.slot else ' '} {name} {chance}{where}"
    yield result.text
    if result.option:
        yield f"Answer: {slot_in_its_own_terms(request, result.slot)}"
    if doubt := doubt_of_fit(result):
        yield f"({doubt})"
    if request.answer is not None:
        key = slot_in_its_own_terms(request, request.answer)
        yield "(right)" if result.slot == request.answer else f"(wrong; the answer is {key})"


def where_a_slot_lies(request: "ToInsert", slot: int) -> str:
    before = " ".join(request.question.segments[slot].split())
    hint = before if len(before) <= _HINT else "..." + before[-_HINT:].split(" ", 1)[-1]
    return f'after "{hint}"' if before else "at the start"


def doubt_of_fit(result: Insertion) -> str | None:
    if result.fits is None or result.fits >= 0.5:
        return None
    chance = f"the chance that it does is {result.fits:.0%}"
    return f"this sentence may not belong in this text; {chance}"


def slot_in_its_own_terms(request: "ToInsert", slot: int) -> str:
    name = request.slots.names[slot] or str(slot + 1)
    option = request.option_names[slot] if request.option_names else None
    return f"option {option}, slot {name}" if option else name


def filling_lines(request: "ToFill", result: Filling) -> Iterator[str]:
    for gap, (name, index) in enumerate(zip(request.slots.names, result.chosen, strict=True)):
        chance, sentence = (
            result.probabilities[gap][index],
            shortened(request.candidates[index], 70),
        )
        yield f"{name or gap + 1} {request.labels[index]} {chance:4.0%}  {sentence}"
    if spare := [label for n, label in enumerate(request.labels) if n not in result.chosen]:
        yield f"Not used: {', '.join(spare)}"
    yield result.text
    if request.answer:
        key = " ".join(request.labels[index] for index in request.answer)
        yield "(right)" if result.chosen == request.answer else f"(wrong; the answer is {key})"


def is_right_order(request: "ToOrder", result: Ordering) -> bool:
    """By text, so that swapping two equal sentences is no mistake."""
    return result.sentences == [request.sentences[index] for index in request.answer or []]


def order_in_its_own_terms(request: "ToOrder", order: list[int]) -> str:
    labels = " ".join(filter(None, (request.labels[index] for index in order)))
    named = labels or " ".join(str(index + 1) for index in order)
    if order not in (options := request.options or []):
        return named
    option = options.index(order)
    return f"option {request.option_names[option] or option + 1}, {named}"
