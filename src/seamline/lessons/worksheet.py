"""A quiz as a Word worksheet. Each version, and each key, starts on a page of its own."""

import io
from collections.abc import Sequence

import docx
from docx.document import Document
from docx.enum.text import WD_COLOR_INDEX
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from seamline.documents.word.elements import storable
from seamline.lessons.heading import Heading
from seamline.lessons.printed import ESTIMATE, Printed, Sheet, sheets_of
from seamline.lessons.questions import QuizQuestion

LEGEND = (
    "The sentences that were taken out are shaded. Bold, underlined words tie an answer to its "
    f"neighbours: a connective, a pointing word or a repeated term. {ESTIMATE}"
)
INDENT = Pt(22)
PAGE_WORDS = 450  # a question of more is let run over a page's end
LONGEST_PROPERTY = 255  # characters, in Word


def as_worksheet(questions: Sequence[QuizQuestion], heading: Heading) -> bytes:
    """Return a Word file with every version's questions, and then all the keys."""
    document = _blank(heading)
    sheets = sheets_of(questions)
    for index, sheet in enumerate(sheets):
        _add_top(document, heading, sheet, is_first=index == 0)
        for question in sheet.questions:
            _add_question(document, question)
    for sheet in sheets:
        _add_key(document, heading, sheet)
    written = io.BytesIO()
    document.save(written)
    return written.getvalue()


def _blank(heading: Heading) -> Document:
    """Return an empty document with the worksheet's title, page size and styles."""
    document = docx.Document()
    properties = document.core_properties
    properties.title = storable(heading.title)[:LONGEST_PROPERTY]
    properties.author = properties.comments = ""
    # With these margins, a page of A4 also prints on Letter.
    [section] = document.sections
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = section.bottom_margin = Mm(22)
    section.top_margin = Mm(18)
    document.styles["Normal"].paragraph_format.space_after = Pt(6)
    for name, size in (("Heading 1", 17), ("Heading 2", 12)):
        font = document.styles[name].font
        font.size, font.color.rgb = Pt(size), RGBColor(0, 0, 0)
    document.styles["Heading 1"].paragraph_format.space_before = Pt(0)
    document.styles["Heading 2"].paragraph_format.space_before = Pt(14)
    return document


def _add_top(document: Document, heading: Heading, sheet: Sheet, is_first: bool) -> None:
    """Add a sheet's title, source and version, and a line for the pupil's name."""
    title = document.add_heading(storable(heading.title), 1)
    title.paragraph_format.page_break_before = not is_first
    if heading.source:
        _add_small_print(document, f"Source: {heading.source}")
    if sheet.version:
        document.add_paragraph().add_run(f"Version {sheet.version}").bold = True
    name = document.add_paragraph(f"Name: {'_' * 46}    Date: {'_' * 18}")
    name.paragraph_format.space_before = Pt(12)


def _add_question(document: Document, question: Printed) -> None:
    """Add a question and a line for its answer, kept on one page if they fit."""
    document.add_heading(f"Question {question.number}", 2)
    instruction = document.add_paragraph()
    instruction.add_run(question.instruction).italic = True
    kept_together = [instruction]
    if question.given:
        given = document.add_paragraph()
        given.add_run(storable(question.given)).bold = True
        given.paragraph_format.left_indent = INDENT
        kept_together.append(given)
    texts = [part.text for parts in question.passage for part in parts]
    fits_a_page = len(" ".join([*texts, *question.items.values()]).split()) <= PAGE_WORDS
    for parts in question.passage:
        paragraph = document.add_paragraph()
        for place, part in enumerate(parts):
            if place:
                paragraph.add_run(" ")
            # A gap's number must stay on the line of its blank.
            text = part.text if part.hole is None else part.text.replace(" ", "\xa0")
            paragraph.add_run(storable(text)).bold = part.hole is not None
        if fits_a_page:
            kept_together.append(paragraph)
    for label, text in question.items.items():
        kept_together.append(_add_item(document, label, text))
    for paragraph in kept_together:
        paragraph.paragraph_format.keep_with_next = True
        paragraph.paragraph_format.keep_together = True
    blanks = ["_____"] * len(question.answer)
    if question.kind == "fill":
        blanks = [f"({gap}) ____" for gap in range(1, len(blanks) + 1)]
    line = document.add_paragraph(f"Your answer:  {'  '.join(blanks)}")
    line.paragraph_format.space_before = Pt(10)


def _add_item(document: Document, label: str, text: str) -> Paragraph:
    """Add a labelled sentence or block with a hanging indent, and return its paragraph."""
    paragraph = document.add_paragraph()
    paragraph.add_run(f"{label}.\t").bold = True
    paragraph.add_run(storable(text))
    layout = paragraph.paragraph_format
    layout.left_indent = INDENT
    layout.first_line_indent = -INDENT
    layout.space_after = Pt(3)
    return paragraph


def _add_key(document: Document, heading: Heading, sheet: Sheet) -> None:
    """Add a sheet's key on a new page: each answer, and its text with the ties marked."""
    document.add_heading(sheet.key_heading, 1).paragraph_format.page_break_before = True
    _add_small_print(document, heading.title)
    _add_small_print(document, LEGEND)
    for question in sheet.questions:
        difficulty = question.question.difficulty
        document.add_heading(f"{question.number}. {question.key} ({difficulty})", 2)
        for sentences in question.restored:
            paragraph = document.add_paragraph()
            for place, sentence in enumerate(sentences):
                if place:
                    paragraph.add_run(" ")
                for text, is_tie in sentence.runs:
                    run = paragraph.add_run(storable(text))
                    run.bold = run.underline = is_tie or None
                    if sentence.is_placed:
                        run.font.highlight_color = WD_COLOR_INDEX.GRAY_25
        if question.spare:
            _add_small_print(
                document, f"Not used: {question.spare}. {question.items[question.spare]}"
            )


def _add_small_print(document: Document, text: str) -> None:
    document.add_paragraph().add_run(storable(text)).font.size = Pt(9)
