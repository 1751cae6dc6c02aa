"""One reader for each corpus format. A bad record stops the run, naming its file and line."""

import csv
import re
import string
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from seamline.corpora.json_records import read_json_records
from seamline.corpora.lines import read_lines
from seamline.corpora.records import Document
from seamline.errors import InputError
from seamline.hashing import text_hash

STORY_SENTENCES = 5

_STORY_HEADER = re.compile(r"sentence[ _]?\d", re.IGNORECASE)
_FIELD = re.compile(r"\s*(context|question|answer)\s*[:\uff1a](.*)", re.IGNORECASE | re.DOTALL)
_SLOT_MARK = re.compile(r"\[([A-Z])\]")
_ARXIV_VERSION = re.compile(r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})v\d+")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def wording_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing or punctuation."""
    return text_hash(re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold()))[:16]


def _from_sentences(sentences: list[str]) -> Document:
    # These formats have no ids. A line number would change as the file grows; the content does not.
    key = wording_key(" ".join(sentences))
    return Document(id=key, group=key, sentences=sentences)


def read_story_tsv(path: Path, encoding: str | None = None) -> Iterator[Document]:
    """Five tab-separated sentences a line, with CSV quoting and perhaps a header."""
    rows = csv.reader(read_lines(path, encoding), delimiter="\t", strict=True)
    columns = list(range(STORY_SENTENCES))
    try:
        for row in rows:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if not cells:
                continue
            if len(cells) != STORY_SENTENCES or not all(cells):
                raise InputError(
                    path,
                    rows.line_num,
                    f"expected {STORY_SENTENCES} sentences separated by tabs, "
                    f"found {sum(map(bool, cells))} in {len(cells)} columns",
                )
            if all(_STORY_HEADER.fullmatch(cell) for cell in cells):
                columns.sort(key=[cell[-1] for cell in cells].__getitem__)
            else:
                yield _from_sentences([cells[column] for column in columns])
    except csv.Error as error:
        raise InputError(path, rows.line_num, f"broken CSV quoting: {error}") from None


def read_eos_lines(path: Path, encoding: str | None = None) -> Iterator[Document]:
    """One document a line, with <eos> between its sentences."""
    for line in read_lines(path, encoding):
        if sentences := [part.strip() for part in line.split("<eos>") if part.strip()]:
            yield _from_sentences(sentences)


def read_abstracts_jsonl(path: Path, encoding: str | None = None) -> Iterator[Document]:
    """JSON Lines with `id`, `abstract` or `text`, and perhaps `categories`."""
    for number, record in read_json_records(path, encoding, parse_int=str):
        try:
            yield _abstract(record)
        except ValueError as error:
            raise InputError(path, number, str(error)) from None


def _abstract(record: dict[str, Any]) -> Document:
    identifier, text = record.get("id"), record.get("abstract", record.get("text"))
    if not isinstance(identifier, str) or not identifier.strip():
        raise ValueError("the record has no `id`")
    if not isinstance(text, str):
        raise ValueError("the record has no text in `abstract` or `text`")
    if _LONE_SURROGATE.search(identifier + text):
        raise ValueError("the record holds half of a surrogate pair, which is no character")
    categories = record.get("categories") or record.get("category") or []
    if isinstance(categories, str):
        categories = categories.split()
    if not isinstance(categories, list) or not all(isinstance(c, str) for c in categories):
        raise ValueError("`categories` must be text or a list of texts")
    identifier = identifier.strip()
    if versioned := _ARXIV_VERSION.fullmatch(identifier):
        identifier = versioned[1]  # all versions of a paper belong on one side of the split
    return Document(id=identifier, group=identifier, text=text.strip(), categories=categories)


def read_toefl(path: Path, encoding: str | None = None) -> Iterator[Document]:
    """`Context:` with slots marked [A], [B], ..., then `Question:`, then `Answer:`.

    Items that share their paragraph or their sentence form one group: the published file repeats
    some questions with slightly different paragraphs.
    """
    questions = [
        _question(path, line, *fields) for line, fields in read_toefl_fields(path, encoding)
    ]
    groups = {question.id: {question.id} for question in questions}
    first_to_ask: dict[str, str] = {}
    for question in questions:
        twin = first_to_ask.setdefault(wording_key(str(question.missing)), question.id)
        joined = groups[twin] | groups[question.id]
        groups |= dict.fromkeys(joined, joined)
    return (replace(question, group=min(groups[question.id])) for question in questions)


def read_toefl_fields(path: Path, encoding: str | None) -> Iterator[tuple[int, list[str]]]:
    """Each question's first line, and its context, sentence and answer."""
    expected = ["context", "question", "answer"]
    fields: list[str] = []
    start, seen_any = 0, False
    for number, line in enumerate(read_lines(path, encoding), 1):
        if labelled := _FIELD.match(line):
            if labelled[1].lower() != expected[len(fields)]:
                raise InputError(path, number, f"expected `{expected[len(fields)].title()}:`")
            start, seen_any = start if fields else number, True
            fields.append(labelled[2].strip())
        elif fields:
            fields[-1] = f"{fields[-1]} {line.strip()}".strip()
        elif line.strip() and seen_any:  # only a title above the first question is passed over
            raise InputError(path, number, "expected `Context:`")
        if len(fields) == len(expected):
            yield start, fields
            fields = []
    if fields:
        raise InputError(
            path, start, f"the last question has no `{expected[len(fields)].title()}:`"
        )


def _question(path: Path, line: int, context: str, sentence: str, answer: str) -> Document:
    pieces = _SLOT_MARK.split(context)
    segments, labels = [piece.strip() for piece in pieces[::2]], pieces[1::2]
    if len(labels) < 2 or labels != list(string.ascii_uppercase[: len(labels)]):
        found = " ".join(f"[{label}]" for label in labels) or "none"
        raise InputError(path, line, f"expected slots marked [A], [B], ... in order, found {found}")
    if not sentence:
        raise InputError(path, line, "the question has no sentence to insert")
    label = answer.strip("[]().").upper()
    if label not in labels:
        raise InputError(path, line, f"the answer {answer!r} is none of {', '.join(labels)}")
    paragraph = wording_key(" ".join(segments))
    return Document(
        id=paragraph,
        group=paragraph,
        sentences=segments,
        missing=sentence,
        slot=labels.index(label),
    )


READERS: dict[str, Callable[[Path, str | None], Iterator[Document]]] = {
    "story_tsv": read_story_tsv,
    "eos_lines": read_eos_lines,
    "abstracts_jsonl": read_abstracts_jsonl,
    "toefl": read_toefl,
}
