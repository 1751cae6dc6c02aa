import random
from dataclasses import replace
from itertools import accumulate, pairwise, permutations

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import CPU, experiment, graphs_of, paragraphs, puzzles_of, stories
from torch.nn.utils import parameters_to_vector

import seamline
from seamline.errors import SeamlineError
from seamline.inference import filler, rival_orders
from seamline.inference.backend import Conventions
from seamline.inference.inserter import Inserter
from seamline.inference.judge import JOIN_WEIGHT, Judge, Kind, marked_units
from seamline.inference.likelihood import Likelihood
from seamline.inference.loading import load
from seamline.inference.reader import Reader
from seamline.inference.torch_backend.layers import layer_stack
from seamline.inference.torch_backend.networks import TorchBackend, TorchLanguageModel
from seamline.models import joining
from seamline.models.insertion import near_misses
from seamline.runtime import precision
from seamline.text.question import Question
from seamline.tool import models
from seamline.training import loop
from seamline.training.runs import join, load_run, predict, save_run
from seamline.training.setup import start_run

STORIES = stories(4)
QUICK = {"epochs": 120, "frozen_layers": 0, "learning_rate": 0.01, "encoder_learning_rate": 0.003}


@pytest.fixture(scope="module")
def started(tiny_bert, cache_dir):
    def start(name, texts=STORIES, **settings):
        row = experiment(name, **settings)
        puzzles, answers = puzzles_of(texts, row.task, ["train", "validation"])
        graphs = graphs_of(puzzles, row, None, tiny_bert, cache_dir)
        return start_run(row.recipe, graphs, answers, tiny_bert, 0, cache_dir, CPU)

    return start


@pytest.fixture(scope="module")
def judge(started, tmp_path_factory):
    """The folder of one that knows STORIES by heart."""
    folder = tmp_path_factory.mktemp("judge")
    run, data = started("judge", options={"rank": None, "strays": 0.7}, training=QUICK)
    save_run(folder / "rival", started("one_pass")[0], {})
    join(run.model, folder / "rival", CPU)
    data.validation.clear()
    loop.fit(run.model, data, run.recipe.training, 0, None)
    save_run(folder, run, {}, [folder / "rival"])
    return folder


@given(st.integers(2, 12), st.randoms(use_true_random=False))
def test_a_near_miss_says_what_is_wrong_with_it(count, rng):
    assert all(near_misses.as_written(count).joins)
    moved = near_misses.moved(count, rng)
    rest = [i for i, kind in zip(moved.order, moved.kinds, strict=True) if kind == Kind.IN_PLACE]
    assert (rest, len(rest), moved.joins.count(False)) == (sorted(rest), count - 1, 3)
    stray = near_misses.with_stray(count, Kind.FOREIGN, rng)
    place = stray.kinds.index(Kind.FOREIGN)
    assert (stray.order[place], *stray.joins[place : place + 2]) == (count, False, False)
    short = near_misses.with_omission(count, rng)
    [omitted] = set(range(count)) - set(short.order)
    assert short.joins == [place != omitted for place in range(count)]


@given(st.lists(st.booleans(), min_size=3, max_size=9), st.randoms(use_true_random=False))
def test_paragraph_breaks_stay_between_the_sentences_that_stay(opens, rng):
    count, paragraph_of = len(opens), list(accumulate(opens))
    written = near_misses.paragraph_breaks(near_misses.as_written(count), opens, rng)
    assert written == [*opens[1:], False]
    for reading in (
        near_misses.moved(count, rng),
        near_misses.with_stray(count, Kind.STRAY, rng),
        near_misses.with_omission(count, rng),
    ):
        breaks = near_misses.paragraph_breaks(reading, opens, rng)
        assert (len(breaks), breaks[-1]) == (len(reading.order), False)
        staying = [place for place, kind in enumerate(reading.kinds) if kind == Kind.IN_PLACE]
        for first, second in pairwise(staying):
            were_apart = paragraph_of[reading.order[first]] != paragraph_of[reading.order[second]]
            assert any(breaks[first:second]) == were_apart


def test_a_part_of_the_encoder_is_kept_and_only_its_top_learns(started, tmp_path):
    options = {"rank": 4, "layers": 2, "adapted_layers": 1}
    run, data = started("judge", options=options, training=QUICK | {"epochs": 3})
    loop.fit(run.model, data, run.recipe.training, 0, None)
    save_run(tmp_path, run, {})
    stored = [name for name in run.model.stored_weights() if name.startswith("pretrained")]
    assert {".layer.1." in name for name in stored} == {True}
    asked = [(STORIES[0], [[0, 1, 2, 3, 4], [4, 3, 2, 1, 0]])]
    [trained] = run.model.eval().core.orders(asked)
    assert load(tmp_path, TorchBackend(CPU)).orders(asked)[0] == pytest.approx(trained, abs=1e-3)
    cut = started("judge", options=options | {"layers": 1})[0].model.pretrained.transformer
    assert len(layer_stack(cut)) == 1
    with pytest.raises(SeamlineError, match="`layers` is 3, but the encoder has 2"):
        started("judge", options={"layers": 3})


def test_a_stray_is_named_for_its_source_and_is_never_of_the_paragraph():
    strays = near_misses.Strays([("a", "1"), ("a", "2"), ("a", "3"), ("b", "4")])
    drawn = {strays.draw("1", ["1", "2"], random.Random(seed)) for seed in range(60)}
    assert drawn - {None} == {("3", Kind.STRAY), ("4", Kind.FOREIGN)}


@pytest.mark.parametrize(("related", "kinds_of_stray"), [(0, 2), (1, 1)])
def test_a_related_stray_shares_the_most_words(related, kinds_of_stray, monkeypatch):
    monkeypatch.setattr(near_misses, "SAME_SOURCE", 1)
    paragraph = ["Glaciers carve valleys.", "They leave moraines behind."]
    near, far = "Moraines dam some valleys.", "Tourists arrive in summer."
    strays = near_misses.Strays([("a", text) for text in (paragraph[0], far, near)], related)
    drawn = {strays.draw(paragraph[0], paragraph, random.Random(seed)) for seed in range(30)}
    assert (near, Kind.STRAY) in drawn
    assert len(drawn) == kinds_of_stray


@pytest.mark.parametrize("frozen_layers", [0, 1])
@pytest.mark.parametrize("arithmetic", ["float32", "bfloat16"])
def test_training_in_eight_bits_follows_training_in_float32(
    started, monkeypatch, frozen_layers, arithmetic
):
    changes = []
    for eight_bits in (False, True):
        training = QUICK | {"epochs": 6, "frozen_layers": frozen_layers, "eight_bits": eight_bits}
        training["mixed_precision"] = eight_bits
        monkeypatch.setattr(precision, "_current", arithmetic)
        run, data = started("judge", options={"rank": 4}, training=training)
        before = parameters_to_vector(run.model.parameters())
        data.validation.clear()
        loop.fit(run.model, data, run.recipe.training, 0, None)
        changes.append(parameters_to_vector(run.model.parameters()) - before)
    assert not torch.equal(*changes)
    assert torch.cosine_similarity(*changes, dim=0) > 0.95


def test_in_bfloat16_the_rival_scores_nearly_as_in_float32_and_only_drawing_rounds(
    started, monkeypatch
):
    run, data = started("judge", options={"rival_orders": 1})
    rival = started("one_pass")[0].model
    run.model.join(rival, "rival")
    batch = data.examples.batch(list(data.train), CPU)
    scores = []
    rival.reader.network.head.register_forward_hook(lambda _, __, out: scores.append(out[0]))

    def drawn_scores(arithmetic):
        monkeypatch.setattr(precision, "_current", arithmetic)
        scores.clear()
        run.model.draw(batch, list(data.train.values()), random.Random(0))
        rival.core.scores(STORIES[:1])
        *drawn, answered = scores
        return parameters_to_vector(part.contiguous() for part in drawn), answered

    exact, exact_answer = drawn_scores("float32")
    rounded, answer = drawn_scores("bfloat16")
    assert not torch.equal(rounded, exact)
    assert torch.cosine_similarity(rounded, exact, dim=0) > 0.99
    assert torch.equal(answer, exact_answer)


def test_the_judge_learns_its_paragraphs_and_keeps_no_rival(judge):
    model = load_run(judge, CPU).model.eval()
    orders = [[0, 1, 2, 3, 4], [1, 0, 2, 3, 4], [0, 1, 3, 4, 2]]
    judged = model.core.orders([(story, orders) for story in STORIES])
    assert [scores.argmax() for scores in judged] == [0] * 4
    assert not (judge / "partner").exists()


def test_a_long_text_costs_each_slot_a_window_and_its_end_is_read(judge, monkeypatch):
    core, read, plain = load_run(judge, CPU).model.eval().core, [], Reader.passage
    monkeypatch.setattr(Reader, "passage", lambda own, each: read.append(each) or plain(own, each))
    text = [sentence for story in stories(20) for sentence in story]
    [(scores, _)] = core.slots([([*text, "It rained."], range(101))])
    assert len(read) <= 2 * 101
    assert max(sum(map(len, each)) for each in read) <= core.reader.room // 2
    [(other, _)] = core.slots([([*text[:-1], "Quite another.", "It rained."], range(101))])
    assert scores[:50] == pytest.approx(other[:50], abs=1e-3)
    assert scores[-2:] != pytest.approx(other[-2:], abs=1e-2)


def test_the_language_model_reads_only_the_slots_that_are_still_in_the_running(judge, tiny_lm):
    likelihood = Likelihood(TorchLanguageModel(tiny_lm, CPU), tiny_lm, 512)
    whole = Inserter(np.ones(2), likelihood, judge=load_run(judge, CPU).model.eval().core)
    questions = [Question(["", *story[1:], ""], story[0]) for story in stories(8)[4:]]
    wide, narrow = (replace(whole, rivals_within=w, screening=np.ones(1)) for w in (1e9, 1e-9))
    evidence = whole.evidence(questions)
    assert [len(each.slots) for each in narrow.finalists(questions, evidence)] == [1] * 4
    assert [p.slot for p in narrow.place(questions)] == [e.scores.argmax() for e in evidence]
    for full, screened, own in zip(
        whole.place(questions), wide.place(questions), evidence, strict=True
    ):
        read = np.argsort(-own.scores[:, 0])[:4]
        ours, theirs = (np.array(each.probabilities)[read] for each in (screened, full))
        assert ours / ours.sum() == pytest.approx(theirs / theirs.sum(), abs=1e-3)
        assert sum(screened.probabilities) == pytest.approx(1)


def test_the_judge_skips_the_slots_that_the_orderer_rules_out(started, judge):
    parts = started("one_pass")[0].model.eval().core, load_run(judge, CPU).model.eval().core
    whole = Inserter(np.ones(2), None, *parts)
    wide, narrow = (replace(whole, judged_within=within) for within in (1e9, 1e-9))
    questions = [Question(["", *story[1:], ""], story[0]) for story in stories(8)[4:]]
    assert wide.place(questions) == whole.place(questions)
    for full, own, placed in zip(
        whole.evidence(questions), narrow.evidence(questions), narrow.place(questions), strict=True
    ):
        first = full.scores[:, 0].argmax()
        assert (len(own.verdicts.scores), placed.slot) == (1, first)
        assert own.scores[first] == pytest.approx(full.scores[first], abs=1e-4)
    [many] = narrow.evidence([Question(["", *stories(1)[0], ""], "It rained.")])
    assert len(many.verdicts.scores) == 6


@pytest.mark.parametrize(("sure_above", "is_asked"), [(1, True), (0, False)])
def test_the_judge_reranks_only_an_unsure_orderer(started, judge, tmp_path, sure_above, is_asked):
    options = {"sure_above": sure_above, "judged_orders": 120}
    run, data = started("one_pass", options=options)
    alone = predict(run.model, data.examples, list(data.train))
    join(run.model, judge, CPU)
    save_run(tmp_path, run, {}, [judge])
    judged = predict(load_run(tmp_path, CPU).model, data.examples, list(data.train))
    expected = list(data.train.values()) if is_asked else [guess.answer for guess in alone]
    assert [guess.answer for guess in judged] == expected
    assert [guess.answer for guess in alone] != list(data.train.values())
    for guess in judged:
        precedence = torch.tensor(guess.precedence)
        torch.testing.assert_close(precedence + precedence.T, 1 - torch.eye(5), atol=1e-3, rtol=0)


def test_a_fusion_says_whether_the_sentence_belongs(started, judge, tmp_path):
    run, data = started("fusion", uses="fast")
    join(run.model, judge, CPU)
    loop.calibrate(run.model, data)
    save_run(tmp_path, run, {}, [judge])
    guesses = predict(load_run(tmp_path, CPU).model, data.examples, list(data.train))
    assert [guess.answer for guess in guesses] == list(data.train.values())
    assert [guess.fits for guess in guesses] == pytest.approx(
        [guess.fits for guess in predict(run.model, data.examples, list(data.train))]
    )
    assert all(0.5 < guess.fits < 1 for guess in guesses)


def test_frozen_layers_stay_as_they_are(started):
    run, data = started("judge", paragraphs(8), training={"epochs": 3, "frozen_layers": 1})
    data.validation.clear()
    loop.fit(run.model, data, run.recipe.training, 0, None)
    ups = {k: w.any() for k, w in run.model.named_parameters() if k.endswith(".up")}
    assert {(".layer.0." in key, bool(moved)) for key, moved in ups.items()} == {
        (True, False),
        (False, True),
    }


def test_an_orderer_learns_to_insert_and_fill_from_its_validation_text(started, judge, tmp_path):
    run, data = started("one_pass", [first + second[:2] for first, second in pairwise(STORIES)])
    join(run.model, judge, CPU)
    save_run(tmp_path / "unfitted", run, {}, [judge])
    with pytest.raises(seamline.SeamlineError, match="has no weights for inserting"):
        seamline.insert(STORIES[0][1:], STORIES[0][0], model=tmp_path / "unfitted")

    loop.calibrate(run.model, data)
    save_run(tmp_path / "fitted", run, {}, [judge])
    inserter = models.load(tmp_path / "fitted", "insertion", "cpu")
    assert inserter.weights[1] > joining.WEIGHT
    assert inserter.filling[:3].tolist() != pytest.approx(filler.UNFITTED[:3], abs=0.01)
    for story in STORIES:
        assert inserter.place([Question(["", story[0], *story[2:], ""], story[1])])[0].slot == 1


def test_made_questions_and_gapped_texts_restore_their_paragraph():
    for sentences in [*paragraphs(20), STORIES[0][:2], STORIES[0] + STORIES[1]]:
        question, slot = joining.question_from(sentences)
        assert question.filled(slot) == " ".join(sentences)
        if len(sentences) >= 2 * joining.GAPS:
            segments, candidates = joining.gapped_text_from(sentences)
            parts = [part for pair in zip(segments, candidates, strict=True) for part in pair]
            assert " ".join(filter(None, parts)) == " ".join(sentences)
            assert all(segments[1:-1])


class JoinsAlone:
    """A judge whose verdict on a join depends on its two sentences alone."""

    def __init__(self, logits):
        self.logits, self.readings = logits, 0

    def joins(self, texts):
        self.readings += len(texts)
        paths = [[5, *map(int, text), 5] for text in texts]
        return [self.logits[path[:-1], path[1:]] for path in paths]


@pytest.mark.parametrize("seed", range(20))
def test_a_few_readings_find_the_order_that_reading_all_would(seed):
    rng = np.random.default_rng(seed)
    logits = rng.uniform(-6, rival_orders.HOPED_JOIN, (6, 6))
    orders, priors = list(map(list, permutations(range(5)))), rng.normal(size=120)
    exact = rival_orders.PRIOR_WEIGHT * priors + [
        JOIN_WEIGHT * own.sum() for own in JoinsAlone(logits).joins(orders)
    ]
    judge, document = JoinsAlone(logits), rival_orders.RivalOrders("01234", orders, priors)
    rival_orders.judged(judge, [document], 120)
    assert exact.argmax() in document.scores
    assert judge.readings <= 25


@pytest.mark.parametrize(
    ("segments", "missing", "expected"),
    [
        (["One.\n\nTwo.", ""], "New.", ["One.|Two.New."]),
        (["One.\n\n", "Two.", ""], "New.", ["One.|New.Two.", "One.|Two.New."]),
        (["", "One.", "\n\nTwo."], "New.", ["New.One.|Two.", "One.New.|Two."]),
        (["", "One.", ""], "\n\nNew.", ["New.One.", "One.|New."]),
    ],
)
@pytest.mark.parametrize("reads_breaks", [True, False])
def test_a_break_stays_on_its_side_of_a_slot(segments, missing, expected, reads_breaks):
    class Characters:
        conventions = Conventions(ord("<"), ord(">"), "", 512)

        def encode(self, texts):
            return [[ord(letter) for letter in text.replace("\n", "|").strip()] for text in texts]

    def read(passages):
        texts.extend("".join(map(chr, passage.ids[1:-1])) for passage in passages)
        return [[np.zeros((9, 5))] for _ in passages]

    texts, read.tokenizer = [], Characters()
    core = Judge(Reader(read, 512, is_running=True, reads_breaks=reads_breaks))
    core.slots([marked_units(Question(segments, missing))])
    assert texts == [text if reads_breaks else text.replace("|", "") for text in expected]
