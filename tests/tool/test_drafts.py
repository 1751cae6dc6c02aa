"""Markdown and Word drafts come back with one change, and no other."""

import io
import json

import docx
import pytest
from support import DATA, prose, records_of, stories
from word_files import paragraph, run, word_file

import seamline

FAST = ["--model", "fast"]
DRAFT = (DATA / "pasted/draft.md").read_text()
WAX = "Slice this wax off with a warm knife."
STORY = stories(1)[0]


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
    command("order", shuffled, "--output", path, "--min-confidence", 0, *FAST, name="a.md")
    assert path.read_text() == around.format(" ".join(found["sentences"]))
    assert path.stat().st_mode & 0o777 == 0o640


def test_order_leaves_a_paragraph_that_it_is_unsure_of_and_says_so(command, tmp_path):
    facts = "Figs are sweet. Limes are sour. Kale is bitter. Eggs are oval. Rice is white."
    content, new = f"{' '.join(prose()[1][::-1])}\n\n{facts}\n", tmp_path / "new.md"
    status, _, errors = command("order", content, "--output", new, name="a.md")
    assert (status, new.read_text()) == (0, f"{' '.join(prose()[1])}\n\n{facts}\n")
    assert "line 3: the paragraph is left as it was" in errors


@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.docx"])
@pytest.mark.parametrize("place", ["its own", "its paragraph", "another", "alone"])
def test_insert_moves_a_sentence_that_the_draft_holds(command, tmp_path, name, place):
    _, paper, dog, _ = prose()
    rest = [paper[0], *paper[2:]]
    paragraphs = {
        "its own": [dog, paper],
        "its paragraph": [dog, [*rest, paper[1]]],
        "another": [[dog[0], paper[1], *dog[1:]], rest],
        "alone": [dog, rest, [paper[1]]],
    }[place]
    texts, new = list(map(" ".join, paragraphs)), tmp_path / f"new {name}"
    is_word = name == "a.docx"
    content = word_file(*map(paragraph, map(run, texts))) if is_word else "\n\n".join(texts)
    outcome = command("insert", content, "--sentence", paper[1], "--output", new, name=name)
    assert (outcome[0], "it is moved and not added" in outcome[2]) == (0, True)
    assert " ".join(paper) in outcome[1]
    written = [p.text for p in docx.Document(new).paragraphs] if is_word else [new.read_text()]
    assert "\n\n".join(filter(None, written)) == f"{' '.join(dog)}\n\n{' '.join(paper)}"


def test_an_output_that_would_lose_something_is_refused(command, tmp_path):
    assert (
        "its own format" in command("order", DRAFT, "--output", tmp_path / "a.docx", name="a.md")[2]
    )
    content = '{"sentences": ["Go.", "Stop."]}'
    assert (
        "is the input"
        in command("order", content, "--output", tmp_path / "a.json", name="a.json")[2]
    )


@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.docx"])
@pytest.mark.parametrize(
    "marks", [("[1]", "[2]", "[3]"), ("(a)", "(b)", "(c)"), "■■■", ("[A]", "[B]", "[C]"), "①②③"]
)
def test_a_draft_that_is_written_back_keeps_what_looks_like_marks(command, tmp_path, name, marks):
    text = " ".join(f"{sentence} {mark}" for sentence, mark in zip(STORY, marks, strict=False))
    content = word_file(paragraph(run(text))) if name == "a.docx" else text
    new = tmp_path / f"new {name}"
    arguments = ["--sentence", WAX, "--output", new, *FAST]
    status, _, errors = command("insert", content, *arguments, name=name)
    written = docx.Document(new).paragraphs[0].text if name == "a.docx" else new.read_text()
    assert (status, "--marks" in errors) == (0, True)
    assert text in (written.replace(f" {WAX}", ""), written.replace(f"{WAX} ", ""))
    assert WAX in written


@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.docx"])
def test_marks_that_are_named_are_the_slots_and_go(command, tmp_path, name):
    text = f"{STORY[0]} [1] {STORY[1]} [2] {STORY[3]} [3]"
    content = word_file(paragraph(run(text))) if name == "a.docx" else text
    new = tmp_path / f"new {name}"
    arguments = ["--sentence", STORY[2], "--output", new, "--marks", "numbers", "--json", *FAST]
    [result] = records_of(command("insert", content, *arguments, name=name))
    written = docx.Document(new).paragraphs[0].text if name == "a.docx" else new.read_text()
    expected = [STORY[0], STORY[1], STORY[3]]
    expected.insert(result["slot"] + 1, STORY[2])
    assert written == result["text"] == " ".join(expected)


@pytest.mark.parametrize("name", ["a.tex", "a.html"])
def test_a_format_that_is_only_read_is_answered_but_never_written(command, tmp_path, name):
    content = " ".join(STORY[::-1])
    [result] = records_of(command("order", content, "--json", *FAST, name=name))
    assert sorted(result["sentences"]) == sorted(STORY)
    status, _, errors = command("order", content, "--output", tmp_path / "b.md", name=name)
    assert (status, "is only read" in errors, (tmp_path / "b.md").exists()) == (2, True, False)


@pytest.mark.parametrize("opening", ["Instructions: read this before Monday.", "Здравствуйте"])
def test_a_draft_with_a_line_like_an_instruction_is_no_exam(command, tmp_path, opening):
    text = f"{opening}\n\n{STORY[0]} [1] {STORY[1]} [2] {STORY[3]} [3]"
    for name in ("b.txt", "b.docx"):
        command("insert", text, "--sentence", WAX, "--output", tmp_path / name, *FAST, name="a.txt")
    in_word = " ".join(each.text for each in docx.Document(tmp_path / "b.docx").paragraphs)
    for written in ((tmp_path / "b.txt").read_text(), in_word):
        assert written.replace(WAX, "").split() == text.split()


def test_python_reads_a_file_as_the_commands_do(command, tmp_path):
    path = tmp_path / "a.md"
    ordered = records_of(command("order", DRAFT, "--json", *FAST, name="a.md"))
    assert [vars(result) for result in seamline.order_many(path, model="fast")] == ordered
    inserted = records_of(command("insert", DRAFT, "--json", "--sentence", WAX, *FAST, name="a.md"))
    assert [vars(seamline.insert(path, WAX, model="fast"))] == inserted
    split = map(json.loads, command("split", DRAFT, "--json", name="a.md")[1].splitlines())
    assert seamline.split(path) == [text for record in split for text in record["sentences"]]
    with pytest.raises(seamline.SeamlineError, match=r"cannot read .*absent.md"):
        seamline.check(tmp_path / "absent.md")


@pytest.fixture(scope="module")
def word():
    document = docx.Document()
    document.add_heading("Go on. Stop it.")
    document.add_paragraph("Go on. Stop it.", style="List Bullet")
    document.add_paragraph("Bees hum. They fly far.")
    document.add_table(1, 2).cell(0, 0).text = "Go on. Stop it."
    document.add_paragraph(f"{STORY[0]} ").add_run(STORY[1]).bold = True
    document.paragraphs[-1].add_run(f" {' '.join(STORY[3:])}")
    document.save(written := io.BytesIO())
    return written.getvalue()


def test_insert_changes_one_paragraph_of_a_word_file(command, word, tmp_path):
    new = tmp_path / "new.docx"
    outcome = command(
        "insert", word, "--sentence", STORY[2], "--json", "--output", new, name="a.docx"
    )
    assert [(r["paragraph"], r["text"]) for r in records_of(outcome)] == [(1, " ".join(STORY))]
    before, after = docx.Document(io.BytesIO(word)), docx.Document(new)
    pairs = zip(before.element.body, after.element.body, strict=True)
    assert [a.xml == b.xml for a, b in pairs] == [True] * 4 + [False, True]
    assert after.paragraphs[-1].text == " ".join(STORY)
    assert [run.text for run in after.paragraphs[-1].runs if run.bold] == [STORY[1]]


def test_a_question_that_was_pasted_into_word_is_read(command):
    document = docx.Document()
    for line in (DATA / "pasted/jumble-fixed-ends.txt").read_text().splitlines():
        document.add_paragraph(line)
    document.save(written := io.BytesIO())
    assert "option (a)" in command("order", written.getvalue(), *FAST, name="a.docx")[1]
