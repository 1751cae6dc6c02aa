"""Every file that a quiz can become. Each writer takes questions and a heading, and gives bytes."""

import html
import io
import re
import zipfile
from collections.abc import Callable, Sequence

from markupsafe import Markup

from seamline.documents.word.elements import storable
from seamline.lessons.heading import Heading
from seamline.lessons.printed import ESTIMATE, sheets_of
from seamline.lessons.questions import QuizQuestion, record_of
from seamline.lessons.text import as_text
from seamline.runtime.hashing import value_hash
from seamline.tool.pages import render

Writer = Callable[[Sequence[QuizQuestion], Heading], bytes]


def as_page(questions: Sequence[QuizQuestion], heading: Heading) -> bytes:
    """Return a page that marks itself, and that needs no other file."""
    name = _name_of(questions)
    sheets = sheets_of(questions)
    return _rendered("quiz.html.j2", heading=heading, sheets=sheets, name=name, estimate=ESTIMATE)


def as_moodle(questions: Sequence[QuizQuestion], heading: Heading) -> bytes:
    """Return Moodle XML, with a category for each version."""
    sheets = sheets_of(questions)
    return _rendered("quiz.moodle.xml.j2", heading=heading, sheets=sheets, words=_for_moodle)


def as_qti(questions: Sequence[QuizQuestion], heading: Heading) -> bytes:
    """Return a QTI 2.1 package, with a test for each version."""
    package = f"seamline-{_name_of(questions)[:12]}"
    files = {}  # the content of each, by its name without ".xml"
    tests = {}  # the names of each test's items
    for sheet in sheets_of(questions):
        test = f"{package}-{sheet.version or 'test'}"
        tests[test] = [f"{test}-{question.number}" for question in sheet.questions]
        label = f", version {sheet.version}" if sheet.version else ""
        title = f"{heading.title}{label}"
        files[test] = _rendered("quiz.qti-test.xml.j2", name=test, title=title, items=tests[test])
        for item, question in zip(tests[test], sheet.questions, strict=True):
            values = {"name": item, "title": title, "source": heading.source, "question": question}
            files[item] = _rendered("quiz.qti-item.xml.j2", **values)
    files["imsmanifest"] = _rendered("quiz.qti-manifest.xml.j2", name=package, tests=tests)
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(f"{name}.xml")  # with no date, so that a quiz repeats exactly
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return written.getvalue()


def as_worksheet(questions: Sequence[QuizQuestion], heading: Heading) -> bytes:
    from seamline.lessons import worksheet  # which imports python-docx

    return worksheet.as_worksheet(questions, heading)


WRITERS: dict[str, Writer] = {
    ".docx": as_worksheet,
    ".html": as_page,
    ".xml": as_moodle,
    ".zip": as_qti,
    ".txt": as_text,
}


def _name_of(questions: Sequence[QuizQuestion]) -> str:
    """Return a name that only the same questions, with the same keys, share."""
    records = map(record_of, questions)
    return value_hash([record | {"id": None, "difficulty": None} for record in records])


def _for_moodle(text: str) -> Markup:
    """Return the text as HTML in which Moodle sees no gap, as it would in the text's own [[1]]."""
    return Markup(re.sub(r"\[(?=\[)|(?<=\[)\[", "&#91;", html.escape(text, quote=False)))


def _rendered(template: str, **values: object) -> bytes:
    """Return a filled template as UTF-8.

    XML can hold no control character, so one is written by its number.
    """
    return (storable(render(template, **values)).strip() + "\n").encode(errors="backslashreplace")
