"""The page's job "Make a lesson". The browser holds the questions, and sends them each time."""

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
    """Yield the article's heading, and then each new question and the progress as they come."""
    if not asked.kinds:
        raise SeamlineError("choose at least one kind of question")
    versions = 2 if asked.has_two_versions else 1
    wishes = making.wishes_of(asked.kinds, None, asked.seed, asked.slots, versions)
    file, notes = read_upload(asked.upload)
    articles = articles_of(file.passages)
    lack = making.what_is_lacking(articles, wishes)
    if lack:
        raise SeamlineError(lack)
    heading = heading_of(file.passages, asked.upload.file_name)
    yield {"type": "read", "notes": notes, **heading._asdict()}

    yield from preparation.wait()
    yield progress(_LOOKING)
    new_search = Search(articles, models.load_scorers(None, preparation.device), wishes)
    steps = revising.new_questions(new_search, asked.kept, asked.set_aside, asked.wants_one)
    for share, judged in steps:
        yield progress(_LOOKING, None if asked.wants_one else share)
        if judged:
            yield {"type": "question", "found": asdict(judged), "shown": shown(judged)}
        if judged and judged.is_fair and asked.wants_one:
            return


def file_of(sheet: Sheet) -> bytes:
    """Return the kept questions as a file of the format that the sheet's suffix names."""
    heading = heading_of([], title=sheet.title, source=sheet.source)
    return WRITERS[sheet.suffix](revising.as_seen(sheet.kept, sheet.has_two_versions), heading)


def shown(judged: JudgedQuestion) -> Event:
    """Return the parts of a question's first version, as the page lays them out."""
    question = printed(1, judged.forms[0])
    restored = []
    for paragraph in question.restored:
        sentences = []
        for sentence in paragraph:
            runs = [run._asdict() for run in sentence.runs]
            sentences.append({"is_placed": sentence.is_placed, "runs": runs})
        restored.append(sentences)
    return {
        "instruction": question.instruction,
        "given": question.given,
        "passage": [[part._asdict() for part in parts] for parts in question.passage],
        "items": list(question.items.items()),
        "key": question.key,
        "restored": restored,
    }
