"""Make a lesson. The browser holds the questions, and sends them back with each request."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Literal

from pydantic import BaseModel, Field

from seamline.errors import SeamlineError
from seamline.lessons import making, revising
from seamline.lessons.exports import WRITERS
from seamline.lessons.heading import heading_of
from seamline.lessons.judged import JudgedQuestion
from seamline.lessons.printed import printed
from seamline.lessons.questions import Kind
from seamline.lessons.search import Search
from seamline.lessons.sections import articles_of
from seamline.page.events import Event, progress
from seamline.page.preparation import Preparation
from seamline.page.uploads import Upload, read_upload
from seamline.tool import models

_LOOKING = "Looking for questions"


class Searched(BaseModel):
    upload: Upload
    kinds: list[Kind]
    slots: int = 4
    has_two_versions: bool = False
    seed: int = 0
    kept: list[JudgedQuestion] = []
    set_aside: list[JudgedQuestion] = []  # dropped or doubtful
    wants_one: bool = False


class Sheet(BaseModel):
    kept: list[JudgedQuestion] = Field(min_length=1)
    suffix: Literal[".docx", ".html", ".xml", ".zip"]
    title: str = ""
    source: str = ""
    has_two_versions: bool = False


def search(asked: Searched, preparation: Preparation) -> Iterator[Event]:
    if not asked.kinds:
        raise SeamlineError("choose at least one kind of question")
    versions = 2 if asked.has_two_versions else 1
    wishes = making.wishes_of(asked.kinds, None, asked.seed, asked.slots, versions)
    file, notes = read_upload(asked.upload)
    articles = articles_of(file.passages)
    if lack := making.what_is_lacking(articles, wishes):
        raise SeamlineError(lack)
    heading = heading_of(file.passages, asked.upload.file_name)
    yield {"type": "read", "notes": notes, **heading._asdict()}

    yield from preparation.wait()
    yield progress(_LOOKING)
    fresh = Search(articles, models.load_scorers(None, preparation.device), wishes)
    for share, found in revising.new_questions(fresh, asked.kept, asked.set_aside, asked.wants_one):
        yield progress(_LOOKING, None if asked.wants_one else share)
        if found:
            yield {"type": "question", "found": asdict(found), "shown": shown(found)}
        if found and found.is_fair and asked.wants_one:
            return


def file_of(sheet: Sheet) -> bytes:
    heading = heading_of([], title=sheet.title, source=sheet.source)
    return WRITERS[sheet.suffix](revising.as_seen(sheet.kept, sheet.has_two_versions), heading)


def shown(found: JudgedQuestion) -> Event:
    question = printed(1, found.forms[0])
    restored = [
        [
            {"is_placed": sentence.is_placed, "runs": [run._asdict() for run in sentence.runs]}
            for sentence in paragraph
        ]
        for paragraph in question.restored
    ]
    return {
        "instruction": question.instruction,
        "given": question.given,
        "passage": [[part._asdict() for part in parts] for parts in question.passage],
        "items": list(question.items.items()),
        "key": question.key,
        "restored": restored,
    }
