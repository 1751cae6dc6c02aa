"""Splitting, ordering, inserting and filling."""

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from seamline.api.arguments import File, Model, Text, body_of, document_of, reading_of, source_of
from seamline.errors import SeamlineError
from seamline.runtime.choices import Device, Layout, Marks
from seamline.tool.results import Filling, Insertion, Ordering

if TYPE_CHECKING:
    from seamline.exams.lines import Pasted


def split(text: str | File, *, layout: Layout = "auto") -> list[str]:
    """Return the sentences of a text or a file. Of a text, only white space is lost."""
    from seamline.inputs.requests import split_of

    reading = reading_of(layout=layout)
    if isinstance(text, PathLike):
        records = source_of(text, reading).requests(split_of)
        return [sentence for _, sentences in records for sentence in sentences]
    _, sentences = split_of(0, {"text": text}, reading)
    return sentences


def order(
    sentences: Text,
    *,
    model: Model = None,
    device: Device = "auto",
    first: int | str | None = None,
    last: int | str | None = None,
    options: Iterable[Sequence[int] | str] | None = None,
    top: int | None = None,
) -> Ordering:
    """Put `sentences`, or those of a text or a pasted question, in order.

    `model` is "best", the default, "fast" or the folder of a trained run. `first` and `last` are
    indices or labels, and `options` the allowed orders. With `top`, the result also has that many
    `alternatives`. Bad input raises SeamlineError.
    """
    given = {"first": first, "last": last, "options": options}
    fixed = {name: value for name, value in given.items() if value is not None}
    return _order([sentences], fixed, model, device, top)[0]


def order_many(
    documents: Iterable[Text] | File,
    *,
    model: Model = None,
    device: Device = "auto",
    top: int | None = None,
) -> list[Ordering]:
    """Order each document, or each paragraph of a file. A result's `id` is its index."""
    if isinstance(documents, PathLike):
        from seamline.inputs.draft_requests import paragraphs_to_order
        from seamline.tool import ordering

        requests = paragraphs_to_order(document_of(documents, reading_of()))
        return list(ordering.order(requests, model, device, top))
    return _order(documents, {}, model, device, top)


def insert(
    paragraph: Text | File,
    sentence: str | None = None,
    *,
    model: Model = None,
    marks: Marks = "auto",
    device: Device = "auto",
) -> Insertion:
    """Find where `sentence` belongs. Without one, `paragraph` is a pasted question.

    `paragraph` is a text, which may mark its slots with [A], (A), [1], ■ or ①, or the segments that
    the slots lie between. In a text without marks, every gap between sentences and both ends are
    slots. It may also be the path of a draft. `model` is "best", the default, "fast",
    "likelihood" or a trained run's folder.
    """
    if isinstance(paragraph, PathLike):
        from seamline.inputs.draft_requests import draft_to_insert
        from seamline.records.values import text_of
        from seamline.tool import insertion

        document = document_of(paragraph, reading_of(marks=marks))
        request = draft_to_insert(document, text_of(sentence, "the sentence to insert"), marks)
        return next(insertion.insert([request], model, device)).result
    return insert_many([(paragraph, sentence)], model=model, marks=marks, device=device)[0]


def insert_many(
    questions: Iterable[tuple[Text, str | None]],
    *,
    model: Model = None,
    marks: Marks = "auto",
    device: Device = "auto",
) -> list[Insertion]:
    """Call `insert` on each (paragraph, sentence), in batches. A result's `id` is its index."""
    from seamline.exams.insertion import insertion_questions
    from seamline.inputs.requests import insertion_of
    from seamline.records.values import pair, several
    from seamline.tool import input_warnings, insertion

    requests = []
    for index, (text, sentence) in enumerate(map(pair, several(questions))):
        fields = _pasted_fields(text, insertion_questions) if sentence is None else {}
        if not fields:
            fields = body_of(text, "segments") | {"sentence": sentence}
        requests.append(insertion_of(index, fields, reading_of(marks=marks)))
        input_warnings.warn_if_not_english(requests[-1].question.segments)
    return [answer.result for answer in insertion.insert(requests, model, device)]


def fill(
    text: Text,
    candidates: Iterable[str] | None = None,
    *,
    model: Model = None,
    marks: Marks = "auto",
    device: Device = "auto",
) -> Filling:
    """Give each gap one of the `candidates`. Without any, `text` is a pasted question.

    `text` marks its gaps with blanks or numbers, or is the segments that they lie between.
    """
    from seamline.exams.gapped import gapped_questions
    from seamline.inputs.gap_requests import filling_of
    from seamline.tool import filling

    fields = _pasted_fields(text, gapped_questions) if candidates is None else {}
    if not fields:
        fields = body_of(text, "segments") | {"candidates": candidates}
    request = filling_of(0, fields, reading_of(marks=marks))
    return next(filling.fill([request], model, device))


def _order(
    documents: Iterable[Text], fixed: dict[str, Any], model: Model, device: str, top: int | None
) -> list[Ordering]:
    """Return each document's order. `fixed` holds the `first`, `last` and `options` of them all."""
    from seamline.exams.ordering import ordering_questions
    from seamline.inputs.requests import ordering_of
    from seamline.records.values import several
    from seamline.tool import input_warnings, ordering

    requests = []
    for index, text in enumerate(several(documents)):
        fields = _pasted_fields(text, ordering_questions) or body_of(text, "sentences")
        requests.append(ordering_of(index, fields, reading_of(), fixed))
        input_warnings.warn_about_ordering(requests[-1])
    return list(ordering.order(requests, model, device, top))


def _pasted_fields(text: object, questions_in: Callable[[str], list["Pasted"]]) -> dict[str, Any]:
    """Return the fields of the exam question that `text` is, or none if it is no question."""
    from seamline.records.values import text_of

    questions = questions_in(text_of(text, "the text")) if isinstance(text, str) else []
    if len(questions) > 1:
        raise SeamlineError(f"the text holds {len(questions)} questions; give one at a time")
    for question in questions:
        question.say_what_was_set_aside()
    return questions[0].fields if questions else {}
