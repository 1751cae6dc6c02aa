"""The page's job "Answer a question": the answer, and each choice's probability."""

from collections.abc import Iterator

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
from seamline.tool import display, filling, input_warnings, insertion, ordering
from seamline.tool.results import RankedOrdering

LISTED_ORDERS = 5  # of a question that offers no options


class Exam(BaseModel):
    upload: Upload
    kind: Command | None = None  # None to tell it from the text
    sentence: str = ""  # to insert, if the text does not state it
    answered: NonNegativeInt = 0  # questions, before the work was cut short


def answer(exam: Exam, preparation: Preparation) -> Iterator[Event]:
    """Yield the notes on how the exam was read, and then each question's answer as it comes."""
    with opened(exam.upload) as (source, notes):
        requests = _requests(source, exam)
        for request in requests:
            _warn(request)
    if exam.kind is None:  # then no kind is left out
        notes = [note for note in dict.fromkeys(notes) if "of another kind" not in note]
    yield {"type": "read", "notes": notes}

    yield from preparation.wait()
    for done, request in enumerate(requests[exam.answered :], exam.answered):
        share_done = done / len(requests) if done else None
        yield progress("Answering", share_done)
        yield {"type": "answer", **_answer_event(request, preparation.device)}


def _requests(source: Source, exam: Exam) -> list[ExamRequest]:
    """Return the source's questions of the chosen kind, or else of the kinds that it shows."""
    if exam.kind:
        requests = exam_requests.requests_of(source, exam.kind, exam.sentence.strip() or None)
    else:
        commands = exam_requests.commands_for(source)
        if not commands:
            exam_requests.refuse_unanswered_kinds(source)
            raise SeamlineError("Seamline cannot tell what this asks; choose the kind of question")
        requests = exam_requests.mixed_requests(source, commands)
    if not requests:
        raise SeamlineError(f"{source.name} holds no question of this kind")
    return requests


def _warn(request: ExamRequest) -> None:
    """Warn about a question that can be answered, but is probably not what was meant."""
    if isinstance(request, ToOrder):
        input_warnings.warn_about_ordering(request)
    else:
        input_warnings.warn_if_not_english(request.slots.segments)


def _answer_event(request: ExamRequest, device: str) -> Event:
    """Return the default model's answer to a question of any kind, as the page shows it."""
    if isinstance(request, ToInsert):
        return _insertion(request, device)
    if isinstance(request, ToOrder):
        return _ordering(request, device)
    return _filling(request, device)


def _insertion(request: ToInsert, device: str) -> Event:
    """Return the chosen slot, the probability of each slot on offer, and the new text."""
    [(result, _)] = insertion.insert([request], None, device)
    choices = []
    for slot, probability in enumerate(result.probabilities or []):
        is_offered = not request.option_names or request.option_names[slot]
        if is_offered:
            name = display.slot_name(request, slot)
            hint = display.slot_hint(request, slot)
            choices.append(_choice(name, probability, slot == result.slot, hint))
    key = None if request.answer is None else display.slot_name(request, request.answer)
    return {
        "kind": "insert",
        "answer": display.slot_name(request, result.slot),
        "key": key,
        "is_right": result.slot == request.answer,
        "doubt": display.fit_warning(result),
        "groups": [{"name": "Place", "choices": choices}],
        "text": result.text,
        "placed": [request.question.missing],
    }


def _ordering(request: ToOrder, device: str) -> Event:
    """Return the chosen order, the probability of each option or likely order, and the text."""
    top = len(request.options) if request.options else LISTED_ORDERS
    [result] = ordering.order([request], None, device, top)
    assert isinstance(result, RankedOrdering)
    choices = []
    for alternative in result.alternatives:
        name = display.order_name(request, alternative.order)
        choices.append(_choice(name, alternative.probability, alternative.order == result.order))
    heading = "Order" if request.options else "Likeliest orders"
    return {
        "kind": "order",
        "answer": display.order_name(request, result.order),
        "key": request.answer and display.order_name(request, request.answer),
        "is_right": display.is_right_order(request, result),
        "groups": [{"name": heading, "choices": choices}],
        "text": "\n".join(result.sentences),
        "placed": [],
    }


def _filling(request: ToFill, device: str) -> Event:
    """Return each gap's candidate, every candidate's probability there, and the filled text."""
    [result] = filling.fill([request], None, device)
    names = [name or str(number) for number, name in enumerate(request.slots.names, 1)]

    def filling_name(chosen: list[int]) -> str:
        pairs = zip(names, chosen, strict=True)
        return ", ".join(f"{name} {request.labels[index]}" for name, index in pairs)

    groups = []
    for name, chosen, probabilities in zip(names, result.chosen, result.probabilities, strict=True):
        choices = []
        for index, label in enumerate(request.labels):
            hint = shortened(request.candidates[index])
            choices.append(_choice(label, probabilities[index], index == chosen, hint))
        groups.append({"name": f"Gap {name}", "choices": choices})
    return {
        "kind": "fill",
        "answer": filling_name(result.chosen),
        "key": request.answer and filling_name(request.answer),
        "is_right": result.chosen == request.answer,
        "groups": groups,
        "text": result.text,
        "placed": [request.candidates[index] for index in result.chosen],
    }


def _choice(name: str, probability: float | None, is_chosen: bool, hint: str = "") -> Event:
    return {"name": name, "probability": probability, "is_chosen": is_chosen, "hint": hint}
