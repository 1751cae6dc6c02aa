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
    """Equal for texts that differ only in case, spacing or punctuation."""
    return text_hash(re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold()))[:16]


def read_documents_from(
    path: Path,
    reading: Reading,
    task: str = "insertion",
    reject: Reject | None = None,
    on_running_text: Callable[[str], None] | None = None,
) -> Iterator[Document]:
    """A bad record goes to `reject` with its reason, or else stops the reading.

    Ready-made questions come last, as they are grouped among themselves. `on_running_text` is
    given each text whose sentences are the splitter's and not the file's.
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
    if document.text is not None:
        return True
    if document.missing is not None or "sentences" in record.fields:
        return False
    lines = [line for line in str(record.fields["text"]).splitlines() if line.strip()]
    return len(document.sentences) != len(lines)


def _document(record: Record, reading: Reading, task: str) -> Document:
    if record.fault:
        raise SeamlineError(record.fault)
    guessed = (
        ("key", "first", "last", "options") if task == "ordering" else ()
    )  # for the tool alone
    fields = {name: value for name, value in record.fields.items() if name not in guessed}
    key = str(id_of(record.fields, "")).strip()
    clean = str if reading.format in _PUBLISHED else plain_text
    if versioned := _ARXIV_VERSION.fullmatch(key):
        key = versioned[1]  # all versions of a paper belong on one side of the split
    if not key and reading.format == "abstracts_jsonl":
        raise SeamlineError("the record has no `id`")
    source, genre = label_of(fields, "document"), label_of(fields, "genre")

    if task == "insertion" and ("sentence" in fields or "segments" in fields):
        asked = requests.insertion_of(key, fields, reading)
        if asked.answer is None:
            raise SeamlineError(
                "the question has no answer; if this is no question, set `columns: {sentence: ''}`"
            )
        segments, missing = list(map(clean, asked.question.segments)), clean(asked.question.missing)
        paragraph = wording_key(" ".join(segments))
        identity = key or paragraph, source or paragraph
        return Document(*identity, "", None, segments, missing, asked.answer, genre=genre)

    categories = fields.get("categories") or []
    categories = categories.split() if isinstance(categories, str) else categories
    if not isinstance(categories, list) or not all(isinstance(c, str) for c in categories):
        categories = []
    if (
        "text" in fields
        and (fields.get("runs_on") or reading.format == "abstracts_jsonl")
        and reading.layout != "lines"
    ):
        # Split later, so that the filter can pass over millions of abstracts unsplit.
        text, sentences = (
            clean(text_of(fields["text"], "the text", may_be_empty=True)).strip(),
            [],
        )
    else:
        given = requests.ordering_of(key, fields, reading)
        order = given.answer or range(len(given.sentences))
        text, sentences = None, [clean(given.readings[index]) for index in order]
        if reading.format == "story_tsv" and len(sentences) != STORY_SENTENCES:
            raise SeamlineError(f"expected {STORY_SENTENCES} sentences, found {len(sentences)}")
    # A line number would change as the file grows; the content does not.
    key = key or wording_key(text or " ".join(sentences))
    group = source or fields.get("group", key)
    return Document(key, group, "", text, sentences, categories=categories, genre=genre)


def label_of(fields: Fields, name: str) -> str | None:
    value = fields.get(name, "")
    return None if isinstance(value, list | dict) else " ".join(str(value).split()) or None


def grouped(questions: list[Document]) -> Iterator[Document]:
    """Those that share their paragraph or their sentence are one group.

    The published TOEFL file repeats some questions with slightly different paragraphs.
    """
    leader = {question.group: question.group for question in questions}

    def root(group: str) -> str:
        while leader[group] != group:
            leader[group] = group = leader[leader[group]]
        return group

    first_to_ask: dict[str, str] = {}
    for question in questions:
        for text in (str(question.missing), " ".join(question.sentences)):
            twin = first_to_ask.setdefault(wording_key(text), question.group)
            lower, higher = sorted([root(twin), root(question.group)])
            leader[higher] = lower
    return (replace(question, group=root(question.group)) for question in questions)
