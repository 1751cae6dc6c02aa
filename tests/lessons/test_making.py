"""Making lessons of an article, with the shipped models."""

import json
import re

import pytest
from support import DATA, jsonl, prose, records_of

import seamline
from seamline.inputs.passages import passage_of
from seamline.lessons import making
from seamline.lessons.exports import as_text
from seamline.lessons.heading import Heading
from seamline.lessons.printed import printed
from seamline.lessons.questions import KINDS, points_of, record_of
from seamline.lessons.search import Search
from seamline.lessons.sections import articles_of
from seamline.lessons.wishes import Wishes
from seamline.records.settings import Reading
from seamline.text.splitting import split_sentences
from seamline.tool import models

PATH = DATA / "lessons/article.md"
ARTICLE = PATH.read_text(encoding="utf-8")
SECTIONS = [" ".join(text.split()) for text in re.split(r"(?m)^#.*", ARTICLE)[1:]]
PAPER = " ".join(prose()[1])


@pytest.fixture(scope="module")
def lesson():
    return seamline.quiz(PATH, kind="mixed")


def search_of(text, wishes):
    passage = passage_of(0, {"text": text}, Reading())
    return Search(articles_of([passage]), models.load_scorers(None, "cpu"), wishes)


def restored(question):
    sentences = [sentence for paragraph in printed(1, question).restored for sentence in paragraph]
    return " ".join("".join(run.text for run in sentence.runs) for sentence in sentences)


def test_a_mixed_sheet_keeps_to_sections_and_prints_no_sentence_twice(lesson):
    assert len({question.kind for question in lesson}) >= 3
    assert sum(map(points_of, lesson)) >= 6
    sentences = []
    for question in lesson:
        assert any(restored(question) in section for section in SECTIONS)
        sentences += split_sentences(restored(question))
        if question.kind == "fill":
            shown = printed(1, question)
            sentences.append(shown.items[shown.spare])
    assert len(sentences) == len(set(sentences))


def test_a_gapped_text_keeps_its_paragraphs_and_has_one_spare_from_the_article(lesson):
    [question, *_] = [question for question in lesson if question.kind == "fill"]
    assert 4 <= len(question.answer) == len(question.candidates) - 1 <= 6
    assert all(candidate in ARTICLE for candidate in question.candidates)
    assert all(segment.strip() and segment in ARTICLE for segment in question.segments)
    assert any("\n\n" in segment for segment in question.segments)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_made_alone_and_its_command_solves_the_text_and_the_json(command, kind):
    questions = seamline.quiz(PATH, kind=kind, count=1, slots=5)
    assert [question.kind for question in questions] == [kind]
    for content in (as_text(questions, Heading()), jsonl(map(record_of, questions))):
        status, out, _ = command("order" if kind == "blocks" else kind, content)
        assert (status, out.splitlines()[-1]) == (0, "1 of 1 right")


def test_two_versions_have_other_keys_and_a_seed_repeats_them(command):
    once, again = (command("quiz", PAPER, "--json", "--versions", 2) for _ in range(2))
    first, second = records_of(once)
    assert (once, first["version"], second["version"]) == (again, "A", "B")
    assert first["sentence"] == second["sentence"]
    assert first["answer"] != second["answer"]


def test_a_search_can_be_left_and_resumed_and_gives_another_for_one_that_is_dropped():
    search = search_of(PAPER, making.wishes_of("insert"))
    next(search.steps())
    assert search.kept == []
    steps = list(search.steps())
    [first] = search.kept
    assert (first in [step.question for step in steps], steps[-1].progress) == (True, 1)
    search.drop(first)
    *_, last = search.another()
    assert search.kept == [last.question]
    assert last.question.forms[0].sentence != first.forms[0].sentence
    with pytest.raises(ValueError, match="shares a sentence"):
        search.keep(first)


def test_a_fair_question_that_the_orderer_finds_unlikely_is_still_found(monkeypatch):
    four = " ".join(prose()[1][:4])
    for share in ("LIKELY_WHEN_SCREENED", "LIKELY_WHEN_READ"):
        monkeypatch.setattr(f"seamline.lessons.proposal_queue.{share}", 1000)
    search = search_of(four, Wishes(["order"], {"order": 0.1}))
    list(search.steps())
    assert [question.kind for question in search.kept] == ["order"]


def test_a_question_just_short_of_the_margin_is_offered_as_doubtful():
    four = " ".join(prose()[1][:4])
    fair = search_of(four, Wishes(["order"], {"order": 0.1}))
    [margin] = next(step.question for step in fair.steps() if step.question).margins
    strict = search_of(four, Wishes(["order"], {"order": margin + 0.01}))
    doubtful = next(
        step.question for step in strict.steps() if step.question and not step.question.is_fair
    )
    assert (strict.kept, doubtful in strict.doubtful()) == ([], True)
    strict.keep(doubtful)
    assert (strict.kept, strict.doubtful()) == ([doubtful], [])


def test_a_count_prefers_a_question_that_needs_reading_but_falls_back_on_another(monkeypatch):
    rule = "seamline.lessons.wording.follows_first_mention"
    monkeypatch.setattr(rule, lambda sentences, taken: True)
    [first] = seamline.quiz(PAPER, count=1)
    monkeypatch.setattr(rule, lambda sentences, taken: sentences[taken] == first.sentence)
    [second] = seamline.quiz(PAPER, count=1)
    assert second.sentence != first.sentence


def test_a_count_is_never_padded_and_no_question_means_no_file_but_advice(command, tmp_path):
    shopping = "Apples are mostly red. Trains are very long. Rice is often white. Socks are warm."
    sheet = tmp_path / "sheet.docx"
    status, out, errors = command("quiz", shopping, "--count", 5, "--output", sheet)
    assert (status, out, sheet.exists()) == (0, "", False)
    assert "the kind `mixed`" in errors
    assert "needs 10 sentences in a row" in command("quiz", PAPER, "--kind", "fill")[2]


@pytest.mark.parametrize("suffix", [".docx", ".html", ".xml", ".zip", ".txt", ".json"])
def test_the_command_writes_each_format(command, tmp_path, suffix):
    path = tmp_path / f"sheet{suffix}"
    status, out, _ = command("quiz", PAPER, "--title", "Paper", "--output", path)
    assert (status, out) == (0, f"1 question in {path}\n")
    if suffix == ".json":
        fields = ["id", "kind", "sentence", "segments", "answer", "difficulty"]
        assert list(json.loads(path.read_text())[0]) == fields
    else:
        openings = {".html": b"<!doctype", ".xml": b"<?xml", ".txt": b"Paper\nSource: my input\n"}
        assert path.read_bytes().startswith(openings.get(suffix, b"PK"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"kind": "insert,block"}, "did you mean 'blocks'"),
        ({"kind": []}, "name a kind"),
        ({"slots": 6}, "4 or 5 slots"),
        ({"versions": 27}, "from 1 to 26"),
        ({"count": 0}, "from 1"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(seamline.SeamlineError, match=cause):
        seamline.quiz(PAPER, **options)
