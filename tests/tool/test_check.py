import io
import json
import os
import re
import subprocess
import sys
from dataclasses import asdict

import docx
import pytest
import yaml
from support import jsonl, prose, records_of
from word_files import paragraph, run, word_file

import seamline
from seamline.inference.checker import Checker
from seamline.inference.checking import homes
from seamline.inference.checking.calibration import STARTING
from seamline.inference.checking.windows import Paragraph
from seamline.inference.reader import Reader
from seamline.runtime.paths import ROOT
from seamline.tool.models import load_scorers

GLACIER, PAPER, DOG, CLOCKS = prose()
MOVED = [PAPER[index] for index in (0, 2, 3, 1, 4)]
STRAY = "The committee postponed its vote on the budget until Thursday."
STRAYED = [*GLACIER[:2], STRAY, *GLACIER[2:]]
DRAFT = f"# Paper. Notes. More.\n\n{' '.join(GLACIER)}\n\n- {' '.join(MOVED)}\n\n"
DRAFT += f"{' '.join(MOVED[:2])}\n{' '.join(MOVED[2:])}\n"


@pytest.fixture(autouse=True)
def _own_cache(monkeypatch, cache_dir):
    monkeypatch.setenv("SEAMLINE_CHECK_CACHE", str(cache_dir))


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
    records = [{"sentences": STRAYED}, {"id": "two", "text": f"Hi.\n\n{' '.join(MOVED)}"}]
    found = records_of(command("check", jsonl(records), "--json"))
    said = [[(f["sentence"], f["kind"], f["to"]) for f in each["findings"]] for each in found]
    assert said == [[(2, "stray", None)], [(4, "move", 2)]]
    in_python = [vars(each) | {"line": 1} for each in seamline.check(STRAYED).findings]
    assert in_python == found[0]["findings"]


def test_a_word_file_is_checked_without_its_lists(command):
    document = docx.Document()
    document.add_paragraph(" ".join(MOVED), style="List Number")
    document.add_heading("How paper is made")
    document.add_paragraph(" ".join(MOVED))
    document.save(written := io.BytesIO())
    [line] = command("check", written.getvalue(), name="a.docx")[1].splitlines()
    assert 'a.docx: under "How paper is made", paragraph "Paper is made in three' in line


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
    first = [*DOG[:2], PAPER[2], *DOG[2:]]
    text = "\n\n".join(map(" ".join, [first, GLACIER, [*PAPER[:2], *PAPER[3:]]]))
    [finding] = records_of(command("check", text, "--json"))[0]["findings"]
    assert (finding["sentence"], finding["belongs"]) == (2, {"id": 2, "to": 2})
    assert f'in another paragraph, after "{PAPER[1][:20]}' in command("check", text)[1]
    in_one_record = seamline.check(text).findings[0].belongs
    assert in_one_record == seamline.Place(0, len(GLACIER) + len(DOG) + 2)
    homeless = text.replace(PAPER[2], STRAY)
    assert seamline.check(homeless).findings[0].belongs is None


def test_half_a_sentence_before_a_list_is_read_but_never_named(command):
    content = f"{' '.join(MOVED)} To install it on a server you need\n\n- a disk\n"
    [record] = records_of(command("check", content, "--json", "--threshold", 0, name="a.md"))
    [finding] = record["findings"]
    assert len(record["sentences"]) == 6
    assert 5 not in (finding["sentence"], finding["to"])


def test_it_ends_with_what_it_read_and_left_and_so_does_the_report(command, tmp_path):
    report = tmp_path / "r.html"
    content = f"{DRAFT}\n```\nx\n```\n\nGo on. Stop.\n\n```\ny\n```\n"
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


def test_a_fault_in_a_long_paragraph_gives_one_finding():
    sentences = [*GLACIER, *PAPER[:2], STRAY, *PAPER[2:], *CLOCKS]
    assert [finding.sentence for finding in seamline.check(sentences).findings].count(7) == 1


def test_short_paragraphs_are_read_with_their_neighbours(command):
    content = "\n\n".join(map(" ".join, [GLACIER[:2], [GLACIER[2], STRAY], GLACIER[3:]]))
    _, out, errors = command("check", content, "--threshold", 0.2, name="a.md")
    assert (f'stray: "{STRAY}"' in out, out.count("\n")) == (True, 1)
    assert errors.endswith("read 3 paragraphs\n")


def test_nothing_is_moved_into_or_out_of_a_quotation():
    def findings(sentences):
        return seamline.check(" ".join(sentences), threshold=0).findings

    assert [(finding.sentence, finding.to) for finding in findings(MOVED)] == [(3, 1)]
    out_of = [*MOVED[:2], f"“{MOVED[2]}", f"{MOVED[3]}”", MOVED[4]]
    assert all(finding.sentence not in (2, 3) for finding in findings(out_of))
    into = [f"“{MOVED[0]}", f"{MOVED[1]}”", *MOVED[2:]]
    assert all(finding.sentence > 1 and finding.to != 1 for finding in findings(into))


def test_a_sentence_with_code_or_after_a_list_needs_more_evidence():
    def probability(text):
        return seamline.check(text, threshold=0, format="markdown").findings[0].probability

    text = " ".join([STRAY, *GLACIER])
    assert probability(text.replace("budget", "`budget`")) < probability(text)
    assert probability(f"- a list\n\n{text}") < probability(text)


@pytest.fixture
def passages_read(monkeypatch):
    """Those that any network has been given."""
    passages, read = [], Reader.read

    def counting(reader, documents):
        passages.extend(window for windows in documents for window in windows)
        return read(reader, documents)

    monkeypatch.setattr(Reader, "read", counting)
    return passages


def test_a_second_check_reads_only_what_changed_and_keeps_no_text(
    passages_read, tmp_path, monkeypatch
):
    monkeypatch.setenv("SEAMLINE_CHECK_CACHE", str(tmp_path))
    text = "\n\n".join(map(" ".join, [GLACIER, MOVED, DOG]))
    first = seamline.check(text)
    read_first = passages_read.copy()
    passages_read.clear()
    assert (seamline.check(text), passages_read) == (first, [])
    edited = text.replace("last spring", "last autumn")
    second = seamline.check(edited)
    assert passages_read
    assert not [passage for passage in passages_read if passage in read_first]
    assert second == seamline.check(edited, cache=False)
    [cache] = tmp_path.iterdir()
    assert not re.search(rb"(?i)glacier|paper|puppy", cache.read_bytes())


def test_the_search_for_a_home_does_not_grow_with_the_document(passages_read):
    sentences = [*DOG[:2], PAPER[2], *DOG[2:]]
    others = [[f"The pulp of mill {number} drains.", "It dries.", "Go."] for number in range(300)]
    paragraphs = [Paragraph(sentences), *map(Paragraph, others)]
    [fault] = Checker(load_scorers(None, "cpu"), paragraphs).faults(0)
    assert (fault.sentence, len(passages_read) <= 21) == (2, True)


def test_skipping_hopeless_gaps_saves_readings_and_changes_no_finding(passages_read, monkeypatch):
    loose_facts = ["Our office has moved.", "Parking is free after six."]
    loose_facts += ["Lunch is served at noon.", "Please water the plants."]
    texts = [[*DOG[:2], PAPER[2], *DOG[2:]], STRAYED, [*PAPER[:2], *PAPER[3:]], loose_facts]
    paragraphs = [Paragraph(sentences) for sentences in texts]

    def faults_and_readings():
        passages_read.clear()
        checker = Checker(load_scorers(None, "cpu"), paragraphs)
        faults = [fault for index in range(len(texts)) for fault in checker.faults(index)]
        return faults, len(passages_read)

    quick, quick_readings = faults_and_readings()
    monkeypatch.setattr(homes, "PROSPECT_CUTOFF", float("-inf"))
    plain, plain_readings = faults_and_readings()
    assert [fault.spot for fault in plain] == [(2, 2), None]
    assert quick == [(*fault[:2], pytest.approx(fault.probability, abs=0.005)) for fault in plain]
    assert quick_readings < plain_readings


def test_the_shipped_calibration_is_that_of_the_shipped_models():
    assert Checker(load_scorers(None, "cpu"), []).calibration is not STARTING


def test_fix_and_diff_mend_the_draft_and_nothing_else(command, tmp_path):
    draft = f"# Paper\n\n{' '.join(MOVED)}\n\n# Ice\n\n{' '.join(STRAYED)}\n"
    sound = draft.replace(" ".join(MOVED), " ".join(PAPER))
    new = tmp_path / "new.md"
    status, _, errors = command("check", draft, "--fix", "--output", new, name="a.md")
    assert (status, new.read_text(), (tmp_path / "a.md").read_text()) == (0, sound, draft)
    assert ("not moved: its place is not known" in errors, "moved 1 sentence" in errors) == (1, 1)
    status, out, errors = command("check", draft, "--diff", "--strict", name="a.md")
    changes = [line for line in out.splitlines()[3:] if line[0] != " "]
    assert (status, changes) == (1, [f"-{' '.join(MOVED)}", f"+{' '.join(PAPER)}"])
    assert STRAY in errors
    _, _, errors = command("check", draft, "--diff", "--fix", "--output", new, name="a.md")
    assert "moved 1 sentence" in errors
    status, out, errors = command("check", " ".join(MOVED), "--diff", name="a.tex")
    assert (status, out, "LaTeX is only read" in errors) == (0, "", True)


def test_a_word_file_gets_comments_or_is_mended(command, tmp_path):
    content, new = word_file(paragraph(run(" ".join(MOVED)))), tmp_path / "new.docx"
    command("check", content, "--output", new, name="a.docx")
    [comment] = docx.Document(new).comments
    assert comment.text.startswith('This sentence reads better before "Next,')
    assert docx.Document(new).paragraphs[0].text == " ".join(MOVED)
    command("check", content, "--fix", "--output", new, name="a.docx")
    assert docx.Document(new).paragraphs[0].text == " ".join(PAPER)
    assert command("check", content, "--output", tmp_path / "a.docx", name="a.docx")[0] == 2


def test_a_comment_dismisses_a_paragraph(command):
    content = f"<!-- seamline-ignore -->\n{' '.join(MOVED)}\n"
    status, _, errors = command("check", content, "--strict", name="a.md")
    assert (status, "1 dismissed paragraph" in errors) == (0, True)


def test_a_baseline_dismisses_old_findings_through_edits_but_not_new_ones(
    command, invoke, tmp_path, monkeypatch
):
    baseline = ["--baseline", tmp_path / "known.json", "--strict"]
    old = " ".join(MOVED)
    assert "there is no baseline" in command("check", old, *baseline, name="a.md")[2]
    for name in ("a.md", "b.md"):
        assert command("check", old, *baseline, "--update-baseline", name=name)[0] == 0
    edited = f"# Dogs\n\n{' '.join(DOG)}\n\n# Paper\n\n{old.replace('huge', 'great')}"
    status, _, errors = command("check", edited, *baseline, name="a.md")
    assert (status, "dismissed 1 finding" in errors) == (0, True)
    assert command("check", old, *baseline, name="c.md")[0] == 1
    status, out, _ = command("check", f"{old}\n# Ice\n{' '.join(STRAYED)}", *baseline, name="a.md")
    assert (status, out.count("\n"), STRAY in out) == (1, 1, True)
    monkeypatch.chdir(tmp_path)
    assert invoke("check", "b.md", "--baseline", "known.json", "--strict")[0] == 0
    (tmp_path / "other.json").write_text("{}")
    assert invoke("check", "b.md", "--baseline", "other.json", "--update-baseline")[0] == 2


def test_the_hook_fails_on_a_finding_alone_and_the_problem_matcher_reads_it(invoke, tmp_path):
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    for name, content in {"list.md": "- a\n- b\n", "a.md": f"\n{' '.join(MOVED)}"}.items():
        assert re.search(hook["files"], name)
        (tmp_path / name).write_text(content)
    arguments = hook["entry"].split()[1:]
    assert invoke(*arguments, tmp_path / "list.md")[0] == 0
    status, out, _ = invoke(*arguments, tmp_path / "list.md", tmp_path / "a.md")
    [task] = re.findall(r"```json\n(.*?)```", (ROOT / "docs/check.md").read_text(), re.DOTALL)
    pattern = json.loads(task)["problemMatcher"]["pattern"]
    match = re.match(pattern["regexp"], out)
    place = match[pattern["file"]], match[pattern["line"]]
    assert (status, place) == (1, (str(tmp_path / "a.md"), "2"))


WITHOUT_POSIX = """
import os, runpy, sys
sys.modules.update(dict.fromkeys(["resource", "pwd", "grp", "termios"]))
for name in ("sysconf", "sched_getaffinity", "fork", "execv"):
    vars(os).pop(name, None)
runpy.run_module("seamline", run_name="__main__")
"""


def test_redirected_output_is_utf8_in_any_locale_and_needs_no_posix(tmp_path):
    (tmp_path / "żółw.md").write_text(" ".join(MOVED), encoding="utf-8")
    arguments = [sys.executable, "-c", WITHOUT_POSIX, "check", "żółw.md", "--output", "r.html"]
    settings = os.environ | {"PYTHONIOENCODING": "cp1252"}
    ended = subprocess.run(arguments, cwd=tmp_path, env=settings, capture_output=True)
    assert ended.stderr.decode().endswith("żółw.md: read 1 paragraph\n")
    assert ended.stdout.decode().startswith("żółw.md:1:")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--threshold", 50], "from 0 to 1"),
        (["--model", "fast"], "and a judge"),
        (["--output", "a.txt"], "must end in"),
        (["--output", "a.docx"], "comments need a Word draft"),
        (["--fix"], "--fix needs --output"),
        (["--fix", "--output", "a.docx"], "its own format"),
        (["--fix", "--output", "a.html"], "--fix writes"),
        (["--update-baseline"], "needs --baseline"),
        (["--diff", "--json"], "--diff or --json"),
    ],
)
def test_a_bad_setting_is_named(command, arguments, message):
    status, _, errors = command("check", " ".join(DOG), *arguments)
    assert (status, message in errors) == (2, True)
