from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from seamline.corpora.predictions import Prediction
from seamline.corpora.records import Answer, Puzzle
from seamline.decoding import voting
from seamline.evaluation.scoring import calibration, p_value, score, with_repeats_in_turn
from seamline.evaluation.significance import holm, sign_flip_test


def run_of(slots, **fields):
    return {str(n): Prediction(str(n), slot=slot, **fields) for n, slot in enumerate(slots)}


def answers_of(count):
    return [Answer(str(n), str(n), "test", slot=0) for n in range(count)]


@given(st.integers(1, 30), st.integers(0, 30))
def test_with_one_run_each_the_test_is_mcnemars(won, lost):
    ours, theirs = run_of([0] * won + [1] * lost + [0, 1]), run_of([1] * won + [0] * lost + [0, 1])
    found = p_value([ours], [theirs], answers_of(won + lost + 2))
    assert found == pytest.approx(binomtest(won, won + lost).pvalue)


@given(st.lists(st.tuples(st.integers(-3, 3), st.sampled_from("abcdef")), min_size=1))
def test_the_test_agrees_with_flipping_every_group(pairs):
    sums = [sum(d for d, own in pairs if own == group) for group in "abcdef"]
    flips = [abs(sum(signed)) >= abs(sum(sums)) for signed in product(*((s, -s) for s in sums))]
    assert sign_flip_test(*zip(*pairs, strict=True)) == pytest.approx(sum(flips) / len(flips))


def test_repeating_a_run_adds_no_evidence():
    ours, theirs, answers = run_of([0] * 5 + [1] * 2), run_of([1] * 7), answers_of(7)
    assert p_value([ours] * 3, [theirs], answers) == p_value([ours], [theirs], answers)
    assert score([ours] * 3, answers) == score([ours], answers)
    assert score([ours], answers)["accuracy"] == pytest.approx((5 / 7, 0.359, 0.918), abs=1e-3)


def test_holms_correction_matches_a_worked_example():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_an_unreadable_reply_is_wrong_and_counted():
    found = score([run_of([0, None, None, 1], reply="...")], answers_of(4))
    assert (found["accuracy"].value, found["unreadable"].value) == (0.25, 0.5)


def test_calibration_matches_a_worked_example():
    run = run_of([0, 0, 0, 1], confidence=0.95) | {"4": Prediction("4", slot=1, confidence=0.1)}
    found = {name: estimate.value for name, estimate in calibration([run], answers_of(5)).items()}
    assert found == pytest.approx(
        {
            "calibration_error": (4 * 0.2 + 0.1) / 5,
            "brier": (3 * 0.05**2 + 0.95**2 + 0.1**2) / 5,
            "brier_of_constant": 0.6 * 0.4,
        }
    )


def test_votes_on_slots_go_by_weight_then_sureness_and_pools_by_probability():
    segments = ["a", "b", "c", "d"]
    assert voting.vote_on_slots(segments, [2, 2, 0], [0, 0, 1], [1, 1, 1]) == 2
    assert voting.vote_on_slots(segments, [2, 2, 0], [1, 1, 0], [1, 1, 3]) == 0
    assert voting.vote_on_slots(segments, [0, None, 1], [0.4, 1, 0.5], [1, 1, 1]) == 1
    assert voting.pooled_slot(segments, [[0.5, 0.4, 0.1], [0.1, 0.4, 0.5]], [1, 1]) == 1
    chances = [[[0, 0.6], [0.4, 0]], [[0, 0.1], [0.9, 0]]]
    assert voting.pooled_order(["a", "b"], chances, [1, 1]) == [1, 0]
    assert voting.pooled_order(["a", "b"], chances, [5, 1]) == [0, 1]


def test_swapping_two_equal_sentences_is_no_mistake():
    puzzle, answer = (
        Puzzle("0", "0", "test", ["Go.", "Stop.", "Go."]),
        Answer("0", "0", "test", [2, 1, 0]),
    )
    rows = {
        name: [{"0": Prediction("0", order)}]
        for name, order in [("same", [0, 1, 2]), ("other", [1, 0, 2])]
    }
    rows, answers = with_repeats_in_turn(rows, [answer], [puzzle])
    assert [score(runs, answers)["pmr"].value for runs in rows.values()] == [1, 0]
