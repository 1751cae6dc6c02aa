"""A file is scored as its system meant it, or refused with the flag that says so."""

import json
import random
import re

import pytest
from typer.testing import CliRunner

from seamline.cli import app
from seamline.errors import SeamlineError
from seamline.evaluation.systems import score_systems

SENTENCES = [f"Sentence {letter}." for letter in "abcdef"]
TRUTHS = [random.Random(n).sample(range(6), 6) for n in range(30)]


def places(order):
    return [order.index(index) for index in range(len(order))]


def in_order(order):
    return [SENTENCES[index] for index in order]


def numbered(records):
    return [{"id": n} | record for n, record in enumerate(records)]


SHUFFLED = numbered({"sentences": SENTENCES, "answer": truth} for truth in TRUTHS)
PLAIN = numbered({"sentences": SENTENCES} for _ in TRUTHS)
SEGMENTS = ["", "One.", "Two.", "Three.", ""]
QUESTIONS = numbered(
    {"segments": [*SEGMENTS[:-1], f"End {n}."], "sentence": f"It is {n}.", "answer": n % 3}
    for n in range(30)
)


def scores(gold, records, **settings):
    figures = score_systems(gold, [numbered(records)], **settings)
    return {figure.metric: figure.value for figure in figures if figure.row == "system 1"}


@pytest.mark.parametrize("invalid", ["refuse", "wrong"])
@pytest.mark.parametrize(
    ("gold", "records", "reading"),
    [
        (SHUFFLED, [{"order": list(range(6))}] * 30, "source-order"),
        (SHUFFLED, [{"order": places(truth)} for truth in TRUTHS], "places"),
        (SHUFFLED, [{"order": [n + 1 for n in truth]} for truth in TRUTHS], "order-from-1"),
        (PLAIN, [{"sentences": in_order(t), "order": places(t)} for t in TRUTHS], "own-order"),
        (QUESTIONS, [{"slot": question["answer"] + 1} for question in QUESTIONS], "slot-from-1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_perfect_system_that_would_be_misread_is_refused(gold, records, reading, invalid):
    with pytest.raises(SeamlineError, match=f"add --read-as {reading}"):
        scores(gold, records, invalid=invalid)
    figures = scores(gold, records, invalid=invalid, read_as=reading)
    assert figures.get("pmr", figures.get("accuracy")) == 1


def test_places_counted_from_1_are_not_settled_as_an_order():
    records = [{"order": [place + 1 for place in places(truth)]} for truth in TRUTHS]
    with pytest.raises(SeamlineError, match="add --read-as places-from-1"):
        scores(SHUFFLED, records)


def test_an_echo_of_the_gold_earns_no_perfect_score():
    records = [{"sentences": SENTENCES, "order": [1, 0, 2, 3, 4, 5]}] * 30
    with pytest.raises(SeamlineError, match="--read-as order; if not, add --read-as sentences"):
        scores(PLAIN, records)
    assert scores(PLAIN, records, read_as="order")["pmr"] == 0
    assert scores(PLAIN, records, read_as="sentences")["pmr"] == 1


def test_chance_needs_a_flag_unless_the_sentences_are_given():
    orders = [{"order": order} for order in TRUTHS]
    with pytest.raises(SeamlineError, match=r"near chance.*add --read-as order"):
        scores(PLAIN, orders)
    written_out = [{"sentences": in_order(order)} for order in TRUTHS]
    assert scores(PLAIN, orders, read_as="order") == scores(PLAIN, written_out)


def test_the_command_writes_nothing_until_the_flag_that_it_names_is_given(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"gold": SHUFFLED, "ours": numbered({"order": truth} for truth in TRUTHS)}
    files["theirs"] = numbered({"order": places(truth)} for truth in TRUTHS)
    for name, records in files.items():
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, records)))
    command = ["score", "gold.jsonl", "ours.jsonl", "theirs.jsonl", "--output", "table.json"]
    refusal = CliRunner().invoke(app, command).exception
    assert not (tmp_path / "table.json").exists()
    flag = re.search(r"--read-as [\w=-]+", str(refusal))[0]
    assert CliRunner().invoke(app, [*command, *flag.split()]).exit_code == 0
    figures = json.loads((tmp_path / "table.json").read_text())
    assert [f["value"] for f in figures if (f["kind"], f["metric"]) == ("score", "tau")] == [
        0,
        1,
        1,
    ]


def test_invalid_and_missing_orders_earn_nothing_and_are_counted():
    right = [{"order": truth, "confidence": 1} for truth in TRUTHS[:24]]
    records = [*right, {"order": [0, 0]}, {"order": None}, {"sentences": ["Sorry."]}]
    with pytest.raises(SeamlineError, match=r"missing ids: '27'.*--invalid wrong"):
        scores(SHUFFLED, records)
    with pytest.raises(SeamlineError, match=r"record 25: `order`.*--invalid wrong"):
        scores(SHUFFLED[:27], records)
    figures = scores(SHUFFLED, records, invalid="wrong")
    shares = ["pmr", "position_accuracy", "first_accuracy", "last_accuracy", "lcs", "rouge_s"]
    expected = dict.fromkeys(shares, 0.8) | {"tau": 0.6, "displacement": 0.6, "unreadable": 0.2}
    assert {metric: figures[metric] for metric in expected} == pytest.approx(expected)
    assert figures["brier"] == 0


def test_invalid_and_missing_slots_are_wrong_and_counted():
    records = [*({"slot": question["answer"]} for question in QUESTIONS[:27]), {"label": "Z"}]
    assert scores(QUESTIONS, records, invalid="wrong") == {"accuracy": 0.9, "unreadable": 0.1}


@pytest.mark.parametrize(
    ("records", "message"),
    [
        ([], "missing ids"),
        ([{"guess": 1}] * 30, "give a `slot`"),
        ([{"slot": 0}] * 31, "extra ids"),
    ],
)
def test_the_wrong_file_is_refused_even_if_invalid_answers_count(records, message):
    with pytest.raises(SeamlineError, match=message):
        scores(QUESTIONS, records, invalid="wrong")
