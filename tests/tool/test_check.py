import io

import docx
import numpy as np
import pytest
from support import jsonl, prose, records_of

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
    assert [vars(each) for each in seamline.check(strayed).findings] == found[0]["findings"]


def test_a_word_file_is_checked_without_its_lists(command):
    document = docx.Document()
    document.add_paragraph(" ".join(MOVED), style="List Number")
    document.add_paragraph(" ".join(MOVED))
    document.save(written := io.BytesIO())
    [line] = command("check", written.getvalue(), name="a.docx")[1].splitlines()
    assert "a.docx:2:" in line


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
