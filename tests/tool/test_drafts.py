"""Markdown and Word drafts come back with one change, and no other."""

import io
import shutil
import subprocess
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from support import DATA, records_of, stories

from seamline.documents.markdown import MarkdownDraft
from seamline.documents.word import WordDraft
from seamline.errors import SeamlineError
from seamline.inputs.draft_requests import draft_to_insert
from seamline.text.edits import reordering

FAST = ["--model", "fast"]
DRAFT = (DATA / "pasted/draft.md").read_text()
WAX = "Slice this wax off with a warm knife."
STORY = stories(1)[0]


def sentences(draft):
    return [[draft.text[slice(*span)] for span in own] for own in draft.paragraphs]


@pytest.mark.parametrize(("end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16-be")])
def test_insert_finds_the_paragraph_and_leaves_every_other_byte(command, tmp_path, end, encoding):
    text, new = "\ufeff" + DRAFT.replace("\n", end), tmp_path / "new.md"
    _, out, _ = command(
        "insert", text.encode(encoding), "--sentence", WAX, "--output", new, name="a.md"
    )
    assert out.startswith("In paragraph 2 (line 10):")
    assert new.read_bytes() == text.replace("with wax.", f"with wax. {WAX}").encode(encoding)
    assert (tmp_path / "a.md").read_bytes() == text.encode(encoding)


def test_order_rewrites_the_prose_alone_and_the_input_only_when_it_is_named(command, tmp_path):
    around = "---\ntitle: Go. Stop.\n---\n# One. Two.\n\n- Go. Stop.\n\n> Go. Stop.\n\n"
    around += "{}\n\n| a. B |\n|---|\n"
    shuffled, path = around.format(" ".join(STORY[::-1])), tmp_path / "a.md"
    [found] = records_of(command("order", shuffled, "--json", *FAST, name="a.md"))
    assert (path.read_text(), found["order"] != [0, 1, 2, 3, 4]) == (shuffled, True)
    path.chmod(0o640)
    command("order", shuffled, "--output", path, *FAST, name="a.md")
    assert path.read_text() == around.format(" ".join(found["sentences"]))
    assert path.stat().st_mode & 0o777 == 0o640


def test_an_output_that_would_lose_something_is_refused(command, tmp_path):
    assert (
        "its own format" in command("order", DRAFT, "--output", tmp_path / "a.docx", name="a.md")[2]
    )
    content = '{"sentences": ["Go.", "Stop."]}'
    assert (
        "is the input"
        in command("order", content, "--output", tmp_path / "a.json", name="a.json")[2]
    )


def test_sentences_are_not_cut_inside_emphasis_links_or_code():
    own = [
        "*One. Two.*",
        "See [Go. Now](a.b) here.[^1]",
        "Run `a. B` twice.",
        "<b>Up. Down.</b>",
        "End.",
    ]
    draft = MarkdownDraft(" ".join(own) + "\n\n![A. B](c.png)\n\n    Go. Stop.\n\n[^1]: Go. Stop.")
    assert sentences(draft) == [own]
    assert draft.words(own[1]) == "See Go. Now here."


@pytest.mark.parametrize("new", ["# No heading.", "1. No list.", "A *star."])
def test_a_new_sentence_never_changes_the_markdown_around_it(new):
    draft = MarkdownDraft("One two.* Three.\n")
    written = MarkdownDraft(
        draft.saved(draft_to_insert(draft, new, "auto").slots.edits({0: new})).decode()
    )
    assert written.words(written.text) == f"{new} One two.* Three."


@pytest.fixture(scope="module")
def word():
    document = docx.Document()
    document.add_heading("Go on. Stop it.")
    document.add_paragraph("Go on. Stop it.", style="List Bullet")
    paragraph = document.add_paragraph("Bees hum. They ")
    paragraph.add_run("fly far. Some ").bold = True
    link = (
        f'<w:hyperlink {nsdecls("w")} w:anchor="a"><w:r><w:t>rest. Others</w:t></w:r></w:hyperlink>'
    )
    paragraph.paragraph_format.element.append(parse_xml(link))
    paragraph.add_run(" work.\tAll ")
    paragraph.add_run("sleep.").italic = True
    document.add_table(1, 1).cell(0, 0).text = "Go on. Stop it."
    document.add_paragraph(" ".join(STORY[:2] + STORY[3:]))
    document.save(written := io.BytesIO())
    return written.getvalue()


def looks(content, paragraph):
    runs = docx.Document(io.BytesIO(content)).paragraphs[paragraph].runs
    return ["".join(run.text for run in runs if getattr(run, look)) for look in ("bold", "italic")]


def test_a_sentence_in_word_moves_with_its_formatting(word):
    draft = WordDraft(word, "auto")
    assert sentences(draft)[0] == [
        "Bees hum.",
        "They fly far.",
        "Some rest. Others work.",
        "All sleep.",
    ]
    written = draft.saved(reordering(draft.paragraphs[0], [3, 2, 1, 0]))
    moved = docx.Document(io.BytesIO(written)).paragraphs[2]
    assert moved.text == "All sleep. Some rest. Others work. They fly far.\tBees hum."
    assert (looks(written, 2), moved.hyperlinks[0].text) == (
        ["Some  fly far.", "sleep."],
        "rest. Others",
    )


def test_insert_changes_one_paragraph_of_a_word_file(command, word, tmp_path):
    new = tmp_path / "new.docx"
    outcome = command(
        "insert",
        word,
        "--sentence",
        STORY[2],
        "--json",
        "--output",
        new,
        "--model",
        "judge",
        name="a.docx",
    )
    assert [(r["paragraph"], r["text"]) for r in records_of(outcome)] == [(1, " ".join(STORY))]
    before, after = docx.Document(io.BytesIO(word)), docx.Document(new)
    pairs = zip(before.element.body, after.element.body, strict=True)
    assert [a.xml == b.xml for a, b in pairs] == [True] * 4 + [False, True]
    assert after.paragraphs[-1].text == " ".join(STORY)


def test_a_question_that_was_pasted_into_word_is_read(command):
    document = docx.Document()
    for line in (DATA / "pasted/jumble-fixed-ends.txt").read_text().splitlines():
        document.add_paragraph(line)
    document.save(written := io.BytesIO())
    assert "option (a)" in command("order", written.getvalue(), *FAST, name="a.docx")[1]


@pytest.mark.parametrize(
    ("part", "message"),
    [
        (None, "is damaged"),
        (b"<w:doc", "is damaged"),
        (b"<a/>", "is damaged"),
        (b" " * 40_000_000, "too large"),
    ],
    ids=["cut short", "broken XML", "other XML", "oversized"],
)
def test_a_damaged_or_oversized_word_file_is_refused(word, tmp_path, part, message):
    path = tmp_path / "a.docx"
    with (
        zipfile.ZipFile(io.BytesIO(word)) as old,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, part if part and name == "word/document.xml" else old.read(name))
    path.write_bytes(path.read_bytes()[: None if part else 999])
    with pytest.raises(SeamlineError, match=message):
        WordDraft.read(path, "auto", None)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_shows_a_written_file_with_its_formatting(word, tmp_path):
    draft = WordDraft(word, "auto")
    (tmp_path / "a.docx").write_bytes(draft.saved(reordering(draft.paragraphs[0], [3, 2, 1, 0])))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "html", "a.docx"],
        cwd=tmp_path,
        check=True,
    )
    page = " ".join((tmp_path / "a.html").read_text().split())
    assert all(
        tag in page
        for tag in ("<h1", "<li", "<table", "All <i>sleep.</i>", "fly far.</b>", 'href="#a"')
    )
