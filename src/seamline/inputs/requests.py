"""A user's documents and questions, checked."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from seamline.documents.blocks import Block
from seamline.documents.plain import PlainDocument
from seamline.errors import SeamlineError, shortened, warn_once
from seamline.exams.keys import AmbiguousKeyError, order_key, plain_label, slot_key
from seamline.exams.sheets import refuse_another_commands
from seamline.exams.slot_options import option_names, slot_by_option
from seamline.inputs.slots import Slots
from seamline.records.settings import Reading
from seamline.records.values import Fields, several, text_of
from seamline.runtime.choices import Layout
from seamline.text import limits
from seamline.text.layout import sentences_of, spans_of
from seamline.text.lists import labels_of, without_list_marks
from seamline.text.marks import find_marks
from seamline.text.question import Question
from seamline.text.splitting import Span, mended, split_sentences, unwrapped

Request = TypeVar("Request")


@dataclass(frozen=True)
class ToOrder:
    id: str | int
    sentences: list[str]
    readings: list[str]  # for a model: without their labels, and with broken words mended
    labels: list[str | None]
    answer: list[int] | None = None
    first: int | None = None
    last: int | None = None
    options: list[list[int]] | None = None
    option_names: list[str | None] = field(default_factory=list)
    blocks: list[list[str]] | None = None  # the sentences of each item of an exam question
    paragraph: Block | None = None  # of a draft
    spans: list[Span] = field(default_factory=list)  # of its sentences there


@dataclass(frozen=True)
class ToInsert:
    id: str | int
    question: Question
    slots: Slots
    answer: int | None = None
    # The exam's option that names each slot; empty if it has no such options.
    option_names: list[str | None] = field(default_factory=list)

    @property
    def labels(self) -> list[str | None]:
        return self.slots.labels


def ordering_of(
    key: str | int, fields: Fields, reading: Reading, fixed: Fields | None = None
) -> ToOrder:
    """`fixed` are the caller's own `first`, `last` and `options`."""
    refuse_another_commands(fields.get("kind"), "order")
    if "segments" in fields or fields.get("is_marked"):
        raise SeamlineError("the record is an insertion question, which has nothing to order")
    if "sentences" in fields:
        parts = enumerate(several(fields["sentences"]), 1)
        typed = sentences = [text_of(each, f"sentence {n}") for n, each in parts]
        sentences = list(map(unwrapped, typed)) if "blocks" in fields else typed
    else:
        text = text_of(fields.get("text"), "the text")
        typed = [text[start:end] for start, end in spans_of(text, layout_of(fields, reading))]
        sentences = list(map(unwrapped, typed))
    if not sentences:
        raise SeamlineError("there are no sentences to order")
    limits.check_sentences(sentences)
    blocks, labels = fields.get("blocks"), fields.get("labels") or labels_of(sentences)
    if fields.get("kind") == "blocks":
        blocks = list(map(split_sentences, sentences))
    readings = (
        list(map(" ".join, blocks)) if blocks else without_list_marks(list(map(mended, typed)))
    )
    if "text" in fields and labels[0] is None and all(labels[1:2]) and len(labels) > 1:
        fields = {"first": 0, **fields}  # a list's title or opening
    request = ToOrder(key, sentences, readings, labels, blocks=blocks)
    try:
        request = constrained(request, {**fields, **(fixed or {})})
    except SeamlineError as error:
        is_of_a_field = any(f"`{name}`" in str(error) for name in fields.keys() - {*(fixed or {})})
        advice = "; if the column holds something else, rename it" if is_of_a_field else ""
        raise SeamlineError(f"{error}{advice}") from None
    return _with_key(
        request, fields, lambda answer: replace(request, answer=_order(request, answer))
    )


def constrained(request: ToOrder, fields: Fields) -> ToOrder:
    """With `first`, `last` and `options`, each by index or by label."""
    first, last = (_sentence(request, fields.get(name), name) for name in ("first", "last"))
    if first is not None and first == last and len(request.sentences) > 1:
        raise SeamlineError("one sentence cannot be both first and last")
    if (given := fields.get("options")) is None:
        return replace(request, first=first, last=last)
    if not 0 < len(given := several(given)) <= limits.ORDERS:
        raise SeamlineError(f"`options` must hold from 1 to {limits.ORDERS:,} orders")
    try:
        options = [
            order_key(each, request.sentences, request.labels) for each in map(_listed, given)
        ]
    except SeamlineError as error:
        cause = str(error).partition("; if")[0].replace("the answer", "the option", 1)
        raise SeamlineError(cause) from None
    if not any(first in (None, each[0]) and last in (None, each[-1]) for each in options):
        raise SeamlineError("no option has the given first and last sentence")
    names = fields.get("option_names") or [None] * len(options)
    return replace(request, first=first, last=last, options=options, option_names=names)


def insertion_of(
    key: str | int, fields: Fields, reading: Reading, sentence: str | None = None
) -> ToInsert:
    refuse_another_commands(fields.get("kind"), "insert")
    if (sentence is None) == ("sentence" not in fields):
        raise SeamlineError(
            "give the sentence to insert once: with --sentence, or as the record's `sentence`"
        )
    slots = slots_of(fields, reading)
    request = to_insert(key, slots, fields.get("sentence", sentence))
    options = fields.get("slot_options", [])
    if options:
        request = replace(request, option_names=option_names(options, slots.labels))

    def keyed(answer: object) -> ToInsert:
        slot = slot_by_option(answer, options, request.option_names)
        if slot is None:
            slot = slot_key(answer, slots.labels, fields.get("keys_from", reading.keys_from))
        return replace(request, answer=slot)

    return _with_key(request, fields, keyed)


def slots_of(fields: Fields, reading: Reading) -> Slots:
    if "sentences" in fields or "segments" in fields:
        given = several(fields.get("segments", fields.get("sentences")))
        parts = enumerate(given if "segments" in fields else ["", *given, ""], 1)
        segments = [text_of(part, f"segment {n}", may_be_empty=True).strip() for n, part in parts]
        return Slots.of_segments(segments or [""], fields.get("slot_labels"))
    text = text_of(fields.get("text"), "the paragraph")
    document = PlainDocument(text, layout_of(fields, reading))
    if marked := find_marks(text, reading.marks, bool(fields.get("is_marked"))):
        return Slots.of_marks(document, marked)
    if fields.get("is_marked") and reading.marks == "auto":
        raise SeamlineError(
            "the context has no slots marked [A], [B], ...; set marks to `none` for every gap"
        )
    return Slots.of_gaps(document, spans_of(text, document.layout))


def to_insert(
    key: str | int, slots: Slots, sentence: object, most: int = limits.SENTENCES
) -> ToInsert:
    missing, segments = text_of(sentence, "the sentence to insert").strip(), slots.segments
    if len(segments) < 3 or not any(segments):
        raise SeamlineError("a question needs some text and two slots, and so three segments")
    if not all(segments[1:-1]):
        slot = segments.index("", 1) - 1
        names = (slots.labels[n] or n for n in (slot, slot + 1))
        raise SeamlineError(
            "slots {} and {} are the same place: no text lies between them".format(*names)
        )
    limits.check_length(sum(map(len, segments)))
    question = Question(list(map(unwrapped, segments)), missing)
    limits.check_sentences(question.units()[0], most)
    return ToInsert(key, question, slots)


def split_of(key: str | int, fields: Fields, reading: Reading) -> tuple[str | int, list[str]]:
    if "sentences" in fields:
        return key, [text_of(each, "a sentence") for each in several(fields["sentences"])]
    text = text_of(fields.get("text"), "the text", may_be_empty=True)
    return key, sentences_of(text, layout_of(fields, reading))


def layout_of(fields: Fields, reading: Reading) -> Layout:
    return "running" if reading.layout == "auto" and fields.get("runs_on") else reading.layout


def _with_key(request: Request, fields: Fields, keyed: Callable[[Any], Request]) -> Request:
    """A field with a vaguer name than `answer` may hold something else."""
    if fields.get("answer") is not None:
        return keyed(fields["answer"])
    if "key" in fields:
        try:
            return keyed(fields["key"])
        except AmbiguousKeyError:
            raise
        except SeamlineError:
            if re.fullmatch(r"[A-Z]{3,9}|(?:\W*[A-Z\d]\b){2,}\W*", str(fields["key"])):
                raise
            warn_once(
                "a field that may be an answer key cannot be read as one, so its record is not "
                "graded; --column answer=NAME shows why"
            )
    return request


def _order(request: ToOrder, answer: object) -> list[int]:
    """A key may name an option, as "(a)" or "(a) QSPR" does."""
    names = [name and plain_label(name) for name in request.option_names]
    opening = plain_label(plain_label(answer).partition(" ")[0]) if isinstance(answer, str) else ""
    try:
        return order_key(_listed(answer), request.sentences, request.labels)
    except SeamlineError:
        if request.options and opening and opening in names:
            return request.options[names.index(opening)]
        raise


def _listed(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value


def _sentence(request: ToOrder, value: object, name: str) -> int | None:
    """An index from 0; or as text a label, the sentence itself, or a place counted from 1."""
    count = len(request.sentences)
    if value is None or (type(value) is int and 0 <= value < count):
        return value
    if isinstance(value, str):
        labels = [label and plain_label(label) for label in request.labels]
        places = [str(place) for place in range(1, count + 1)]
        for wanted, names in (
            (plain_label(value), labels),
            (value.strip(), [each.strip() for each in request.sentences]),
            (value.strip(), places),
        ):
            if wanted in names:
                return names.index(wanted)
    valid = (
        f"a label, or a place from 1 to {count}"
        if isinstance(value, str)
        else f"an index from 0 to {count - 1}"
    )
    raise SeamlineError(f"`{name}` must be {valid}, and not {shortened(repr(value), 30)}")
