"""The shipped weights themselves, on model-written prose."""

import json
from statistics import fmean

import pytest
from support import paragraphs, puzzles_of, stories

import seamline
from seamline.config.loading import load_config
from seamline.corpora.lineage import learnt_by, trained_on
from seamline.decoding.tau import kendall_tau
from seamline.inputs.requests import insertion_of
from seamline.planning.plan import Plan
from seamline.records.settings import Reading
from seamline.runtime.run_folder import SHIPPED
from seamline.tool.display import insertion_lines

PARAGRAPH = [
    "A glacier begins where more snow falls in winter than melts in summer.",
    "Year after year, the weight of this snow presses the lowest layers into ice.",
    "When the ice is thick enough, it starts to creep downhill.",
    "As it moves, it scrapes the valley into the shape of a trough.",
]
STRAY = "The committee postponed its vote on the budget until Thursday."


def test_the_shipped_files_are_small_and_match_their_rows():
    assert sum(path.stat().st_size for path in SHIPPED.glob("*/*")) < 45e6
    rows = Plan(load_config({"preset": "paper"})).needed
    assert {name for name, row in rows.items() if row.shipped} == {
        p.name for p in SHIPPED.iterdir() if p.is_dir()
    }


def test_the_notice_names_each_model_with_what_it_derives_from():
    rows = (SHIPPED / "NOTICE.md").read_text().splitlines()
    for description in SHIPPED.glob("*/run.json"):
        [row] = [row for row in rows if f"`{description.parent.name}`" in row]
        run = json.loads(description.read_text())
        assert run["inputs"]["encoder"]["source"] in row


@pytest.mark.parametrize("name", ["best", "fast", "judge"])
def test_each_records_what_it_learnt(name):
    assert any(label.startswith("Prose") for label in trained_on(SHIPPED / name))
    learnt = learnt_by(SHIPPED / name)
    assert len(learnt.hashes) > 10_000
    assert PARAGRAPH not in learnt


def test_the_default_inserter_places_a_sentence_and_doubts_a_stray():
    rest = " ".join(PARAGRAPH[:1] + PARAGRAPH[2:])
    true, stray = seamline.insert_many([(rest, PARAGRAPH[1]), (rest, STRAY)])
    assert true.text == " ".join(PARAGRAPH)
    assert stray.fits < 0.5 < true.fits
    asked = insertion_of(0, {"text": rest}, Reading(), STRAY)
    said = [list(insertion_lines(asked, each))[-1] for each in (true, stray)]
    assert ["may not belong" in line for line in said] == [False, True]


def test_the_fast_inserter_has_no_judge_to_doubt_a_sentence():
    assert seamline.insert(" ".join(PARAGRAPH[1:]), PARAGRAPH[0], model="fast").fits is None


@pytest.mark.parametrize("name", ["judge", "fused_judge", "insert_best", "insert_fast"])
def test_a_name_that_no_command_answers_to_is_refused(name):
    with pytest.raises(seamline.SeamlineError, match=r"valid: best, fast, likelihood\)"):
        seamline.insert(" ".join(PARAGRAPH[1:]), PARAGRAPH[0], model=name)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "floor"), [("best", 0.82), ("fast", 0.65)])
def test_each_orderer_keeps_its_tau_on_the_sample(name, floor):
    orderings = seamline.order_many(stories(200), model=name)  # it is blind to the given order
    assert fmean(kendall_tau(ordering.order, list(range(5))) for ordering in orderings) >= floor


@pytest.mark.slow
@pytest.mark.parametrize(("name", "floor"), [("best", 0.8), ("fast", 0.5), ("likelihood", 0.65)])
def test_each_inserter_keeps_its_accuracy_on_the_sample(name, floor):
    puzzles, answers = puzzles_of(paragraphs(40), "insertion")
    asked = [(puzzle.parts, puzzle.missing) for puzzle in puzzles]
    pairs = zip(seamline.insert_many(asked, model=name), answers, strict=True)
    assert fmean(insertion.slot == answer.slot for insertion, answer in pairs) >= floor
