"""The Python interface. Importing it loads no model and no heavy library."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

from seamline.errors import SeamlineError
from seamline.evaluation.figures import Figure
from seamline.runtime.choices import Device, Layout, Marks, TextFormat
from seamline.tool.results import (
    Checked,
    Filling,
    Insertion,
    InsertionQuestion,
    Ordering,
    OrderingQuestion,
)

if TYPE_CHECKING:
    from seamline.documents.document import Document
    from seamline.exams.lines import Pasted
    from seamline.inputs.source import Source
    from seamline.records.settings import Reading

Model = str | PathLike[str] | None
Text = Sequence[str] | str
File = PathLike[str]  # a string is always a text, and never a file's name


def split(text: str | File, *, layout: Layout = "auto") -> list[str]:
    """The sentences of a text, of which nothing is lost but white space, or those of a file."""
    from seamline.inputs.requests import split_of

    reading = _reading(layout=layout)
    if isinstance(text, PathLike):
        records = _source(text, reading).requests(split_of)
        return [sentence for _, sentences in records for sentence in sentences]
    return split_of(0, {"text": text}, reading)[1]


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
    """`order` for each document, or each paragraph of a file. A result's `id` is its index."""
    if isinstance(documents, PathLike):
        from seamline.inputs.draft_requests import paragraphs_to_order
        from seamline.tool import ordering

        requests = paragraphs_to_order(_document(documents, _reading()))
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
    slots. It may also be the path of a draft. `model` is "best", the default, "judge", "fast",
    "likelihood" or a trained run's folder.
    """
    if isinstance(paragraph, PathLike):
        from seamline.inputs.draft_requests import draft_to_insert
        from seamline.records.values import text_of
        from seamline.tool import insertion

        document = _document(paragraph, _reading(marks=marks))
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
    """`insert` for each (paragraph, sentence), in batches. A result's `id` is its pair's index."""
    from seamline.exams.insertion import insertion_questions
    from seamline.inputs.requests import insertion_of
    from seamline.records.values import pair, several
    from seamline.tool import doubts, insertion

    requests = []
    for index, (text, sentence) in enumerate(map(pair, several(questions))):
        fields = sentence is None and _pasted(text, insertion_questions)
        fields = fields or _body(text, "segments") | {"sentence": sentence}
        requests.append(insertion_of(index, fields, _reading(marks=marks)))
        doubts.doubt_language(requests[-1].question.segments)
    return [each.result for each in insertion.insert(requests, model, device)]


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

    fields = candidates is None and _pasted(text, gapped_questions)
    fields = fields or _body(text, "segments") | {"candidates": candidates}
    return next(filling.fill([filling_of(0, fields, _reading(marks=marks))], model, device))


def check(
    text: Text | File,
    *,
    threshold: float | None = None,
    model: Model = None,
    device: Device = "auto",
    format: TextFormat = "auto",
) -> Checked:
    """Find the sentences that are out of place, in a text, a list of sentences or a file.

    A finding needs a probability above `threshold`. `format` says how a text is marked up.
    """
    from seamline.inputs.passages import Passage, passage_of, within_limits
    from seamline.tool import checking, doubts

    reading = _reading(format=format)
    if isinstance(text, PathLike):
        document = _document(text, reading)
        passage = within_limits(Passage(0, document, document.prose, str(text)))
    else:
        passage = passage_of(0, _body(text, "sentences"), reading)
    doubts.doubt_language(passage.sentences)
    return next(checking.check([passage], model, device, threshold))


def quiz(
    passages: Iterable[Text] | str | File,
    *,
    kind: Literal["insert", "order"] = "insert",
    count: int | None = None,
    seed: int = 0,
    model: Model = None,
    device: Device = "auto",
    format: TextFormat = "auto",
) -> list[InsertionQuestion | OrderingQuestion]:
    """Make the fair questions that a text, several passages or a file allow: `count` at most."""
    from seamline.inputs.passages import passage_of, read_file
    from seamline.records.values import several
    from seamline.tool import quiz_making

    reading = _reading(format=format)
    if isinstance(passages, PathLike):
        read = read_file(_source(passages, reading)).passages
    else:
        texts = [passages] if isinstance(passages, str) else several(passages)
        read = [passage_of(n, _body(text, "sentences"), reading) for n, text in enumerate(texts)]
    return quiz_making.quiz(read, kind, count, seed, model, device)


def score(
    gold: str | PathLike[str] | Iterable[Any],
    *predictions: str | PathLike[str] | Iterable[Any],
    reference: str | None = None,
    split: str = "test",
    read_as: str | Mapping[str, str] | None = None,
    invalid: Literal["refuse", "wrong"] = "refuse",
) -> list[Figure]:
    """Score systems' `predictions` against `gold`, matched by id. Each is a file, or its records.

    With several systems, each is also compared with `reference`, by default the first. `split` is
    for a `gold` that the workflow prepared. `read_as` and `invalid` are the command's --read-as and
    --invalid; `read_as` is one reading for all systems, or one for each that it names.
    """
    from seamline.evaluation.systems import score_systems

    systems: list[Any] = []
    for given in predictions:
        own = given if isinstance(given, str | PathLike) else list(given)
        are_files = (
            isinstance(own, list) and own and all(isinstance(e, str | PathLike) for e in own)
        )
        systems += own if are_files else [own]  # type: ignore[arg-type]
    return score_systems(gold, systems, reference, split, read_as=read_as, invalid=invalid)


def _order(
    documents: Iterable[Text], fixed: dict[str, Any], model: Model, device: str, top: int | None
) -> list[Ordering]:
    from seamline.exams.ordering import ordering_questions
    from seamline.inputs.requests import ordering_of
    from seamline.records.values import several
    from seamline.tool import doubts, ordering

    requests = []
    for index, text in enumerate(several(documents)):
        fields = _pasted(text, ordering_questions) or _body(text, "sentences")
        requests.append(ordering_of(index, fields, _reading(), fixed))
        doubts.doubt_ordering(requests[-1])
    return list(ordering.order(requests, model, device, top))


def _source(file: File, reading: "Reading") -> "Source":
    from pathlib import Path

    from seamline.inputs.source import Source

    return Source(Path(file), str(file), reading)


def _document(file: File, reading: "Reading") -> "Document":
    source = _source(file, reading)
    if not source.is_a_document:
        raise SeamlineError(f"{file} is no single document, but is read as `{source.format}`")
    return source.document


def _body(text: object, parts: str) -> dict[str, Any]:
    return {"text" if isinstance(text, str) else parts: text}


def _pasted(text: object, questions_in: Callable[[str], list["Pasted"]]) -> dict[str, Any]:
    """The fields of the question that it is, if it is one."""
    from seamline.records.values import text_of

    questions = questions_in(text_of(text, "the text")) if isinstance(text, str) else []
    if len(questions) > 1:
        raise SeamlineError(f"the text holds {len(questions)} questions; give one at a time")
    for question in questions:
        question.say_what_was_set_aside()
    return questions[0].fields if questions else {}


def _reading(**settings: object) -> "Reading":
    from seamline.records.settings import Reading
    from seamline.runtime.settings import validate

    return validate(Reading, settings)
