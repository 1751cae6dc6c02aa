"""A user's documents and questions, checked."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from seamline.documents.blocks import Block
from seamline.documents.plain import PlainDocument
from seamline.errors import SeamlineError, shortened, warn_once
from seamline.exams.keys import AmbiguousKeyError, order_key, plain_label, slot_key
from seamline.exams.sheets import refuse_kind_of_another_command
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

_LIKE_A_KEY = re.compile(r"[A-Z]{3,9}|(?:\W*[A-Z\d]\b){2,}\W*")  # such as BDAC or "2, 1, 3"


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
    """Return the request to order a record, or raise an error that names the record's fault.

    `fixed` holds the caller's `first`, `last` and `options`, which override the record's.
    """
    refuse_kind_of_another_command(fields.get("kind"), "order")
    if "segments" in fields or fields.get("is_marked"):
        raise SeamlineError("the record is an insertion question, which has nothing to order")
    request = _unconstrained(key, fields, reading)
    if "text" in fields and _opens_before_a_list(request.labels):
        fields = {"first": 0, **fields}
    fixed = fixed or {}
    try:
        request = constrained(request, {**fields, **fixed})
    except SeamlineError as error:
        message = str(error)
        if any(f"`{name}`" in message for name in fields if name not in fixed):
            message += "; if the column holds something else, rename it"
        raise SeamlineError(message) from None

    def with_answer(answer: object) -> ToOrder:
        return replace(request, answer=_read_order_key(request, answer))

    return _with_key(request, fields, with_answer)


def _unconstrained(key: str | int, fields: Fields, reading: Reading) -> ToOrder:
    """Return the request to order a record's `sentences` or `text`, with no constraint or key."""
    if "sentences" in fields:
        typed = numbered_texts(fields["sentences"], "sentence")
        sentences = list(map(unwrapped, typed)) if "blocks" in fields else typed
    else:
        text = text_of(fields.get("text"), "the text")
        typed = [text[start:end] for start, end in spans_of(text, layout_of(fields, reading))]
        sentences = list(map(unwrapped, typed))
    if not sentences:
        raise SeamlineError("there are no sentences to order")
    limits.check_sentences(sentences)

    labels = fields.get("labels") or labels_of(sentences)
    blocks = fields.get("blocks")
    if fields.get("kind") == "blocks":
        blocks = [split_sentences(item) for item in sentences]
    if blocks:
        readings = [" ".join(block) for block in blocks]
    else:
        readings = without_list_marks([mended(sentence) for sentence in typed])
    return ToOrder(key, sentences, readings, labels, blocks=blocks)


def _opens_before_a_list(labels: list[str | None]) -> bool:
    """Return whether the first sentence has no label and the second has one, as under a title."""
    return len(labels) > 1 and labels[0] is None and bool(labels[1])


def constrained(request: ToOrder, fields: Fields) -> ToOrder:
    """Return the request with the `first`, `last` and `options` that `fields` give, if any."""
    first = _sentence_index(request, fields.get("first"), "first")
    last = _sentence_index(request, fields.get("last"), "last")
    if first is not None and first == last and len(request.sentences) > 1:
        raise SeamlineError("one sentence cannot be both first and last")
    if fields.get("options") is None:
        return replace(request, first=first, last=last)
    options = _read_options(request, several(fields["options"]))
    if not any(has_ends(option, first, last) for option in options):
        raise SeamlineError("no option has the given first and last sentence")
    names = fields.get("option_names") or [None] * len(options)
    return replace(request, first=first, last=last, options=options, option_names=names)


def has_ends(order: list[int], first: int | None, last: int | None) -> bool:
    """Return whether an order starts with `first` and ends with `last`. None allows any."""
    if first is not None and order[0] != first:
        return False
    return last is None or order[-1] == last


def _read_options(request: ToOrder, options: list[Any]) -> list[list[int]]:
    """Return each allowed order as indices. They are written as an answer key is."""
    if not options or len(options) > limits.ORDERS:
        raise SeamlineError(f"`options` must hold from 1 to {limits.ORDERS:,} orders")
    try:
        return [_read_order(request, option) for option in options]
    except SeamlineError as error:
        cause, _, _ = str(error).partition("; if")  # without the advice, which is about keys
        raise SeamlineError(cause.replace("the answer", "the option", 1)) from None


def insertion_of(
    key: str | int, fields: Fields, reading: Reading, sentence: str | None = None
) -> ToInsert:
    """Return the request to insert the record's `sentence`, or else the caller's, into its text."""
    refuse_kind_of_another_command(fields.get("kind"), "insert")
    is_given_by_the_caller = sentence is not None
    is_given_by_the_record = "sentence" in fields
    if is_given_by_the_caller == is_given_by_the_record:
        raise SeamlineError(
            "give the sentence to insert once: with --sentence, or as the record's `sentence`"
        )
    slots = slots_of(fields, reading)
    request = to_insert(key, slots, fields.get("sentence", sentence))
    options = fields.get("slot_options", [])
    if options:
        request = replace(request, option_names=option_names(options, slots.labels))

    def with_answer(answer: object) -> ToInsert:
        slot = slot_by_option(answer, options, request.option_names)
        if slot is None:
            slot = slot_key(answer, slots.labels, fields.get("keys_from", reading.keys_from))
        return replace(request, answer=slot)

    return _with_key(request, fields, with_answer)


def slots_of(fields: Fields, reading: Reading) -> Slots:
    """Return a record's slots: between its `segments`, around its `sentences`, or in its `text`.

    A text has the slots that it marks, or else one at every gap between sentences and at both ends.
    """
    if "segments" in fields or "sentences" in fields:
        if "segments" in fields:
            parts = fields["segments"]
        else:
            parts = ["", *several(fields["sentences"]), ""]
        segments = [text.strip() for text in numbered_texts(parts, "segment", may_be_empty=True)]
        return Slots.of_segments(segments or [""], fields.get("slot_labels"))
    text = text_of(fields.get("text"), "the paragraph")
    document = PlainDocument(text, layout_of(fields, reading))
    is_marked = bool(fields.get("is_marked"))
    marked = find_marks(text, reading.marks, is_marked)
    if marked:
        return Slots.of_marks(document, marked)
    if is_marked and reading.marks == "auto":
        raise SeamlineError(
            "the context has no slots marked [A], [B], ...; set marks to `none` for every gap"
        )
    return Slots.of_gaps(document, spans_of(text, document.layout))


def to_insert(
    key: str | int, slots: Slots, sentence: object, most_sentences: int = limits.SENTENCES
) -> ToInsert:
    """Return the request to put a sentence into one of the slots, once both are found valid."""
    missing = text_of(sentence, "the sentence to insert").strip()
    segments = slots.segments
    if len(segments) < 3 or not any(segments):
        raise SeamlineError("a question needs some text and two slots, and so three segments")
    for slot, text_after in enumerate(segments[1:-1]):
        if not text_after:
            name = slots.labels[slot] or slot
            next_name = slots.labels[slot + 1] or slot + 1
            raise SeamlineError(
                f"slots {name} and {next_name} are the same place: no text lies between them"
            )
    limits.check_length(sum(map(len, segments)))
    question = Question(list(map(unwrapped, segments)), missing)
    sentences, _ = question.units()
    limits.check_sentences(sentences, most_sentences)
    return ToInsert(key, question, slots)


def split_of(key: str | int, fields: Fields, reading: Reading) -> tuple[str | int, list[str]]:
    """Return a record's id, and its `sentences` or else those of its `text`."""
    if "sentences" in fields:
        return key, [text_of(sentence, "a sentence") for sentence in several(fields["sentences"])]
    text = text_of(fields.get("text"), "the text", may_be_empty=True)
    return key, sentences_of(text, layout_of(fields, reading))


def layout_of(fields: Fields, reading: Reading) -> Layout:
    """Return the layout that the user names, or else "running" if the record is known to run on."""
    if reading.layout == "auto" and fields.get("runs_on"):
        return "running"
    return reading.layout


def numbered_texts(values: object, noun: str, may_be_empty: bool = False) -> list[str]:
    """Return a list's values as texts. An error names a bad one by number, as in "sentence 3"."""
    return [
        text_of(value, f"{noun} {number}", may_be_empty=may_be_empty)
        for number, value in enumerate(several(values), 1)
    ]


def _with_key(request: Request, fields: Fields, with_answer: Callable[[Any], Request]) -> Request:
    """Return the request with the record's answer key, if it has one.

    `key` comes from a field with a vaguer name than `answer`, which may hold something else. If it
    cannot be read and does not look like a key either, that is only a warning.
    """
    if fields.get("answer") is not None:
        return with_answer(fields["answer"])
    if "key" in fields:
        try:
            return with_answer(fields["key"])
        except AmbiguousKeyError:
            raise
        except SeamlineError:
            if _LIKE_A_KEY.fullmatch(str(fields["key"])):
                raise
            warn_once(
                "a field that may be an answer key cannot be read as one, so its record is not "
                "graded; --column answer=NAME shows why"
            )
    return request


def _read_order_key(request: ToOrder, answer: object) -> list[int]:
    """Return the order that a key spells out, or else that of the option it names, like "(a)"."""
    try:
        return _read_order(request, answer)
    except SeamlineError:
        if request.options and isinstance(answer, str):
            first_word, _, _ = plain_label(answer).partition(" ")
            name = plain_label(first_word)
            names = _plain_labels(request.option_names)
            if name and name in names:
                return request.options[names.index(name)]
        raise


def _read_order(request: ToOrder, order: object) -> list[int]:
    """Return as indices an order of the request's sentences, in any form that a key may have."""
    if isinstance(order, tuple):
        order = list(order)
    return order_key(order, request.sentences, request.labels)


def _plain_labels(labels: list[str | None]) -> list[str | None]:
    return [plain_label(label) if label else label for label in labels]


def _sentence_index(request: ToOrder, value: object, field_name: str) -> int | None:
    """Return the index of the sentence that `first` or `last` names, or None if it is not given.

    A number is an index from 0. A text is a label, the sentence itself, or a place counted from 1.
    """
    count = len(request.sentences)
    if value is None or (type(value) is int and 0 <= value < count):
        return value
    valid = f"an index from 0 to {count - 1}"
    if isinstance(value, str):
        labels = _plain_labels(request.labels)
        if plain_label(value) in labels:
            return labels.index(plain_label(value))
        sentences = [sentence.strip() for sentence in request.sentences]
        if value.strip() in sentences:
            return sentences.index(value.strip())
        places = [str(place) for place in range(1, count + 1)]
        if value.strip() in places:
            return places.index(value.strip())
        valid = f"a label, or a place from 1 to {count}"
    raise SeamlineError(f"`{field_name}` must be {valid}, and not {shortened(repr(value), 30)}")
