"""Answer a question: in its own terms, with each choice's probability."""

from collections.abc import Iterator
from dataclasses import astuple

from pydantic import BaseModel, NonNegativeInt

from seamline.errors import SeamlineError, shortened
from seamline.inputs import exam_requests
from seamline.inputs.exam_requests import Command, ExamRequest
from seamline.inputs.gap_requests import ToFill
from seamline.inputs.requests import ToInsert, ToOrder
from seamline.inputs.source import Source
from seamline.page.events import Event, progress
from seamline.page.preparation import Preparation
from seamline.page.uploads import Upload, opened
from seamline.tool import display, doubts, filling, insertion, ordering
from seamline.tool.results import RankedOrdering

LISTED_ORDERS = 5  # of a question that offers no options


class Exam(BaseModel):
    upload: Upload
    kind: Command | None = None  # None to tell it from the text
    sentence: str = ""  # to insert, if the text does not state it
    answered: NonNegativeInt = 0  # questions, before the work was cut short


def answer(exam: Exam, preparation: Preparation) -> Iterator[Event]:
    with opened(exam.upload) as (source, notes):
        requests = _requests(source, exam)
        for request in requests:
            _doubt(request)
    if exam.kind is None:  # then no kind is left out
        notes = [note for note in dict.fromkeys(notes) if "of another kind" not in note]
    yield {"type": "read", "notes": notes}

    yield from preparation.wait()
    for done, request in enumerate(requests[exam.answered :], exam.answered):
        yield progress("Answering", done / len(requests) if done else None)
        yield {"type": "answer", **_answered(request, preparation.device)}


def _requests(source: Source, exam: Exam) -> list[ExamRequest]:
    if exam.kind:
        requests = exam_requests.requests_of(source, exam.kind, exam.sentence.strip() or None)
    elif commands := exam_requests.commands_for(source):
        requests = exam_requests.mixed_requests(source, commands)
    else:
        exam_requests.refuse_unanswered_kinds(source)
        raise SeamlineError("Seamline cannot tell what this asks; choose the kind of question")
    if not requests:
        raise SeamlineError(f"{source.name} holds no question of this kind")
    return requests


def _doubt(request: ExamRequest) -> None:
    if isinstance(request, ToOrder):
        doubts.doubt_ordering(request)
    else:
        doubts.doubt_language(request.slots.segments)


def _answered(request: ExamRequest, device: str) -> Event:
    if isinstance(request, ToInsert):
        return _insertion(request, device)
    if isinstance(request, ToOrder):
        return _ordering(request, device)
    return _filling(request, device)


def _insertion(request: ToInsert, device: str) -> Event:
    [(result, _)] = insertion.insert([request], None, device)
    choices = [
        _choice(
            display.slot_in_its_own_terms(request, slot),
            probability,
            slot == result.slot,
            display.where_a_slot_lies(request, slot),
        )
        for slot, probability in enumerate(result.probabilities or [])
        if not request.option_names or request.option_names[slot]
    ]
    key = None if request.answer is None else display.slot_in_its_own_terms(request, request.answer)
    return {
        "kind": "insert",
        "answer": display.slot_in_its_own_terms(request, result.slot),
        "key": key,
        "is_right": result.slot == request.answer,
        "doubt": display.doubt_of_fit(result),
        "groups": [{"name": "Place", "choices": choices}],
        "text": result.text,
        "placed": [request.question.missing],
    }


def _ordering(request: ToOrder, device: str) -> Event:
    top = len(request.options) if request.options else LISTED_ORDERS
    [result] = ordering.order([request], None, device, top)
    assert isinstance(result, RankedOrdering)
    choices = [
        _choice(display.order_in_its_own_terms(request, order), probability, order == result.order)
        for order, probability in map(astuple, result.alternatives)
    ]
    return {
        "kind": "order",
        "answer": display.order_in_its_own_terms(request, result.order),
        "key": request.answer and display.order_in_its_own_terms(request, request.answer),
        "is_right": display.is_right_order(request, result),
        "groups": [
            {"name": "Order" if request.options else "Likeliest orders", "choices": choices}
        ],
        "text": "\n".join(result.sentences),
        "placed": [],
    }


def _filling(request: ToFill, device: str) -> Event:
    [result] = filling.fill([request], None, device)
    names = [name or str(number) for number, name in enumerate(request.slots.names, 1)]

    def in_its_own_terms(chosen: list[int]) -> str:
        pairs = zip(names, chosen, strict=True)
        return ", ".join(f"{name} {request.labels[index]}" for name, index in pairs)

    groups = []
    for name, chosen, probabilities in zip(names, result.chosen, result.probabilities, strict=True):
        choices = [
            _choice(label, probabilities[index], index == chosen, shortened(sentence))
            for index, (label, sentence) in enumerate(
                zip(request.labels, request.candidates, strict=True)
            )
        ]
        groups.append({"name": f"Gap {name}", "choices": choices})
    return {
        "kind": "fill",
        "answer": in_its_own_terms(result.chosen),
        "key": request.answer and in_its_own_terms(request.answer),
        "is_right": result.chosen == request.answer,
        "groups": groups,
        "text": result.text,
        "placed": [request.candidates[index] for index in result.chosen],
    }


def _choice(name: str, probability: float | None, is_chosen: bool, hint: str = "") -> Event:
    return {"name": name, "probability": probability, "is_chosen": is_chosen, "hint": hint}
