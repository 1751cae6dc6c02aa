"""A user's documents and questions, checked."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from seamline.corpora.questions import Question
from seamline.errors import SeamlineError
from seamline.text import limits
from seamline.text.layout import Layout, sentences_of
from seamline.text.marks import find_marks

_HALF_A_PAIR = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class ToOrder:
    id: str | int
    sentences: list[str]
    answer: list[int] | None = None


@dataclass(frozen=True)
class ToInsert:
    id: str | int
    question: Question
    labels: list[str | None]
    answer: int | None = None


def to_order(
    key: str | int, document: object, layout: Layout = "auto", answer: object = None
) -> ToOrder:
    if isinstance(document, str):
        sentences = sentences_of(text_of(document, "the text"), layout)
    else:
        sentences = [text_of(each, f"sentence {n}") for n, each in enumerate(several(document))]
    if not sentences:
        raise SeamlineError("there are no sentences to order")
    limits.check_sentences(sentences)
    if answer is None:
        return ToOrder(key, sentences)
    if (
        not isinstance(answer, list)
        or {type(i) for i in answer} != {int}
        or sorted(answer) != list(range(len(sentences)))
    ):
        raise SeamlineError(f"the answer must hold each index from 0 to {len(sentences) - 1} once")
    return ToOrder(key, sentences, answer)


def to_insert(
    key: str | int,
    paragraph: object,
    sentence: object,
    marks: str = "auto",
    layout: Layout = "auto",
    answer: object = None,
) -> ToInsert:
    missing, labels = text_of(sentence, "the sentence to insert").strip(), None
    if not isinstance(paragraph, str):
        parts = enumerate(several(paragraph))
        segments = [text_of(each, f"segment {n}", may_be_empty=True).strip() for n, each in parts]
    elif marked := find_marks(text_of(paragraph, "the paragraph"), marks):
        segments = [re.sub(r"(?<!\s)\s*[\r\n]\s*", " ", segment) for segment in marked.segments]
        labels = marked.labels
    else:
        segments = ["", *sentences_of(paragraph, layout), ""]
    if len(segments) < 3 or not any(segments):
        raise SeamlineError("a question needs some text and two slots, and so three segments")
    if not all(segments[1:-1]):
        slot = segments.index("", 1) - 1
        names = (labels[slot] or slot, labels[slot + 1] or slot + 1) if labels else (slot, slot + 1)
        raise SeamlineError(
            "slots {} and {} are the same place: no text lies between them".format(*names)
        )
    limits.check_length(sum(map(len, segments)))
    question = Question(segments, missing)
    limits.check_sentences(question.units()[0])
    request = ToInsert(key, question, labels or [None] * question.slots)
    return request if answer is None else replace(request, answer=_slot(answer, request))


def several(values: object) -> list[Any]:
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise SeamlineError(f"expected a list, but got {type(values).__name__}")
    return list(values)


def pair(value: object) -> tuple[Any, Any]:
    if len(parts := several(value)) != 2:
        raise SeamlineError("expected pairs of a paragraph and a sentence")
    return parts[0], parts[1]


def text_of(value: object, name: str, may_be_empty: bool = False) -> str:
    if not isinstance(value, str):
        raise SeamlineError(
            f"{name} must be text, but is {'missing' if value is None else type(value).__name__}"
        )
    limits.check_length(len(value))
    if not (value.strip() or may_be_empty):
        raise SeamlineError(f"{name} is empty")
    if _HALF_A_PAIR.search(value):
        raise SeamlineError(f"{name} holds half of a surrogate pair, which is no character")
    return value


def _slot(answer: object, request: ToInsert) -> int:
    """A number counts slots from 0. Text is a label, or for unlabelled slots a letter."""
    count = request.question.slots
    if type(answer) is int and 0 <= answer < count:
        return answer
    names = [(label or chr(ord("A") + slot)).upper() for slot, label in enumerate(request.labels)]
    if isinstance(answer, str) and (name := answer.strip(" []().").upper()) in names:
        return names.index(name)
    raise SeamlineError(
        f"the answer {answer!r} is neither a slot's label nor an index from 0 to {count - 1}"
    )
