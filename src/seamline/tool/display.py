"""Results for people to read."""

import re
from collections.abc import Iterator

from seamline.corpora.requests import ToInsert, ToOrder
from seamline.tool.results import Insertion, Ordering

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_HINT = 40  # characters that show where a slot lies


def printable(text: str) -> str:
    """With nothing that a terminal would obey."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def ordering_lines(request: ToOrder, result: Ordering) -> Iterator[str]:
    yield from result.sentences
    notes = [] if result.confidence is None else [f"confidence {result.confidence:.0%}"]
    if request.answer is not None:
        notes.append("right" if is_right(request, result) else "wrong")
    yield from [f"({'; '.join(notes)})"] if notes else []


def insertion_lines(request: ToInsert, result: Insertion) -> Iterator[str]:
    names = [label or str(slot) for slot, label in enumerate(request.labels)]
    for slot, name in enumerate(names):
        before = " ".join(request.question.segments[slot].split())
        hint = before if len(before) <= _HINT else "..." + before[-_HINT:].split(" ", 1)[-1]
        chance = f"{result.probabilities[slot]:4.0%}  " if result.probabilities else ""
        where = f'after "{hint}"' if before else "at the start"
        yield f"{'>' if slot == result.slot else ' '} {name:>{len(names[-1])}} {chance}{where}"
    yield result.text
    if result.fits is not None and result.fits < 0.5:
        chance = f"the chance that it does is {result.fits:.0%}"
        yield f"(this sentence may not belong in this text; {chance})"
    if request.answer is not None:
        yield (
            "(right)"
            if is_right(request, result)
            else f"(wrong; the answer is {names[request.answer]})"
        )


def is_right(request: ToOrder | ToInsert, result: Ordering | Insertion) -> bool:
    if isinstance(request, ToOrder) and isinstance(result, Ordering):
        # By text, so that swapping two equal sentences is no mistake.
        return result.sentences == [request.sentences[index] for index in request.answer or []]
    return isinstance(result, Insertion) and result.slot == request.answer
