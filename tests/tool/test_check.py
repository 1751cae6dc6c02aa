import io
from dataclasses import asdict

import docx
import numpy as np
import pytest
from support import jsonl, prose, records_of
from word_files import paragraph, run, word_file

import seamline
from seamline.inference import checker
from seamline.inference.checker import Suspicion, moved
from seamline.tool.models import load_scorers

GLACIER, PAPER, DOG, CLOCKS = prose()
MOVED = [PAPER[index] for index in moved(range(5), 1, 3)]
STRAY = "The committee postponed its vote on the budget until Thursday."
DRAFT = f"# Paper. Notes. More.\n\n{' '.join(GLACIER)}\n\n- {' '.join(MOVED)}\n\n"
DRAFT += f"{' '.join(MOVED[:2])}\n{' '.join(MOVED[2:])}\n"


def test_a_sound_draft_gets_one_line(command):
    status, out, _ = command("check", "\n\n".join(map(" ".join, [GLACIER, DOG])), "--strict")
    assert (status, out) == (0, "No sentence seems out of place in 2 paragraphs\n")


def test_a_moved_sentence_gives_one_line_with_its_place_and_leaves_the_draft(command, tmp_path):
    status, out, _ = command(
        "check", DRAFT, "--strict", "--output", tmp_path / "r.html", name="a.md"
    )
    [line] = out.splitlines()
    assert line.startswith(
        f'{tmp_path / "a.md"}:8:{len(MOVED[2]) + 2}: move: "{PAPER[1]}" reads better before "Next,'
    )
    assert (status, (tmp_path / "a.md").read_text()) == (1, DRAFT)
    assert command("check", DRAFT, "--threshold", 1, "--strict", name="a.md")[0] == 0
    assert command("check", DRAFT, name="a.md")[0] == 0


def test_records_and_python_give_the_same_findings(command):
    strayed = [*GLACIER[:2], STRAY, *GLACIER[2:]]
    records = [{"sentences": strayed}, {"id": "two", "text": f"Hi.\n\n{' '.join(MOVED)}"}]
    found = records_of(command("check", jsonl(records), "--json"))
    said = [[(f["sentence"], f["kind"], f["to"]) for f in each["findings"]] for each in found]
    assert said == [[(2, "stray", None)], [(4, "move", 2)]]
    in_python = [vars(each) | {"line": 1} for each in seamline.check(strayed).findings]
    assert in_python == found[0]["findings"]


def test_a_word_file_is_checked_without_its_lists(command):
    document = docx.Document()
    document.add_paragraph(" ".join(MOVED), style="List Number")
    document.add_paragraph(" ".join(MOVED))
    document.save(written := io.BytesIO())
    [line] = command("check", written.getvalue(), name="a.docx")[1].splitlines()
    assert "a.docx:2:" in line


def test_json_and_python_say_where_a_finding_is_in_each_format(command, tmp_path):
    text = " ".join(MOVED)
    files = {
        "a.md": (f"# Paper\n\n!!! note\n    {text}\n", 4, 4),
        "a.tex": (f"\\section{{Paper}}\n% Go. Stop.\n{text}\n", 3, 0),
        "a.html": (f"<h1>Paper</h1>\n<p>{text}</p>", 2, 3),
        "a.txt": (f"Paper\n{text}", 2, 0),
        "a.docx": (word_file(paragraph(run(text))), None, None),
    }
    for name, (content, line, indent) in files.items():
        [record] = records_of(command("check", content, "--json", name=name))
        column = line and indent + text.index(PAPER[1]) + 1
        [finding] = record["findings"]
        assert (record["sentences"], finding["line"], finding["column"]) == (MOVED, line, column)
        assert asdict(seamline.check(tmp_path / name)) == record


def test_a_stray_is_given_its_place_in_another_paragraph(command):
    first = [*GLACIER[:2], PAPER[2], *GLACIER[2:]]
    text = "\n\n".join(map(" ".join, [first, DOG, [*PAPER[:2], *PAPER[3:]]]))
    [finding] = records_of(command("check", text, "--json"))[0]["findings"]
    assert (finding["sentence"], finding["belongs"]) == (2, {"id": 2, "to": 2})
    assert f'in another paragraph, after "{PAPER[1][:20]}' in command("check", text)[1]
    in_one_record = seamline.check(text).findings[0].belongs
    assert in_one_record == seamline.Place(0, len(GLACIER) + len(DOG) + 2)
    homeless = text.replace(PAPER[2], STRAY)
    assert seamline.check(homeless).findings[0].belongs is None


def test_it_ends_with_what_it_read_and_left_and_so_does_the_report(command, tmp_path):
    report = tmp_path / "r.html"
    content = f"{DRAFT}\nGo on. Stop.\n\n```\nx\n```\n\n```\ny\n```\n"
    account = "read 2 paragraphs; left 2 code blocks, 1 heading, 1 list and 1 short paragraph"
    errors = command("check", content, "--output", report, name="a.md")[2]
    assert errors.endswith(f"a.md: {account}\n")
    assert account in report.read_text()


@pytest.mark.parametrize("content", ["", "# Title\n\n- Go. Stop. Wait.\n", "Go on. Stop.\n"])
def test_strict_never_passes_a_file_in_which_nothing_was_read(command, content):
    assert command("check", content, name="a.md")[0] == 0
    status, _, errors = command("check", content, "--strict", name="a.md")
    assert (status, "a.md: read nothing" in errors) == (1, True)


def test_in_a_folder_a_bad_file_is_named_and_the_rest_are_checked(invoke, tmp_path):
    files = {"a.docx": "no zip", "b.mdx": DRAFT, "~$a.docx": "", "c.pdf": "", "d.pdf": ""}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    for _ in range(2):  # the second time, the report lies in the folder
        status, out, errors = invoke("check", tmp_path, "--output", tmp_path / "r.html")
        assert (status, out.count("b.mdx:8:"), out.count("\n")) == (2, 1, 1)
        assert f"error: {tmp_path / 'a.docx'} is damaged" in errors
        assert "left 2 .pdf files" in errors


def test_a_long_paragraph_is_read_in_windows_and_one_fault_gives_one_finding(monkeypatch):
    sentences, windows = [f"Sentence {n}." for n in range(60)], []

    def suspect(model, own, cut):
        windows.append(own)
        place = own.index("Sentence 27.") if "Sentence 27." in own else None
        return [] if place is None else [Suspicion(place, None, 9 * np.sign(checker.fitted()[0]))]

    monkeypatch.setattr(checker, "suspicions", suspect)
    found = checker.faults(load_scorers(None, "cpu"), sentences, 0.5)
    assert [each.sentence for each in found] == [27]
    assert sum(map(len, windows)) <= 2 * len(sentences)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--threshold", 50], "from 0 to 1"),
        (["--model", "fast"], "and a judge"),
        (["--output", "a.txt"], "must end in"),
    ],
)
def test_a_bad_setting_is_named(command, arguments, message):
    status, _, errors = command("check", " ".join(DOG), *arguments)
    assert (status, message in errors) == (2, True)
