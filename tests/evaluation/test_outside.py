import json
import random

import pytest

from seamline.corpora.predictions import Prediction
from seamline.corpora.records import Answer, Puzzle
from seamline.errors import SeamlineError
from seamline.evaluation.claims import read_claims
from seamline.evaluation.outside import misreading, of_whole_splits, predictions_from
from seamline.evaluation.readings import Case

CASES = {
    key: Case(Puzzle(key, key, split, ["An x.", "A y."]), Answer(key, key, split, [1, 0]))
    for key, split in zip("abc", ["test", "test", "validation"], strict=True)
}
FIRST = '{"id": "a", "order": [1, 0], "confidence": 0.5}\n'


def read(tmp_path, content, cases=CASES, indices="shuffled"):
    (tmp_path / "orders").write_text(content)
    claims = of_whole_splits("orders", read_claims(tmp_path / "orders"), cases)
    predictions = predictions_from(claims, cases, indices)
    return predictions, misreading(claims, cases, predictions)


def test_one_split_is_enough_and_other_ids_are_passed_over(tmp_path):
    found, _ = read(tmp_path, FIRST + '\n{"id": "z", "order": []}\n{"id": "b", "order": [0, 1]}')
    assert found == [Prediction("a", [1, 0], confidence=0.5), Prediction("b", [0, 1])]


def test_a_spreadsheets_numbers_are_read(tmp_path):
    expected = [Prediction("a", [1, 0], confidence=0.5), Prediction("b", [0, 1])]
    assert read(tmp_path, "id;order;confidence\na;1 0;0,5\nb;[0, 1];\n")[0] == expected
    assert read(tmp_path, FIRST + '{"id": "b", "order": [0.0, 1.0]}')[0] == expected


def test_sentences_are_matched_whatever_their_case_and_spacing(tmp_path):
    found, _ = read(tmp_path, FIRST + '{"id": "b", "sentences": ["a y .", "An x."]}')
    assert found[1].order == [1, 0]


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("", "lacks these ids of the test split: 'b'"),
        (FIRST, "line 2: repeated ids: 'a'"),
        ('{"id": "b", "order": [1, 2]}', "line 2: `order` must hold each of 0 to 1 once"),
        ('{"id": "b", "order": [false, true]}', "line 2: `order`"),
        ('{"id": "b", "order": [0, 1], "confidence": 70}', "line 2: `confidence`"),
        ('{"id": "b", "sentences": ["A y.", "A y."]}', "line 2: 'A y.' is no sentence of 'b', or"),
        ("[0, 1]", "line 2: expected an object"),
        ("{", "line 2: "),
    ],
)
def test_a_bad_file_names_its_fault(tmp_path, second, message):
    with pytest.raises(SeamlineError, match=message):
        read(tmp_path, FIRST + second)


@pytest.mark.parametrize(
    ("answer", "indices", "doubt"),
    [
        (lambda truth: truth, "shuffled", None),
        (sorted, "source", None),
        (sorted, "shuffled", "would be 1.00 if `order` counted the sentences in their source"),
        (lambda truth: truth, "source", "would be 1.00 if `order` counted the shuffled"),
        (lambda truth: [truth.index(i) for i in range(6)], "shuffled", "each sentence's place"),
        (lambda truth: random.Random(str(truth)).sample(truth, 6), "shuffled", "near chance"),
    ],
)
def test_a_good_system_that_is_misread_is_noticed(tmp_path, answer, indices, doubt):
    rng, keys = random.Random(0), list(map(str, range(40)))
    cases = {
        k: Case(Puzzle(k, k, "test", list("abcdef")), Answer(k, k, "test", rng.sample(range(6), 6)))
        for k in keys
    }
    lines = (json.dumps({"id": k, "order": answer(cases[k].answer.order)}) + "\n" for k in keys)
    said = read(tmp_path, "".join(lines), cases, indices)[1]
    assert doubt in said if doubt else said is None


def test_an_answer_beside_an_echo_of_its_puzzle_is_its_order(tmp_path):
    echoes = ({"id": key, "order": [1, 0], "sentences": ["An x.", "A y."]} for key in "ab")
    found, _ = read(tmp_path, "".join(json.dumps(each) + "\n" for each in echoes))
    assert [each.order for each in found] == [[1, 0], [1, 0]]


def test_a_missing_answer_can_count_as_wrong_in_the_splits_that_a_file_answers(tmp_path):
    (tmp_path / "orders").write_text(FIRST)
    claims = of_whole_splits("orders", read_claims(tmp_path / "orders"), CASES, "wrong")
    predictions = predictions_from(claims, CASES, invalid="wrong")
    assert predictions == [Prediction("a", [1, 0], confidence=0.5), Prediction("b")]
