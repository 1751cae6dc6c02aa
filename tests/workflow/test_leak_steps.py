"""The audit is only as good as its leaks: each must use the order that it claims to."""

import pytest

from seamline.corpora.predictions import Prediction, read_predictions, write_predictions
from seamline.corpora.records import ANSWERS, PUZZLES, Answer, Puzzle
from seamline.linguistics.parsing import PARSES
from seamline.linguistics.resolution import read_resolved
from seamline.steps import decode, resolve

PARTS = ["She smiled.", "Anna sang.", "Mary danced."]
GOLD = [1, 2, 0]


@pytest.fixture
def files(tmp_path):
    PUZZLES.write_rows(tmp_path / "puzzles", [vars(Puzzle("a", "a", "test", PARTS))])
    ANSWERS.write_rows(tmp_path / "answers", [vars(Answer("a", "a", "test", GOLD))])
    return tmp_path


@pytest.mark.parametrize(
    ("method", "expected"),
    [("topological_shuffled", [0, 1, 2]), ("topological_gold", GOLD), ("exact", [2, 0, 1])],
)
def test_each_decoding_breaks_a_cycle_its_own_way(files, method, expected):
    cycle = [[0, 0.9, 0.2], [0.1, 0, 0.6], [0.8, 0.4, 0]]
    write_predictions(files / "scores", [Prediction("a", precedence=cycle)])
    answers = files / "answers" if "gold" in method else None
    decode.main(files / "puzzles", files / "scores", method, answers, files / "out")
    assert read_predictions(files / "out")["a"].order == expected


@pytest.mark.parametrize(
    ("name", "expected"), [("nearest_shuffled", "She"), ("nearest_gold", "Mary")]
)
def test_each_nearest_resolver_reads_its_own_order(files, parser, name, expected):
    PARSES.write_tables(files / "parses", [parser.table(PARTS)])
    answers = files / "answers" if "gold" in name else None
    unused = {
        "pipeline": None,
        "model_dir": files,
        "cache_dir": files,
        "device": "cpu",
        "shard": None,
    }
    resolve.main(files / "puzzles", files / "parses", name, answers, **unused, output=files / "out")
    assert next(read_resolved(files / "out"))[0].text == f"{expected} smiled."
