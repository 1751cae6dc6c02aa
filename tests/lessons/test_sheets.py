"""What a teacher hands out. No model takes part."""

import io
import shutil
import subprocess
import zipfile
from dataclasses import replace
from xml.parsers import expat

import docx
import pytest
from lesson_examples import BLOCKS, GAPPED, HEADING, HOSTILE, INSERTION, ORDERING, QUESTIONS
from lxml import etree, html
from support import DATA, jsonl

from seamline.errors import SeamlineError
from seamline.exams.gapped import gapped_questions
from seamline.exams.insertion import insertion_questions
from seamline.exams.ordering import ordering_questions
from seamline.inputs.gap_requests import filling_of
from seamline.inputs.requests import insertion_of, ordering_of
from seamline.inputs.source import Source
from seamline.lessons.exports import WRITERS, as_moodle, as_qti, as_text, as_worksheet
from seamline.lessons.heading import Heading
from seamline.lessons.printed import printed
from seamline.lessons.questions import record_of
from seamline.records.settings import Reading

TWO_VERSIONS = [replace(question, version=letter) for letter in "AB" for question in QUESTIONS]
QTI = {"q": "http://www.imsglobal.org/xsd/imsqti_v2p1"}


def ties(question):
    sentences = [sentence for paragraph in printed(1, question).restored for sentence in paragraph]
    return [run.text for sentence in sentences for run in sentence.runs if run.is_tie]


def files_of(package):
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_key_marks_connectives_pointing_words_and_repeated_terms():
    question = replace(INSERTION, answer=1)
    assert ties(question) == ["kiln", "However", "this kiln"]
    assert ties(replace(ORDERING, answer=[1, 3])) == ["Then it"]
    # Inside a block there is nothing to explain, so "So she" is not marked.
    assert ties(BLOCKS) == ["pots", "Her pots", "She", "They"]


@pytest.mark.parametrize("suffix", [".txt", ".docx"])
@pytest.mark.parametrize("questions", [QUESTIONS, TWO_VERSIONS], ids=["one", "two versions"])
def test_each_command_reads_its_own_questions_of_a_mixed_sheet(tmp_path, suffix, questions):
    path = tmp_path / f"sheet{suffix}"
    path.write_bytes(WRITERS[suffix](questions, HEADING))
    source, times = Source(path, "sheet", Reading()), len(questions) // 4

    def read(request_of, questions_in):
        return list(source.requests(request_of, source.exam(questions_in)))

    def words(texts):
        return [text.split() for text in texts]

    inserts = read(insertion_of, insertion_questions)
    assert [(words(r.question.segments), r.question.missing, r.answer) for r in inserts] == [
        (words(INSERTION.segments), INSERTION.sentence, 2)
    ] * times
    assert [(r.readings, r.first, r.answer) for r in read(ordering_of, ordering_questions)] == [
        (ORDERING.sentences, 1, ORDERING.answer),
        (BLOCKS.sentences, 0, BLOCKS.answer),
    ] * times
    fills = read(filling_of, gapped_questions)
    assert [(words(r.slots.segments), r.candidates, r.answer) for r in fills] == [
        (words(GAPPED.segments), GAPPED.candidates, GAPPED.answer)
    ] * times


def test_each_command_reads_its_own_records_of_a_mixed_quiz(tmp_path):
    path = tmp_path / "quiz.jsonl"
    path.write_text(jsonl(map(record_of, QUESTIONS)))
    source = Source(path, "quiz", Reading())
    assert [request.answer for request in source.requests(insertion_of)] == [INSERTION.answer]
    assert [request.answer for request in source.requests(filling_of)] == [GAPPED.answer]
    order, blocks = source.requests(ordering_of)
    assert (order.answer, order.first) == (ORDERING.answer, 1)
    assert (blocks.answer, blocks.first) == (BLOCKS.answer, 0)
    assert blocks.blocks[1] == ["They broke.", "So she wept."]


def test_a_sheet_that_does_not_name_the_first_sentence_leaves_it_open():
    sheet = as_text([ORDERING], HEADING).decode().replace(" Begin with B.", "")
    [pasted] = ordering_questions(sheet)
    request = ordering_of(0, pasted.fields, Reading())
    assert (request.first, request.answer) == (None, ORDERING.answer)


def test_a_sheet_with_nothing_for_a_command_names_the_right_one():
    with pytest.raises(SeamlineError, match="only for `seamline fill`"):
        insertion_questions(as_text([GAPPED], HEADING).decode())


def test_a_sheet_that_a_teacher_has_added_to_is_read_as_any_pasted_exam():
    question = replace(INSERTION, segments=["", "Ana dug.", "She built.", "It cooled.", ""])
    sheet = as_text([question], Heading()).decode().partition("Answer key")[0]
    [pasted] = insertion_questions(f"{sheet}Answer: B\n")
    request = insertion_of(0, pasted.fields, Reading())
    assert (request.question.segments, request.answer) == (question.segments, 1)


def test_the_worksheet_keeps_difficulty_and_answers_for_keys_on_pages_of_their_own():
    paragraphs = docx.Document(io.BytesIO(as_worksheet(TWO_VERSIONS, HEADING))).paragraphs
    texts = [paragraph.text for paragraph in paragraphs]
    starts = [p.text for p in paragraphs if p.paragraph_format.page_break_before]
    assert starts == [HEADING.title, "Answer key, version A", "Answer key, version B"]
    assert texts[:3] == [HEADING.title, f"Source: {HEADING.source}", "Version A"]
    assert texts[3].startswith("Name: ___")
    sheets, keys = "\n".join(texts).split("Answer key", 1)
    for word in ("easier", "harder", "estimate"):
        assert (word in sheets, word in keys) == (False, True)
    assert "4. (1) D (2) B (3) A (harder)" in texts
    assert "Her pots" in [run.text for p in paragraphs for run in p.runs if run.underline]


@pytest.mark.slow
@pytest.mark.skipif(
    not (shutil.which("soffice") and shutil.which("pdftotext")), reason="needs LibreOffice"
)
def test_libreoffice_prints_the_key_on_a_page_of_its_own(tmp_path):
    (tmp_path / "sheet.docx").write_bytes(as_worksheet(QUESTIONS, HEADING))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["soffice", profile, "--headless", "--convert-to", "pdf", "sheet.docx"]
    subprocess.run(convert, cwd=tmp_path, check=True, capture_output=True)
    pages = subprocess.check_output(["pdftotext", "sheet.pdf", "-"], cwd=tmp_path, text=True)
    assert pages.startswith(HEADING.title)
    assert "\fAnswer key" in pages


def test_moodle_xml_is_the_file_that_moodles_importer_read():
    assert as_moodle(QUESTIONS, HEADING) == (DATA / "lessons/moodle.xml").read_bytes()


def test_in_moodle_text_stays_text_and_only_gaps_are_gaps():
    _, insertion, ordering, _, gapped = etree.fromstring(as_moodle(QUESTIONS, HEADING))

    def seen(element, path):
        texts = element.xpath(f"{path}/text/text()")
        return [html.fragment_fromstring(text, "div").text_content() for text in texts]

    assert seen(insertion, "answer[@fraction='100']") == ["[C]"]
    assert seen(ordering, "answer") == [ORDERING.sentences[index] for index in ORDERING.answer]
    assert "Begin with this one:\nClay is dug in May." in seen(ordering, "questiontext")[0]
    assert seen(gapped, "selectoption") == GAPPED.candidates
    assert HOSTILE in seen(gapped, "questiontext")[0]
    assert HOSTILE in seen(insertion, "generalfeedback")[0]
    gaps = gapped.findtext("questiontext/text").split("[[")[1:]
    assert [gap[:3] for gap in gaps] == ["4]]", "2]]", "1]]"]


def test_moodle_xml_has_no_space_that_its_importer_would_drop():
    """It joins the pieces of text that its parser hands it, and skips those that are blank."""
    pieces = []
    parser = expat.ParserCreate()
    parser.CharacterDataHandler = pieces.append
    parser.Parse(as_moodle(QUESTIONS, HEADING), True)
    kept = "".join(piece for piece in pieces if piece.strip())
    assert 'The "Potter\'s" &lt;i&gt;Post' in kept
    assert "</em> <" in kept
    assert "Kilns &amp; &lt;b&gt;clay" in kept


def test_a_qti_package_has_the_files_that_passed_the_schema():
    expected = {path.name: path.read_bytes() for path in (DATA / "lessons/qti").iterdir()}
    assert files_of(as_qti(QUESTIONS, HEADING)) == expected


def test_a_qti_manifest_lists_every_file_and_items_hold_their_keys_and_text():
    files = files_of(as_qti(TWO_VERSIONS, HEADING))
    manifest = etree.fromstring(files.pop("imsmanifest.xml"))
    assert set(manifest.xpath("//@href")) == set(files)
    items = [etree.fromstring(files[name]) for name in sorted(files) if "-B-" in name]
    keys = [item.xpath("//q:correctResponse/q:value/text()", namespaces=QTI) for item in items]
    assert keys == [["C"], ["B", "D", "A", "C"], ["B", "C", "A"], ["D G1", "B G2", "A G3"]]
    for item in items:
        for part in ("q:itemBody", "q:modalFeedback"):
            assert HOSTILE in item.xpath(f"string({part})", namespaces=QTI)


@pytest.mark.parametrize("suffix", [".docx", ".xml", ".zip"])
def test_a_control_character_and_a_long_title_leave_the_xml_well_formed(suffix):
    question = replace(INSERTION, sentence="It rang \x07 twice.")
    content = WRITERS[suffix]([question], Heading("Bell \x00" * 99, "\x0b"))
    files = {"quiz.xml": content} if suffix == ".xml" else files_of(content)
    trees = [etree.fromstring(files[name]) for name in files if name.endswith(".xml")]
    assert any("It rang \\x07 twice." in tree.xpath("string()") for tree in trees)
