import pytest

from seamline.corpora.records import Puzzle
from seamline.errors import SeamlineError
from seamline.evaluation.outside import read_outside
from seamline.evaluation.predictions import Prediction

PUZZLES = [
    Puzzle(key, key, split, ["x", "y"])
    for key, split in zip("abc", ["test", "test", "validation"], strict=True)
]
FIRST = '{"id": "a", "order": [1, 0], "confidence": 0.5}\n'


def read(tmp_path, content):
    (tmp_path / "orders").write_text(content)
    return read_outside(tmp_path / "orders", PUZZLES)


def test_one_split_is_enough_and_other_ids_are_passed_over(tmp_path):
    found = read(tmp_path, FIRST + '\n{"id": "z", "order": []}\n{"id": "b", "order": [0, 1]}')
    assert found == [Prediction("a", [1, 0], confidence=0.5), Prediction("b", [0, 1])]


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("", "no order for the test puzzle b"),
        (FIRST, "line 2: a second order for a"),
        ('{"id": "b", "order": [1, 2]}', "line 2: `order` must hold each of 0 to 1 once"),
        ('{"id": "b", "order": [false, true]}', "line 2: `order`"),
        ('{"id": "b", "order": [0, 1], "confidence": 70}', "line 2: `confidence`"),
        ("[0, 1]", "line 2: expected an object"),
        ("{", "line 2: "),
    ],
)
def test_a_bad_file_names_its_fault(tmp_path, second, message):
    with pytest.raises(SeamlineError, match=message):
        read(tmp_path, FIRST + second)
