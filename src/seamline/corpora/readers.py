"""A corpus's documents, from its records."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from seamline.corpora.records import Document
from seamline.errors import SeamlineError
from seamline.inputs import requests
from seamline.inputs.detection import read_records
from seamline.records.record import Record
from seamline.records.settings import Reading
from seamline.records.values import Fields, id_of, text_of
from seamline.runtime.hashing import text_hash
from seamline.text.layout import plain_text

STORY_SENTENCES = 5
# A benchmark's characters stay as they were published. Other text is made plain, as in the tool.
_PUBLISHED = ("story_tsv", "eos_lines", "toefl", "abstracts_jsonl")
_ARXIV_VERSION = re.compile(r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})v\d+")

Reject = Callable[[Record, str], None]


def wording_key(text: str) -> str:
    """Return a hash that is equal for texts that differ only in case, spacing or punctuation."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return text_hash(re.sub(r"[\W_]+", "", folded))[:16]


def read_documents_from(
    path: Path,
    reading: Reading,
    task: str = "insertion",
    reject: Reject | None = None,
    on_running_text: Callable[[str], None] | None = None,
) -> Iterator[Document]:
    """Yield the documents of a corpus's file or folder, which have no split yet.

    A bad record goes to `reject` with its reason, or else stops the reading.

    Ready-made questions come last, as they are grouped among themselves. `on_running_text` is given
    each text whose sentences are the splitter's and not the file's.
    """
    questions = []
    for record in read_records(path, reading):
        try:
            document = _document(record, reading, task)
        except SeamlineError as error:
            if reject is None:
                raise record.error(str(error)) from None
            reject(record, str(error))
            continue
        if on_running_text and _is_running_text(record, document):
            on_running_text(document.body)
        if document.missing is None:
            yield document
        else:
            questions.append(document)
    yield from grouped(questions)


def _is_running_text(record: Record, document: Document) -> bool:
    """Say whether the splitter, and not the file, decides where the document's sentences end."""
    if document.text is not None:
        return True
    if document.missing is not None or "sentences" in record.fields:
        return False
    lines = [line for line in str(record.fields["text"]).splitlines() if line.strip()]
    return len(document.sentences) != len(lines)


def _document(record: Record, reading: Reading, task: str) -> Document:
    """Return a record as a document: a ready-made question, running text, or sentences in order."""
    if record.fault:
        raise SeamlineError(record.fault)
    only_for_the_tool = ("key", "first", "last", "options") if task == "ordering" else ()
    fields = {name: value for name, value in record.fields.items() if name not in only_for_the_tool}
    key = _stated_id(record, reading)
    if task == "insertion" and ("sentence" in fields or "segments" in fields):
        return _ready_made_question(key, fields, reading)

    runs_on = fields.get("runs_on") or reading.format == "abstracts_jsonl"
    text = None
    sentences: list[str] = []
    if "text" in fields and runs_on and reading.layout != "lines":
        # Split later, so that the filter can pass over millions of abstracts unsplit.
        text = text_of(fields["text"], "the text", may_be_empty=True)
        text = _cleaned(text, reading).strip()
    else:
        sentences = _sentences_in_order(key, fields, reading)
    # A line number would change as the file grows; the content does not.
    key = key or wording_key(text or " ".join(sentences))
    return Document(
        id=key,
        group=label_of(fields, "document") or fields.get("group", key),
        text=text,
        sentences=sentences,
        categories=_categories(fields),
        genre=label_of(fields, "genre"),
    )


def _stated_id(record: Record, reading: Reading) -> str:
    """Return the id that the file gives a record, without any arXiv version. It may be empty."""
    key = str(id_of(record.fields, "")).strip()
    if not key and reading.format == "abstracts_jsonl":
        raise SeamlineError("the record has no `id`")
    versioned = _ARXIV_VERSION.fullmatch(key)
    # All versions of a paper belong on one side of the split.
    return versioned[1] if versioned else key


def _ready_made_question(key: str, fields: Fields, reading: Reading) -> Document:
    """Return an insertion question as a document. Its wording stands in for a missing id."""
    request = requests.insertion_of(key, fields, reading)
    if request.answer is None:
        raise SeamlineError(
            "the question has no answer; if this is no question, set `columns: {sentence: ''}`"
        )
    segments = [_cleaned(segment, reading) for segment in request.question.segments]
    paragraph_key = wording_key(" ".join(segments))
    return Document(
        id=key or paragraph_key,
        group=label_of(fields, "document") or paragraph_key,
        sentences=segments,
        missing=_cleaned(request.question.missing, reading),
        slot=request.answer,
        genre=label_of(fields, "genre"),
    )


def _sentences_in_order(key: str, fields: Fields, reading: Reading) -> list[str]:
    """Return a record's sentences in the order of its answer, or as they stand if it has none."""
    request = requests.ordering_of(key, fields, reading)
    order = request.answer or range(len(request.sentences))
    sentences = [_cleaned(request.readings[index], reading) for index in order]
    if reading.format == "story_tsv" and len(sentences) != STORY_SENTENCES:
        raise SeamlineError(f"expected {STORY_SENTENCES} sentences, found {len(sentences)}")
    return sentences


def _cleaned(text: str, reading: Reading) -> str:
    """Return the text made plain, unless its format is that of a published benchmark."""
    return text if reading.format in _PUBLISHED else plain_text(text)


def _categories(fields: Fields) -> list[str]:
    """Return a record's categories, given as a list or with spaces between, or else none."""
    categories = fields.get("categories")
    if isinstance(categories, str):
        return categories.split()
    if isinstance(categories, list) and all(isinstance(name, str) for name in categories):
        return categories
    return []


def label_of(fields: Fields, name: str) -> str | None:
    """Return a field's value as one line of text, or None if it is empty, a list or an object."""
    value = fields.get(name, "")
    if isinstance(value, list | dict):
        return None
    return " ".join(str(value).split()) or None


def grouped(questions: list[Document]) -> Iterator[Document]:
    """Return the questions, with one `group` for all that share their paragraph or sentence.

    The published TOEFL file repeats some questions with slightly different paragraphs.
    """
    # A union-find forest: groups that have been merged lead to the same root.
    parent = {question.group: question.group for question in questions}

    def root(group: str) -> str:
        while parent[group] != group:
            grandparent = parent[parent[group]]
            parent[group] = grandparent  # which shortens the next search
            group = grandparent
        return group

    first_group_with: dict[str, str] = {}
    for question in questions:
        for text in (str(question.missing), " ".join(question.sentences)):
            earlier_group = first_group_with.setdefault(wording_key(text), question.group)
            lower, higher = sorted([root(earlier_group), root(question.group)])
            parent[higher] = lower
    return (replace(question, group=root(question.group)) for question in questions)
