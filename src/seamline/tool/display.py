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
    """Return the text with an escape in place of each character that a terminal would obey."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def ordering_lines(request: "ToOrder", result: Ordering) -> Iterator[str]:
    """Yield the ordered sentences, then the answer, its confidence, its grade and other orders."""
    yield from result.sentences
    if result.labels or result.option is not None:
        yield f"Answer: {order_name(request, result.order)}"
    notes = []
    if result.confidence is not None:
        notes.append(f"confidence {result.confidence:.0%}")
    if request.answer is not None:
        key = order_name(request, request.answer)
        notes.append("right" if is_right_order(request, result) else f"wrong; the answer is {key}")
    if notes:
        yield f"({'; '.join(notes)})"
    if isinstance(result, RankedOrdering):
        for alternative in result.alternatives:
            yield f"{alternative.probability or 0:6.1%}  {order_name(request, alternative.order)}"


def insertion_lines(request: "ToInsert", result: Insertion) -> Iterator[str]:
    """Yield the slots with their probabilities, then the new text, the answer and its grade."""
    if isinstance(result, DraftInsertion):
        document = request.slots.document
        place = document.name_of(document.prose[result.paragraph].span[0])
        yield f"In paragraph {result.paragraph + 1} ({place}):"
    yield from _slot_lines(request, result)
    yield result.text
    if result.option:
        yield f"Answer: {slot_name(request, result.slot)}"
    warning = fit_warning(result)
    if warning:
        yield f"({warning})"
    if request.answer is not None:
        key = slot_name(request, request.answer)
        yield "(right)" if result.slot == request.answer else f"(wrong; the answer is {key})"


def _slot_lines(request: "ToInsert", result: Insertion) -> Iterator[str]:
    """Yield a line for each slot, or of a draft for the likeliest few. ">" marks the chosen one."""
    probabilities = result.probabilities
    names = [name or str(number) for number, name in enumerate(request.slots.names, 1)]
    slots = list(range(len(names)))
    if isinstance(result, DraftInsertion):
        if probabilities:
            likeliest_first = sorted(slots, key=lambda slot: -probabilities[slot])
            slots = sorted(likeliest_first[:SHOWN_OF_A_DRAFT])
        else:
            slots = [result.slot]
    for slot in slots:
        pointer = ">" if slot == result.slot else " "
        name = names[slot].rjust(len(names[-1]))
        probability = f"{probabilities[slot]:4.0%}  " if probabilities else ""
        yield f"{pointer} {name} {probability}{slot_hint(request, slot)}"


def slot_hint(request: "ToInsert", slot: int) -> str:
    """Return words that say where a slot lies, by quoting the end of the text before it."""
    before = " ".join(request.question.segments[slot].split())
    if not before:
        return "at the start"
    if len(before) > _HINT:
        whole_words = before[-_HINT:].split(" ", 1)[-1]
        before = f"...{whole_words}"
    return f'after "{before}"'


def fit_warning(result: Insertion) -> str | None:
    """Return a warning if the sentence probably does not belong in the text at all."""
    if result.fits is None or result.fits >= 0.5:
        return None
    chance = f"the chance that it does is {result.fits:.0%}"
    return f"this sentence may not belong in this text; {chance}"


def slot_name(request: "ToInsert", slot: int) -> str:
    """Return a slot as the question names it: by its label or number, and by its option if any."""
    name = request.slots.names[slot] or str(slot + 1)
    option = request.option_names[slot] if request.option_names else None
    return f"option {option}, slot {name}" if option else name


def filling_lines(request: "ToFill", result: Filling) -> Iterator[str]:
    """Yield each gap's candidate, then the spare candidates, the filled text and its grade."""
    for gap, (name, index) in enumerate(zip(request.slots.names, result.chosen, strict=True)):
        probability = result.probabilities[gap][index]
        sentence = shortened(request.candidates[index], 70)
        yield f"{name or gap + 1} {request.labels[index]} {probability:4.0%}  {sentence}"
    spare = [label for index, label in enumerate(request.labels) if index not in result.chosen]
    if spare:
        yield f"Not used: {', '.join(spare)}"
    yield result.text
    if request.answer:
        key = " ".join(request.labels[index] for index in request.answer)
        yield "(right)" if result.chosen == request.answer else f"(wrong; the answer is {key})"


def is_right_order(request: "ToOrder", result: Ordering) -> bool:
    """Return whether the result reads as the key does. Two equal sentences may be swapped."""
    return result.sentences == [request.sentences[index] for index in request.answer or []]


def order_name(request: "ToOrder", order: list[int]) -> str:
    """Return an order as the question names it: by labels or numbers, and by its option if any."""
    labels = [request.labels[index] for index in order]
    name = " ".join(label for label in labels if label)
    if not name:
        name = " ".join(str(index + 1) for index in order)
    if not request.options or order not in request.options:
        return name
    option = request.options.index(order)
    return f"option {request.option_names[option] or option + 1}, {name}"
