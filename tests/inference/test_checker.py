"""The checker's parts that need no trained model."""

import random
import sqlite3
from math import log

import numpy as np
import pytest

from seamline.errors import SeamlineError
from seamline.evaluation.check_cases import Case, read_cases, write_cases
from seamline.evaluation.check_figures import figures_csv
from seamline.evaluation.check_fitting import fitted
from seamline.inference.checker import faults_among
from seamline.inference.checking.calibration import FILE, STARTING, Revisions, calibration_in
from seamline.inference.checking.features import Candidate
from seamline.inference.checking.windows import Paragraph, Spot, windows_of
from seamline.runtime.score_cache import ScoreCache
from seamline.text.quotations import enclosed_gaps

REVISIONS = Revisions("judge", "orderer")


def paragraph(name, count, goes_on=True):
    return Paragraph([f"{name}{number}" for number in range(count)], goes_on=goes_on)


def test_a_paragraph_is_read_with_its_neighbours_but_not_across_a_heading():
    draft = [paragraph("a", 3), paragraph("b", 3), paragraph("c", 1), paragraph("d", 2, False)]
    texts = [[w.text(w.sentences) for w in windows_of(draft, index)] for index in range(4)]
    assert texts == [
        [[["a0", "a1", "a2"], ["b0"]]],
        [[["a2"], ["b0", "b1", "b2"], ["c0"]]],
        [[["b1", "b2"], ["c0"]]],
        [],
    ]


@pytest.mark.parametrize("count", [3, 9, 10, 13, 60, 500])
def test_each_sentence_is_answered_for_once_and_read_at_most_twice_over(count):
    windows = windows_of([paragraph("a", count)], 0)
    assert [sentence for window in windows for sentence in window.targets] == list(range(count))
    assert {gap for window in windows for gap in window.gaps} == set(range(count + 1))
    assert sum(len(window.sentences) for window in windows) <= 2 * count


@pytest.mark.parametrize(
    ("text", "gaps"),
    [
        ('He said, "Go.|Stop.|Wait."|We left.', {1, 2}),
        ("We met.|“Go.|Stop,” he said.|We left.", {2}),
        ("‘Don’t go.|The boys’ room is cold.|Stay,’ she said.|We left.", {1, 2}),
        ("'Go.|Stop.'|We left.", {1}),
        ('We met.|"It goes on.|And on.', {2, 3}),
        ('It went on.|It ends."|We left.', {0, 1}),
        ("We met.|(It rained.|It hailed.)|We left.", {2}),
        ("A \"word\" is short.|A 5\" nail is not.|The '90s were the boys' time.|It's so.", set()),
        ("A ‘word’ is short.|Its ‘parts’ are too.|See a) and b).", set()),
    ],
)
def test_the_gaps_inside_a_quotation_are_found(text, gaps):
    assert enclosed_gaps(text.split("|")) == gaps


def test_a_sentences_candidates_add_up_and_one_stretch_gets_one_finding():
    weights = {"odds": 1.0}
    move = Candidate(5, Spot(0, 8), {"move": 1, "odds": log(3)})
    stray = Candidate(5, None, {"odds": log(2)})
    other = Candidate(4, None, {"odds": log(4)})
    overlapping, apart = (Candidate(index, None, {"odds": -1}) for index in (7, 12))
    faults = faults_among([[other, stray, move], [overlapping], [apart]], 0, weights)
    assert [fault[:2] for fault in faults] == [(5, Spot(0, 8)), (12, None)]
    assert faults[0].probability == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("home_odds", "spot"), [([2, 30], Spot(1, 1)), ([3, 2], Spot(1, 0)), ([1, 0.5], None)]
)
def test_a_stray_gets_its_likeliest_home_unless_each_has_under_a_tenth(home_odds, spot):
    nowhere = Candidate(2, None, {"odds": log(10)})
    homes = [
        Candidate(2, Spot(1, gap), {"home": 1, "odds": log(odds)})
        for gap, odds in enumerate(home_odds)
    ]
    anothers_home = Candidate(0, Spot(4, 0), {"home": 1, "odds": log(5)})
    [fault] = faults_among([[anothers_home, nowhere, *homes]], 0, {"odds": 1.0})
    assert fault[:2] == (2, spot)


def test_the_fit_gives_the_probabilities_of_a_draft_with_one_fault_in_thirty(tmp_path):
    """Faults have the evidence N(2, 1) and sound paragraphs N(0, 1), which gives known odds."""
    rng, spot = random.Random(0), Spot(0, 3)

    def windows(evidence):
        return [[Candidate(0, spot, {"move": 1, "move_judge_gain": evidence})]]

    cases = [Case(str(n), "published", 0, 4, windows(rng.gauss(0, 1))) for n in range(900)]
    cases += [Case(str(n), "moved", 0, 4, windows(rng.gauss(2, 1)), 0, spot) for n in range(600)]
    write_cases(tmp_path / "cases.json", cases, REVISIONS)
    assert read_cases(tmp_path / "cases.json") == (cases, REVISIONS)
    calibration = fitted(cases, REVISIONS)
    [even] = faults_among(windows(1 + log(29) / 2), 0, calibration.weights)
    assert even.probability == pytest.approx(0.5, abs=0.1)

    lines = [line.split(",") for line in figures_csv(cases, calibration).splitlines()]
    figures = {name: value for name, value, *_ in lines}
    alarms = np.mean([bool(case.faults(*calibration[:2])) for case in cases[:900]])
    assert 0 < alarms <= 0.01
    assert float(figures["published paragraphs with a finding"]) == round(alarms, 4)


def test_a_run_has_its_own_calibration_or_else_the_starting_one(tmp_path, caplog):
    assert calibration_in(tmp_path, REVISIONS) is STARTING
    own = STARTING._replace(threshold=0.7, fitted_for=REVISIONS)
    own.write(tmp_path / FILE)
    assert calibration_in(tmp_path, REVISIONS) == own
    assert calibration_in(tmp_path, REVISIONS._replace(judge="newer")) is STARTING
    assert calibration_in(tmp_path, REVISIONS._replace(orderer="newer")) is STARTING
    assert "fitted for another judge or orderer" in caplog.text
    own._replace(weights={}).write(tmp_path / FILE)
    with pytest.raises(SeamlineError, match="is damaged"):
        calibration_in(tmp_path, REVISIONS)


def test_a_full_cache_drops_what_was_used_longest_ago(tmp_path):
    cache = ScoreCache(tmp_path, most=2)
    cache.put({"a": [1.5]})
    cache.put({"b": [2.5]})
    cache.get(["a"])
    cache.put({"c": [3.5]})
    assert ScoreCache(tmp_path).get(["a", "b", "c"]) == {"a": [1.5], "c": [3.5]}


def test_a_cache_that_is_damaged_locked_or_unwritable_only_misses(tmp_path, monkeypatch):
    cache = ScoreCache(tmp_path)
    cache.path.write_bytes(b"no database" * 100)
    assert cache.get(["a"]) == {}
    cache.put({"a": [1]})
    assert cache.get(["a"]) == {"a": [1]}

    inside_a_file = ScoreCache(cache.path / "folder")
    inside_a_file.put({"a": [1]})
    assert inside_a_file.get(["a"]) == {}

    monkeypatch.setattr("seamline.runtime.score_cache._PATIENCE", 0)
    other = sqlite3.connect(cache.path)
    other.execute("BEGIN EXCLUSIVE")
    assert cache.get(["a"]) == {}
    other.close()
    assert ScoreCache(tmp_path).get(["a"]) == {"a": [1]}
