"""A user's documents and questions, checked."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from seamline.config.choices import Layout
from seamline.config.schema import Reading
from seamline.corpora.questions import Question, slot_label
from seamline.errors import SeamlineError
from seamline.text import limits
from seamline.text.layout import sentences_of
from seamline.text.marks import find_marks

Fields = Mapping[str, Any]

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


def ordering_of(key: str | int, fields: Fields, reading: Reading) -> ToOrder:
    if "segments" in fields or fields.get("is_marked"):
        raise SeamlineError("the record is an insertion question, which has nothing to order")
    answer = fields.get("answer")  # anything but a list answers some other question
    document = (
        several(fields["sentences"])
        if "sentences" in fields
        else text_of(fields.get("text"), "the text")
    )
    return to_order(
        key, document, _layout(fields, reading), answer if isinstance(answer, list) else None
    )


def insertion_of(
    key: str | int, fields: Fields, reading: Reading, sentence: str | None = None
) -> ToInsert:
    if (sentence is None) == ("sentence" not in fields):
        raise SeamlineError(
            "give the sentence to insert once: with --sentence, or as the record's `sentence`"
        )
    if "sentences" in fields:
        paragraph: object = ["", *several(fields["sentences"]), ""]
    else:
        paragraph = (
            several(fields["segments"])
            if "segments" in fields
            else text_of(fields.get("text"), "the paragraph")
        )
    missing, layout = fields.get("sentence", sentence), _layout(fields, reading)
    if fields.get("is_marked") and reading.marks == "auto" and not find_marks(str(paragraph)):
        raise SeamlineError(
            "the context has no slots marked [A], [B], ...; set marks to `none` for every gap"
        )
    return to_insert(key, paragraph, missing, reading.marks, layout, fields.get("answer"))


def split_of(key: str | int, fields: Fields, reading: Reading) -> tuple[str | int, list[str]]:
    if "sentences" in fields:
        return key, [text_of(each, "a sentence") for each in several(fields["sentences"])]
    return key, sentences_of(
        text_of(fields.get("text"), "the text", may_be_empty=True), _layout(fields, reading)
    )


def id_of(fields: Fields, otherwise: str | int) -> str | int:
    key = fields.get("id", otherwise)
    return key if type(key) is int else text_of(key, "the id", may_be_empty=True)


def _layout(fields: Fields, reading: Reading) -> Layout:
    return "running" if reading.layout == "auto" and fields.get("runs_on") else reading.layout


def to_order(
    key: str | int, document: object, layout: Layout = "auto", answer: object = None
) -> ToOrder:
    if isinstance(document, str):
        sentences = sentences_of(text_of(document, "the text"), layout)
    else:
        sentences = [text_of(each, f"sentence {n}") for n, each in enumerate(several(document), 1)]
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
        parts = enumerate(several(paragraph), 1)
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
    """A label, a letter for slots that have none, or else an index from 0."""
    names = [(label or slot_label(slot)).upper() for slot, label in enumerate(request.labels)]
    if type(answer) is int and names[0].isdigit():
        raise SeamlineError(
            f'the answer {answer} could be a mark or an index; for the mark, write "{answer}"'
        )
    name = unicodedata.normalize("NFKC", str(answer)).strip(" []().").upper()
    # Beside letters, a digit in a table could count from 0 or from 1.
    takes_index = request.labels[0] is None or type(answer) is int
    for known in (names, list(map(str, range(len(names)))) * takes_index):
        if name in known and isinstance(answer, str | int):
            return known.index(name)
    raise SeamlineError(f"the answer {str(answer)[:40]!r} is none of {', '.join(names[:26])}")
