"""What the server makes of a request, short of running a model."""

import ast
import io
import random
import re
from dataclasses import replace

import docx
import pytest
from check_drafts import file_at, finding_in
from page_server import upload
from word_files import paragraph, run, word_file

from seamline.errors import SeamlineError
from seamline.inputs import exam_requests
from seamline.inputs.gap_requests import ToFill
from seamline.inputs.requests import ToInsert, ToOrder
from seamline.lessons import revising
from seamline.lessons.exports import WRITERS
from seamline.lessons.heading import Heading
from seamline.lessons.judged import JudgedQuestion
from seamline.lessons.questions import GappedQuestion, InsertionQuestion, OrderingQuestion
from seamline.page import answer, draft
from seamline.page.events import message_of
from seamline.page.uploads import Upload, opened, read_upload
from seamline.page.wording import for_the_page
from seamline.runtime.paths import PACKAGE, ROOT

PASTED = ROOT / "tests/data/pasted"
OF_THE_COMMANDS = re.compile(r"(?<![\w-])--[a-z]|`seamline |set (marks|`)|`header|`encoding`")
ODD_ONE_OUT = "Which sentence is the odd one out?\nA. Ann came.\nB. Bob left.\nC. Cy ran.\n"
NO_SENTENCE = "Where does the sentence fit best?\n\nAnn came. [A] Bob left. [B] Cy ran. [C]"


def kinds_in(content, name=None):
    with opened(Upload(**upload(content, name))) as (source, _):
        commands = exam_requests.commands_for(source)
        return [type(request) for request in exam_requests.mixed_requests(source, commands)]


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("blocks-with-options.txt", [ToOrder]),
        ("jumble-fixed-ends.txt", [ToOrder]),
        ("boxed-sentence.txt", [ToInsert]),
        ("toefl-sentence-above.txt", [ToInsert]),
        ("toefl-sentence-below.txt", [ToInsert]),
        ("gapped-text.txt", [ToFill]),
        ("key-as-text.jsonl", [ToOrder, ToOrder]),
        ("citations.txt", []),
        ("draft.md", []),
    ],
)
def test_the_kind_of_a_question_is_told_from_its_text(name, kinds):
    assert kinds_in((PASTED / name).read_bytes(), name) == kinds


@pytest.mark.parametrize("name", ["blocks-with-options", "toefl-sentence-above", "gapped-text"])
def test_without_its_instruction_a_question_is_never_taken_for_another_kind(name):
    text = (PASTED / f"{name}.txt").read_text()
    assert kinds_in(text.partition("\n")[2].strip()) in ([], kinds_in(text))


@pytest.mark.parametrize("suffix", [".txt", ".docx"])
def test_a_mixed_sheet_is_read_whole_and_in_order(suffix):
    order = OrderingQuestion("1", "order", ["Bo ran.", "Al sat.", "Cy hid."], [1, 0, 2], "easier")
    insert = InsertionQuestion("2", "insert", "Di ate.", ["", "Ed won.", "Fay lost."], 1, "easier")
    spares = ["Gus left.", "Hal sang."]
    fill = GappedQuestion("3", "fill", ["Ida came.", "Jo slept."], spares, [1], "easier")
    sheet = WRITERS[suffix]([order, insert, fill, order], Heading())
    assert kinds_in(sheet, f"sheet{suffix}") == [ToOrder, ToInsert, ToFill, ToOrder]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (" \n", None, "The text is empty"),
        ("%PDF-1.7", "My exam.pdf", "My exam.pdf is a PDF file"),
        ("no zip", "C:\\Users\\me\\exam.docx", "exam.docx "),
        ("Café \xe2\x80".encode() + b"\xff\x81", "a.txt", "a.txt, line 1: this is not utf-8"),
        (ODD_ONE_OUT, None, "The text, line 1: .* odd one out, .* Seamline does not answer"),
        (NO_SENTENCE, None, "The text, line 1: there is no sentence to insert; choose the kind"),
        ("Ann came. [A] Bob left. [B] Cy ran. [C] Di sat. [D]", None, "Seamline cannot tell"),
        ("Ann came. Bob left. Cy ran.", None, "Seamline cannot tell what this asks"),
    ],
)
def test_an_error_names_the_users_file_and_the_cause(content, name, cause):
    with pytest.raises(SeamlineError) as raised:
        next(answer.answer(answer.Exam(upload=upload(content, name)), None))
    assert re.match(cause, message_of(raised.value))
    assert not OF_THE_COMMANDS.search(message_of(raised.value))


def test_no_message_of_the_readers_names_a_flag_on_the_page():
    # The page reads no folder, and inserts nothing into a draft.
    files = [
        path
        for folder in ("inputs", "exams", "documents", "records", "text")
        for path in (PACKAGE / folder).rglob("*.py")
        if path.name not in ("folders.py", "draft_requests.py")
    ]
    messages = []
    for tree in (ast.parse(path.read_text()) for path in files):
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        parts = {part for node in ast.walk(tree) for part in getattr(node, "values", [])}
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
        patterns = {call.args[0] for call in calls if ast.unparse(call.func) == "re.compile"}
        for node in set(ast.walk(tree)) - docstrings - parts - patterns:
            if isinstance(node, ast.JoinedStr):
                messages.append("".join(_literal(part) or "x" for part in node.values))
            messages.append(_literal(node))
    advice = [text for text in messages if OF_THE_COMMANDS.search(text) and text.count(" ") > 2]
    assert len(advice) > 10
    reworded = map(for_the_page, advice)
    assert [text for text in reworded if OF_THE_COMMANDS.search(text)] == []


def _literal(node):
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def test_a_flag_in_the_users_own_words_stays():
    message = 'Set aside as a remark: "Run it; then give --format csv"'
    assert for_the_page(message) == message


def test_notes_come_with_every_reading_and_reach_no_log(caplog):
    sent = Upload(**upload("The café was shut. We went home.".encode("cp1252"), "Notes.txt"))
    for _ in range(2):
        assert read_upload(sent)[1] == ["Notes.txt is read as Windows-1252."]
    assert not caplog.records


def chosen(content, name, *findings):
    records = [draft.finding_event(one.passage.id, one)["record"] for one in findings]
    return draft.Chosen(upload=upload(content, name), findings=records)


def test_a_word_draft_gets_its_change_or_its_comment(tmp_path):
    content = word_file(paragraph(run("Ann came. Bob left. Cy ran.")))
    finding = finding_in(file_at(tmp_path / "a.docx", content), 0, 2, home=0, to=1)
    asked = chosen(content, "a.docx", finding)
    [mended] = docx.Document(io.BytesIO(draft.mended(asked))).paragraphs
    assert mended.text == "Ann came. Cy ran. Bob left."
    [comment] = docx.Document(io.BytesIO(draft.commented(asked))).comments
    assert "reads better before" in comment.text
    assert b"1 finding in 1 paragraph" in draft.report(asked)


def test_a_mend_that_cannot_be_made_is_refused_and_never_left_out_silently(tmp_path):
    content = "Ann came. Bob left. Cy ran. Di sat.\n"
    file = file_at(tmp_path / "a.txt", content)
    move, clashing = finding_in(file, 0, 2, home=0, to=0), finding_in(file, 0, 2, home=0, to=1)
    assert draft.try_mends(chosen(content, None, move)) == b"null"
    assert b"the same text" in draft.try_mends(chosen(content, None, move, clashing))
    assert "place is not known" in draft.finding_event(0, finding_in(file, 0, 1))["obstacle"]
    with pytest.raises(SeamlineError, match="cannot be moved"):
        draft.mended(chosen(content, None, move, clashing))
    with pytest.raises(SeamlineError, match="not those of this draft"):
        draft.mended(chosen("Ann came.", None, move))


def found_at(start, slots=(0, 1, 2)):
    question = InsertionQuestion(str(start), "insert", f"S{start}.", [], 0, "easier")
    forms = [replace(question, answer=slot) for slot in slots]
    return JudgedQuestion("insert", forms, [start, start + 1], [5.0], is_fair=True)


@pytest.mark.parametrize("seed", range(20))
def test_a_sheet_has_the_keys_that_were_seen_and_version_b_has_others(seed):
    rng = random.Random(seed)
    kept = [found_at(2 * n, rng.sample(range(4), rng.randint(2, 4))) for n in range(6)]
    kept = rng.sample(kept, rng.randint(1, 6))
    seen = [found.forms[0] for found in kept]
    assert revising.as_seen(kept, has_two_versions=False) == seen
    both = revising.as_seen(kept, has_two_versions=True)
    first, second = both[: len(kept)], both[len(kept) :]
    assert first == [replace(question, version="A") for question in seen]
    for a, b in zip(first, second, strict=True):
        assert (b.id, b.version) == (a.id, "B")
        assert b.answer != a.answer


def test_questions_that_share_a_sentence_make_no_sheet():
    with pytest.raises(SeamlineError, match="share a sentence"):
        revising.as_seen([found_at(0), found_at(1)], has_two_versions=False)
