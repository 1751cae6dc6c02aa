import gzip
import random
import subprocess
import sys
from dataclasses import asdict

import pytest
from support import (
    CPU,
    SAMPLE,
    experiment,
    graphs_of,
    jsonl,
    paragraphs,
    puzzles_of,
    records_of,
    stories,
)

import seamline
from seamline.corpora.questions import question_of
from seamline.training.runs import predict, save_run
from seamline.training.setup import start_run

STORY = stories(1)[0]


@pytest.fixture(scope="module")
def stored(parser, minilm, tiny_bert, tiny_lm, cache_dir, tmp_path_factory):
    """An untrained run's folder, some puzzles, and what the workflow's stages answer to them."""
    made = {}

    def store(name):
        if name not in made:
            row, folder = experiment(name), tmp_path_factory.mktemp(name)
            encoder = {"one_pass": tiny_bert, "likelihood": tiny_lm}.get(name, minilm)
            texts = stories(3) if row.task == "ordering" else paragraphs(3)
            puzzles, answers = puzzles_of(texts, row.task)
            graphs = graphs_of(puzzles, row, parser, encoder, cache_dir)
            run, data = start_run(row.recipe, graphs, answers, encoder, 0, cache_dir, CPU)
            save_run(folder, run, {})
            made[name] = folder, puzzles, predict(run.model, data.examples, range(3))
        return made[name]

    return store


@pytest.mark.parametrize("name", ["one_pass", "pruned_graph", "se_graph"])
def test_order_answers_as_the_workflow_and_the_python_interface_do(stored, command, name):
    folder, puzzles, guesses = stored(name)
    content = jsonl({"sentences": puzzle.parts} for puzzle in puzzles)
    found = records_of(command("order", content, "--json", "--model", folder))
    assert [record["order"] for record in found] == [guess.answer for guess in guesses]
    assert [r["confidence"] for r in found] == pytest.approx(
        [g.confidence for g in guesses], abs=1e-4
    )
    assert found[0]["sentences"] == [puzzles[0].parts[index] for index in found[0]["order"]]
    assert found == list(map(asdict, seamline.order_many((p.parts for p in puzzles), model=folder)))


@pytest.mark.parametrize("name", ["likelihood", "insertgnn", "se_grn", "coherence"])
def test_insert_answers_as_the_workflow_and_the_python_interface_do(stored, command, name):
    folder, puzzles, guesses = stored(name)
    questions = list(map(question_of, puzzles))
    content = jsonl({"context": each.marked, "sentence": each.missing} for each in questions)
    found = records_of(command("insert", content, "--json", "--model", folder))
    for record, guess, question in zip(found, guesses, questions, strict=True):
        assert (record["slot"], record["label"]) == (guess.answer, "ABCD"[guess.answer])
        assert record["probabilities"] == pytest.approx(guess.probabilities, abs=1e-4)
        assert record["text"] == question.filled(guess.answer)
    by_segments = seamline.insert_many(questions, model=folder)
    assert list(map(asdict, by_segments)) == [record | {"label": None} for record in found]


def test_the_way_sentences_were_typed_changes_no_order_and_is_kept(stored):
    folder = stored("one_pass")[0]
    plain = seamline.order(STORY, model=folder)
    shuffle = random.Random(0).sample(range(5), 5)
    typed = [f"{n}) {STORY[index]}".replace(" ", "\xa0 ") for n, index in enumerate(shuffle, 1)]
    found = seamline.order(typed, model=folder)
    assert ([shuffle[index] for index in found.order], found.confidence) == (
        plain.order,
        plain.confidence,
    )
    assert sorted(found.sentences) == typed


def test_one_sentence_repeats_and_an_empty_file_have_their_answers(stored, command):
    records = [
        {"id": "0704.0010", "text": "Alone."},
        {"sentences": ["Go.", "Go."], "answer": [1, 0]},
    ]
    outcome = command("order", jsonl(records), "--json", "--model", stored("one_pass")[0])
    alone, twice = records_of(outcome)
    assert list(alone.values()) == ["0704.0010", [0], ["Alone."], 1.0, None, None]
    assert (twice["id"], sorted(twice["order"])) == (1, [0, 1])
    assert "only one sentence" in outcome[2]
    assert outcome[2].endswith("1 of 1 right\n")
    assert command("order", "\n", "--model", stored("one_pass")[0])[:2] == (0, "")


def test_readable_output_shows_each_slot_the_paragraph_and_the_score(stored, command):
    model = ["--model", stored("likelihood")[0]]
    _, out, _ = command("insert", "Bees hum. They \x1b[2J fly.", "--sentence", "[b]Yes.", *model)
    *slots, filled = out.splitlines()
    assert [("%" in line, "at the start" in line) for line in slots] == [
        (True, True),
        *[(True, False)] * 2,
    ]
    assert "[b]Yes." in filled
    assert r"\x1b[2J" in filled
    questions = "\n\n".join((SAMPLE / "questions.txt").read_text().split("\n\n")[:3])
    _, out, _ = command("insert", questions, *model)
    assert out.endswith(f"\n{out.count('(right)')} of 3 right\n")


@pytest.mark.parametrize(
    ("verb", "content", "arguments", "message"),
    [
        ("order", '{"sentences": ["A."]}\n{"sentences": []}', [], "my input, line 2: there are no"),
        ("order", '{"sentences": ["A.", 7]}', [], "line 1: sentence 2 must be text"),
        ("order", '{"text": "A b. C d.", "answer": [0, 0]}', [], "each index from 0 to 1 once"),
        ("order", "A.", ["--column", "txt=Body"], "did you mean 'text'"),
        ("order", "A.", ["--encoding", "klingon"], "unknown encoding"),
        ("insert", "A.", ["--model", "likelyhood"], "did you mean 'likelihood'"),
        ("order", "A.", ["--model", SAMPLE], "is no trained run"),
        ("insert", "A b. C d.", [], "line 1: give the sentence to insert once"),
        ("insert", "A b.", ["--sentence", "C.", "--sentence", "D."], "give --sentence once"),
        ("order", "A b. C d.", ["--first", "3"], "a place from 1 to 2"),
        ("order", "A b. C d.", ["--option", "1,1"], "the option '1,1' does not name each"),
        ("order", "A b. C d.", ["--output", "a.pdf"], "must end in one of"),
        ("insert", "[A] [B] a [C]", ["--sentence", "B."], "slots A and B are the same place"),
        ("insert", '{"context": "[1] a [2]", "sentence": "b", "answer": 1}', [], 'write "1"'),
    ],
)
def test_bad_input_exits_2_before_any_answer(stored, command, verb, content, arguments, message):
    folder = stored("one_pass" if verb == "order" else "likelihood")[0]
    status, out, errors = command(verb, content, "--model", folder, *arguments)
    assert (status, out) == (2, "")
    assert message in errors


def test_a_model_for_the_other_task_is_refused(stored):
    with pytest.raises(seamline.SeamlineError, match="for ordering, not for insertion"):
        seamline.insert("A b.", "C.", model=stored("attordernet")[0])


def test_flags_settle_a_table(command):
    content, flags = (
        "Name;Work\nAl;Bees hum. They fly.\n",
        ["--column", "text=work", "--column", "id=Name"],
    )
    assert "--column text=NAME" in command("split", content, name="a.csv")[2]
    assert records_of(command("split", content, "--json", *flags, name="a.csv")) == [
        {"id": "Al", "sentences": ["Bees hum.", "They fly."]}
    ]


@pytest.mark.parametrize(
    ("arguments", "given", "expected"),
    [
        (["--help"], b"", "Usage: seamline"),
        (["insert", "--help"], b"", "Examples:"),
        (["split", "-"], gzip.compress(b"One two. Three\nfour."), "One two.\nThree four.\n"),
        (["order", "-", "--model", "{run}"], b"Go.\n" * 501, "error: standard input, line 1: "),
    ],
    ids=["help", "insert's help", "split", "refusal"],
)
def test_what_needs_no_model_imports_no_torch(stored, arguments, given, expected):
    arguments = [each.format(run=stored("one_pass")[0]) for each in arguments]
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "seamline", *arguments],
        input=given,
        capture_output=True,
    )
    said = (result.stdout + result.stderr).decode()
    assert expected in said
    assert "seamline.cli" in said
    assert " torch\n" not in said


def test_a_model_that_cannot_keep_a_constraint_says_so(stored):
    with pytest.raises(seamline.SeamlineError, match="cannot keep a sentence in place"):
        seamline.order(STORY, model=stored("se_graph")[0], first=2)
