from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from seamline.corpora.predictions import Prediction
from seamline.corpora.records import Answer, Puzzle
from seamline.decoding.tau import kendall_tau
from seamline.errors import SeamlineError
from seamline.evaluation import cells, intervals
from seamline.evaluation.comparison import compare
from seamline.evaluation.scoring import chance, difference, score


def values(estimates):
    return {metric: estimate.value for metric, estimate in estimates.items()}


@given(st.integers(2, 40).flatmap(lambda n: st.tuples(*[st.permutations(range(n))] * 2)))
def test_tau_matches_scipy(orders):
    expected = stats.kendalltau(*map(np.argsort, orders)).statistic
    assert kendall_tau(*orders) == pytest.approx(expected)


def test_a_worked_example():
    answers = [Answer("a", "a", "test", [2, 0, 1]), Answer("b", "b", "test", [0, 1, 2, 3, 4])]
    run = {"a": Prediction("a", [2, 0, 1]), "b": Prediction("b", [1, 0, 2, 3, 4])}
    expected = {"tau": (1 + 0.8) / 2, "pmr": 1 / 2, "position_accuracy": 6 / 8}
    expected |= {"first_accuracy": 1 / 2, "last_accuracy": 1, "lcs": (1 + 4 / 5) / 2}
    expected |= {"rouge_s": (1 + 9 / 10) / 2, "displacement": (0 + 2 / 5) / 2}
    assert values(score([run], answers)) == pytest.approx(expected)
    with pytest.raises(SeamlineError, match="no prediction for puzzle b"):
        score([{"a": run["a"]}], answers)
    with pytest.raises(SeamlineError, match="no order of its sentences"):
        score([run | {"a": Prediction("a", [0, 0, 1])}], answers)


def test_chance_is_the_mean_over_every_possible_guess():
    runs = [{"a": Prediction("a", list(order))} for order in permutations(range(4))]
    measured = score(runs, [Answer("a", "a", "test", [0, 1, 2, 3])])
    expected = chance("ordering", [Puzzle("a", "a", "test", list("abcd"))])
    del measured["lcs"]  # which has no closed form
    assert values(measured) == pytest.approx(values(expected))
    assert (
        chance("insertion", [Puzzle("a", "a", "test", list("abcde"), "q")])["accuracy"].value
        == 0.25
    )


@pytest.mark.parametrize(("right", "count"), [(5, 7), (0, 10), (10, 10), (43, 78)])
@pytest.mark.parametrize("repeats", [1, 3])
def test_shares_get_wilsons_interval_and_repeats_do_not_narrow_it(right, count, repeats):
    earned = [n < right for n in range(count)] * repeats
    found = intervals.share(earned, [1] * len(earned), list(map(str, range(count))) * repeats)
    expected = stats.binomtest(right, count).proportion_ci(method="wilson")
    assert found == pytest.approx((right / count, *expected))


def test_tau_gets_students_interval():
    taus = np.random.default_rng(0).uniform(-1, 1, 30)
    expected = stats.ttest_1samp(taus, 0).confidence_interval()
    assert intervals.mean(taus, list(map(str, range(30))), 1)[1:] == pytest.approx(tuple(expected))


def test_a_difference_is_paired():
    rng = np.random.default_rng(0)
    answers = [Answer(str(n), str(n), "test", [0, 1, 2, 3]) for n in range(40)]
    runs = [{a.id: Prediction(a.id, rng.permutation(4).tolist()) for a in answers} for _ in "ab"]
    taus = [[kendall_tau(run[a.id].order, a.order) for a in answers] for run in runs]
    expected = np.mean(taus[0]) - np.mean(taus[1]), *stats.ttest_rel(*taus).confidence_interval()
    assert difference(runs[:1], runs[1:], answers)["tau"] == pytest.approx(expected)


def test_several_seeds_have_a_spread_and_each_genre_its_figures():
    answers = [Answer(key, key, "test", slot=0, genre=key) for key in "ab"]
    puzzles = [Puzzle(key, key, "test", list("xyz"), "q") for key in "ab"]
    seeds = [{"a": Prediction("a", slot=0), "b": Prediction("b", slot=slot)} for slot in (0, 1)]
    found = {f.genre: f for f in compare("c", {"r": seeds}, puzzles, answers) if f.row == "r"}
    assert [found[genre].value for genre in (None, "a", "b")] == [0.75, 1, 0.5]
    assert found[None].spread == pytest.approx(np.std([1, 0.5], ddof=1))
    assert str(cells.estimate(found[None])).startswith("75.0 ± 35.4 [")
