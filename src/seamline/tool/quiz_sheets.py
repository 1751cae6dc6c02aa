"""A quiz as a worksheet to print, and as a page that marks itself."""

import io
import re
from collections.abc import Sequence

from seamline.documents.word.elements import storable
from seamline.text.question import slot_label
from seamline.tool.pages import render
from seamline.tool.quiz_questions import QuizQuestion
from seamline.tool.quiz_text import DIRECTIONS, printed

TITLE = "Where do the sentences belong?"


def as_page(questions: Sequence[QuizQuestion]) -> str:
    pairs = [(question, printed(number, question)) for number, question in enumerate(questions, 1)]
    return render(
        "quiz.html.j2", title=TITLE, directions=DIRECTIONS, questions=pairs, label=slot_label
    )


def as_worksheet(questions: Sequence[QuizQuestion]) -> bytes:
    import docx
    from docx.shared import Pt

    document = docx.Document()
    document.core_properties.title, document.core_properties.author = TITLE, ""
    document.core_properties.comments = ""
    document.add_heading(TITLE, 1)
    document.add_paragraph(
        f"Name: {'_' * 40}    Date: {'_' * 16}"
    ).paragraph_format.space_before = Pt(12)
    document.add_paragraph(DIRECTIONS)
    each = [printed(number, question) for number, question in enumerate(questions, 1)]
    for own in each:
        document.add_heading(own.heading, 2)
        kept = [document.add_paragraph(own.instruction)]
        if own.sentence:
            kept.append(document.add_paragraph())
            kept[-1].add_run(storable(own.sentence)).italic = True
            kept[-1].paragraph_format.left_indent = Pt(24)
        for line in own.lines:
            kept.append(paragraph := document.add_paragraph())
            parts = re.split(r"(\[[A-D]\])" if own.sentence else r"^([A-Z]\.) ", storable(line))
            for number, part in enumerate(parts):
                paragraph.add_run(part + "\t" * (number % 2 and not own.sentence)).bold = bool(
                    number % 2
                )
            if not own.sentence:
                layout = paragraph.paragraph_format
                layout.left_indent, layout.first_line_indent, layout.space_after = (
                    Pt(24),
                    Pt(-24),
                    Pt(4),
                )
        for paragraph in kept:
            paragraph.paragraph_format.keep_with_next = paragraph.paragraph_format.keep_together = (
                True
            )
        blanks = "  ".join(["_____"] * (1 if own.sentence else len(own.lines)))
        document.add_paragraph(f"Your answer:  {blanks}").paragraph_format.space_before = Pt(8)
    document.add_heading("Answer key", 1).paragraph_format.page_break_before = True
    for number, own in enumerate(each, 1):
        paragraph = document.add_paragraph()
        paragraph.add_run(f"{number}. {own.key}\n").bold = True
        paragraph.add_run(storable(own.whole))
    document.save(written := io.BytesIO())
    return written.getvalue()
